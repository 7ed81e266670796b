"""The files that a new home starts with."""

from importlib.resources import files
from pathlib import Path

from dof_core.inputs.taxonomy import default_taxonomy_file
from dof_core.playbook.file import PLAYBOOK_FILE, starter_playbook
from dof_resources.home.folder import Home
from dof_resources.storage.files import write_whole


def write_starter(home: Home, playbook: str = "") -> list[Path]:
    """Write the starter files that the home lacks. Nothing is overwritten."""
    contents = {name: _bundled(name) for name in ("settings.yaml", "accounts.csv", "topics.yaml")}
    contents["taxonomy.yaml"] = default_taxonomy_file()
    if playbook:
        contents[PLAYBOOK_FILE] = starter_playbook(playbook)
    if (home.path / "accounts.xlsx").exists():
        del contents["accounts.csv"]
    home.review_inbox.mkdir(parents=True, exist_ok=True)
    missing = [home.path / name for name in contents if not (home.path / name).exists()]
    for file in missing:
        write_whole(file, contents[file.name])
    return missing


def dagster_home(home_path: Path) -> Path:
    """Where Dagster keeps this home's run history."""
    folder = home_path / "dagster"
    if not (folder / "dagster.yaml").exists():
        write_whole(folder / "dagster.yaml", _bundled("dagster.yaml"))
    return folder


def _bundled(name: str) -> bytes:
    return files("dof_starter").joinpath(name).read_bytes()
