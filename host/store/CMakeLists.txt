clstudy_module(store clstudy_base clstudy_model nlohmann_json::nlohmann_json)
