clstudy_tests(data clstudy_data opencl_clhpp PNG::PNG)
