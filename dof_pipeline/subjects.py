"""Who a home follows."""

from datetime import date
from pathlib import Path

from dof_core.inputs.accounts import read_accounts
from dof_core.model.errors import BadInput, DofError
from dof_core.model.subjects import Subject
from dof_core.topics.file import TopicsFile
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.subjects import identify, list_of
from dof_resources.runtime.progress import Progress, Silent
from dof_resources.storage.user_files import read_user_file


def accounts_file(home: Home) -> Path:
    if home.settings.accounts:
        return home.path_to(home.settings.accounts)
    found = _lists_in(home)
    if len(found) > 1:
        raise BadInput(f"{home.path} holds both accounts.csv and accounts.xlsx. Remove one.")
    if not found:
        raise BadInput(
            f"There is no account list at {home.path / 'accounts.csv'}. "
            "Put yours there, pass --accounts FILE, or start from `dof init`."
        )
    return found[0]


def listed_subjects(home: Home, file: Path | None = None, progress: Progress | None = None) -> list[Subject]:
    """The user's lists, checked, without touching the ledger."""
    file = file or accounts_file(home)
    accounts = read_accounts(read_user_file(file), str(file), home.taxonomy, (progress or Silent()).say)
    return accounts + (home.read_form(TopicsFile, "topics.yaml") or TopicsFile()).subjects()


def current_subjects(home: Home, file: Path | None = None) -> list[Subject]:
    listed = listed_subjects(home, file)
    with home.ledger.write("subjects") as connection:
        return identify(connection, listed)


def followed_subjects(home: Home) -> list[Subject]:
    """The home's own list or, where runs are given theirs by `--accounts`, the latest run's."""
    if not (home.settings.accounts or _lists_in(home)):
        with home.ledger.read() as connection:
            if subjects := list_of(connection):
                return subjects
    return current_subjects(home)


def subjects_of_week(ledger: Ledger, week: date) -> list[Subject]:
    """The list that the week was collected with, whatever the file says now."""
    with ledger.read() as connection:
        if subjects := list_of(connection, week):
            return subjects
    raise DofError(f"The week of {week} has not been collected. Run `dof run --week {week}`.")


def _lists_in(home: Home) -> list[Path]:
    return [file for name in ("accounts.csv", "accounts.xlsx") if (file := home.path / name).exists()]
