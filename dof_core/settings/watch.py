"""Settings of the page watch."""

from dof_core.forms import Form


class WatchSettings(Form):
    enabled: bool = True
