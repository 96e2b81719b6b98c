clstudy_tests(library clstudy_data nlohmann_json::nlohmann_json)
