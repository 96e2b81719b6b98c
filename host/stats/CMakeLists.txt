clstudy_module(stats boost_headers)
