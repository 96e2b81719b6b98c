clstudy_module(opencl clstudy_base clstudy_model clstudy_measure clstudy_fpga opencl_clhpp
  ${CMAKE_DL_LIBS})
