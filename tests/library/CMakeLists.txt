clstudy_tests(library nlohmann_json::nlohmann_json)
