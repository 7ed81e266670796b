"""Which language model judges, and what it may spend."""

from dof_core.forms import Form


class LlmSettings(Form):
    provider: str = "auto"
