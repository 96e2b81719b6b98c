clstudy_module(experiment clstudy_base yaml-cpp::yaml-cpp)
