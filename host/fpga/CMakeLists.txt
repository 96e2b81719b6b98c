clstudy_module(fpga clstudy_base clstudy_model)
