clstudy_tests(plan clstudy_plan nlohmann_json::nlohmann_json)
