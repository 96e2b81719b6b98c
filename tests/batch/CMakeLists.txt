clstudy_tests(batch clstudy_batch clstudy_store)
add_dependencies(test_batch clstudy)
