"""The workflows: each joins the rules of `dof_core` to the adapters of `dof_resources`. No Dagster."""
