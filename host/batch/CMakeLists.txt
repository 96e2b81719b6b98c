clstudy_module(batch
  clstudy_base clstudy_model clstudy_experiment clstudy_plan clstudy_shipped
  clstudy_store)
