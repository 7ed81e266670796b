"""What comes before any work in a home: refusing a newer DOF's, and clearing up after a killed run."""

import logging
import os
import re
from pathlib import Path

from dof_core.model.errors import BadInput, DofError, NewerHome
from dof_resources.home.folder import Home
from dof_resources.ledger.formats import format_of, is_current
from dof_resources.runtime.progress import Silent
from dof_resources.storage.files import remove_abandoned
from dof_resources.storage.report_folder import ReportFolders

log = logging.getLogger(__name__)


def home_folder(path: Path | None = None) -> Path:
    """The given folder, else DOF_HOME, else a checkout's `data`, else `dof` in the user's folder."""
    in_checkout = Path("data/settings.yaml").is_file() and Path("workspace.yaml").is_file()
    return Path(path or os.environ.get("DOF_HOME") or ("data" if in_checkout else Path.home() / "dof"))


def open_home(path: Path | None = None) -> Home:
    make_ready(Home(folder := home_folder(path)))
    return Home(folder)


def make_ready(home: Home) -> None:
    """Other faults wait for the command that meets them, so a ledger that is down does not stop `dof sql`."""
    if home.path.is_file():
        raise BadInput(f"{home.path} is a file, and a home is a folder. Check --home and DOF_HOME.")
    if odd := re.search(r"\?|%[0-9a-fA-F]{2}", str(home.path)):
        raise BadInput(f"Dagster cannot keep its files under a path with {odd[0]!r} in it. Rename {home.path}.")
    is_current(format_of(home.ledger_file), str(home.ledger_file))
    try:
        if os.environ.get("DOF_LEDGER_URL"):
            home.ledger.close()
        if reports := _report_folders(home):
            reports.manifests()
            if reports.unfinished_swaps():
                _undo_swaps(home, reports)
    except NewerHome:
        raise
    except (DofError, OSError):
        return


def remove_leftovers(home: Home) -> None:
    """The half-written files of killed runs."""
    remove_abandoned(home.path)
    remove_abandoned(home.path / "dagster")
    if isinstance(home.storage, Path):
        for folder in ("tables", "reports", "digests", "vectors"):
            remove_abandoned(home.storage / folder, deep=True)


def _report_folders(home: Home) -> ReportFolders | None:
    """Object storage is slow to list, and replaces a report in one step."""
    reports = None if "://" in home.settings.storage.removeprefix("file://") else home.reports
    return reports if isinstance(reports, ReportFolders) else None


def _undo_swaps(home: Home, reports: ReportFolders) -> None:
    with home.locks.named("publishing", Silent()):
        for week in reports.undo_swaps():
            log.warning("A run died as it published %s, and that is undone. Run `dof run --week %s`.", week, week)
    home.ledger.close()
