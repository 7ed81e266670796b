"""Errors that a user can act on. Each message names the cause and the next step."""

INSTALL_CLUSTER = 'Install what a cluster needs: pip install "dof[cluster]"'


class DofError(Exception):
    """The work failed."""


class BadInput(DofError):
    """A file, setting or argument is wrong; nothing was changed."""


class NewerHome(BadInput):
    """Something in the home was written by a later release."""

    def __init__(self, what: str, found: object, known: object) -> None:
        super().__init__(
            f"{what} was written by a newer DOF (format {found}; this one reads up to {known}). "
            "Upgrade DOF. Nothing was changed."
        )
