clstudy_tests(store clstudy_store)
