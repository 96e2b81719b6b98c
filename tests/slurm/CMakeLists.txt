clstudy_tests(slurm clstudy_slurm clstudy_store)
add_dependencies(test_slurm clstudy)
