clstudy_tests(data clstudy_data PNG::PNG)
