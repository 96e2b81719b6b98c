clstudy_module(compare
  clstudy_analysis clstudy_base clstudy_model clstudy_document clstudy_stats clstudy_store
  nlohmann_json::nlohmann_json)
clstudy_optimise_lightly(compare)
