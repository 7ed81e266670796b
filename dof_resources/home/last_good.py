"""The last settings that could be read. A typo stops runs, but not the schedules, nor the alert that tells of it."""

from dof_core.inputs.forms import parse_form
from dof_core.inputs.settings import Settings
from dof_core.model.errors import BadInput
from dof_resources.home.folder import Home
from dof_resources.storage.files import write_whole
from dof_resources.storage.user_files import read_user_file

_COPY = "dagster/last-good-settings.yaml"


def keep_settings(home: Home) -> None:
    """Raises BadInput where the file has a fault."""
    file, copy = home.path / "settings.yaml", home.path / _COPY
    content = read_user_file(file) if file.exists() else b""
    if not copy.exists() or copy.read_bytes() != content:
        parse_form(Settings, content, str(file))
        write_whole(copy, content)


def with_usable_settings(home: Home) -> Home:
    try:
        home.settings  # noqa: B018
    except BadInput:
        if not (kept := home.read_form(Settings, _COPY)):
            raise
        home.settings = kept
    return home
