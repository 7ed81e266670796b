load_from:
  - python_module:
      module_name: dof_assets.definitions
      location_name: dof
