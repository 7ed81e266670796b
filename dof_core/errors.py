"""Errors that a user can act on. Each message names the cause and the next step."""


class DofError(Exception):
    """The work failed."""


class BadInput(DofError):
    """A file, setting or argument is wrong; nothing was changed."""
