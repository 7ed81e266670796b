"""`python -m dof_cli` is the `dof` command."""

from dof_cli.main import main

if __name__ == "__main__":
    main()
