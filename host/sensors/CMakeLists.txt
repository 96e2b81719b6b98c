find_package(Threads REQUIRED)
clstudy_module(sensors clstudy_base clstudy_model clstudy_stats Threads::Threads ${CMAKE_DL_LIBS})
clstudy_optimise_lightly(sensors)
