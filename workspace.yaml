load_from:
  - python_module: dof_assets.definitions
