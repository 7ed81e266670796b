"""One team's folder: opening it, locking it and backing it up."""

from dof_resources.home.folder import Home

__all__ = ["Home"]
