"""One team's folder: opening it, locking it and backing it up."""

from dof_resources.home.folder import Home
from dof_resources.storage.user_files import read_user_file

__all__ = ["Home", "read_user_file"]
