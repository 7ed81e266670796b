"""Run this module to fetch the sentence model ahead of its first use."""

import sys

from dof_core.model.errors import DofError
from dof_resources.embedder import MODEL
from dof_resources.home.recovery import open_home

if __name__ == "__main__":
    try:
        open_home().embedder.embed(["ready"])
    except DofError as failure:
        sys.exit(str(failure))
    print(f"{MODEL} is ready.")
