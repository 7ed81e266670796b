"""Every file and setting that a run will read, checked before any work starts."""

from pathlib import Path

from dof_resources.home import Home
from dof_resources.llm.connect import connect
from dof_resources.subjects import listed_subjects
from dof_resources.web.archive import load_archive
from dof_resources.weekly.reporting import deck_template


def check_inputs(home: Home, accounts: Path | None, replay: Path | None) -> None:
    listed_subjects(home, accounts)
    connect(home)
    deck_template(home)
    if replay:
        load_archive(replay.resolve())
    home.ledger.close()
