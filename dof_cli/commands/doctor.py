"""`dof doctor`."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from dof_cli.options import AccountsOption, HomeOption, open_home
from dof_cli.terminal import say, show_table, showing_progress
from dof_core.model.errors import DofError

if TYPE_CHECKING:
    from dof_core.inputs.settings import Settings
    from dof_resources.embedder import Embedder


def doctor(accounts: AccountsOption = None, home: HomeOption = None) -> None:
    """Check the settings, keys, Chrome and each account's newsroom."""
    from dof_cli.preflight import check_inputs, show_bill
    from dof_pipeline.collect.checks import check_newsrooms
    from dof_pipeline.collect.jobs import daily_job
    from dof_pipeline.subjects import current_subjects
    from dof_resources.llm.connect import check_llm

    opened = open_home(home)
    check_inputs(opened, accounts)
    subjects = current_subjects(opened, accounts)
    say(f"Settings, taxonomy and {len(subjects):,} accounts and topics in {opened.path} are in order.")
    show_bill(opened, accounts, itemised=True)
    checks = {
        "Judge": lambda: check_llm(opened.settings.llm, opened.keys, opened.ledger),
        "Embeddings": lambda: _embeddings(opened.embedder),
        "Chrome": lambda: _chrome(opened.settings),
    }
    faults = [name for name, check in checks.items() if not _passes(name, check)]

    with showing_progress() as progress:
        rooms = check_newsrooms(daily_job(opened, subjects, datetime.now(UTC), "doctor"), progress)
    show_table(
        ("Account", "Links", "Newest", "Newsroom"),
        ((room.subject.name, room.links, room.newest, room.problem or " ".join(room.addresses[:1])) for room in rooms),
    )
    unread = sum(not room.links for room in rooms)
    say(f"{len(rooms) - unread:,} of {len(rooms):,} newsrooms gave links.")
    if unread > opened.settings.report.max_unreached * len(rooms):
        faults.append("Newsrooms")
    if faults:
        raise DofError(f"A run would fail on: {', '.join(faults)}. The lines above say why.")


def _passes(name: str, check: Callable[[], str]) -> bool:
    try:
        say(f"{name}: {check()}")
    except DofError as error:
        say(f"{name}: {error}", "red")
        return False
    return True


def _embeddings(embedder: "Embedder") -> str:
    from dof_resources.embedder import MODEL

    embedder.embed(["ready"])
    return f"{MODEL} is ready."


def _chrome(settings: "Settings") -> str:
    from dof_pipeline.collect.checks import check_chrome

    found = check_chrome(settings)
    return found if isinstance(found, str) else f"{found.reason} DOF runs without it, and names the sites that need it."
