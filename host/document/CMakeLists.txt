clstudy_module(document clstudy_base)
