clstudy_module(worker clstudy_base clstudy_model clstudy_measure clstudy_opencl
  nlohmann_json::nlohmann_json)
