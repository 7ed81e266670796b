"""Settings of merging and verification."""

from dof_core.forms import Form


class MergeSettings(Form):
    model_folder: str = ""
