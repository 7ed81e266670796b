"""The `dof` command."""
