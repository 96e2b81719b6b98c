clstudy_module(shipped clstudy_base)
target_compile_definitions(clstudy_shipped PRIVATE CLSTUDY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
