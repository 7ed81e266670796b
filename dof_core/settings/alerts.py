"""Where alerts go, and the user's own rules."""

from dof_core.forms import Form


class AlertSettings(Form):
    urls: tuple[str, ...] = ()
