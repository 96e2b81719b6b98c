clstudy_tests(init clstudy_init clstudy_plan)
add_dependencies(test_init clstudy)
