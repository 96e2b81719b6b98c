clstudy_tests(base nlohmann_json::nlohmann_json)
