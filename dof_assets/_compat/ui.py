"""`dagster dev` on DOF's definitions, as `dof ui` starts it."""

import sys
import warnings

import dagster as dg
from dagster._cli import main

from dof_assets._compat.store import read_settings_by_name

if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=dg.SupersessionWarning)
    read_settings_by_name()
    sys.argv[1:1] = ["dev", "--module-name", "dof_assets.definitions"]
    main()
