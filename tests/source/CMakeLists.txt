clstudy_tests(source clstudy_source)
