"""The files that users write: the account list, the settings and the taxonomy."""
