"""Settings of fetching and politeness."""

from dof_core.forms import Form


class CollectSettings(Form):
    discovery_days: int = 14
