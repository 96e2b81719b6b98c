clstudy_module(model clstudy_base)
