clstudy_tests(engine clstudy_store clstudy_data)
add_dependencies(test_engine clstudy)
