"""Which news sources run, and what they may spend."""

from dof_core.forms import Form


class SourceSettings(Form):
    stories_per_company: int = 5
