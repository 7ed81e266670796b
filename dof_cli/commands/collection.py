"""`dof pause`, `dof resume` and `dof export`."""

from pathlib import Path
from typing import Annotated

import typer

from dof_cli.options import HomeOption, WeekOption, open_home
from dof_cli.terminal import say


def pause(home: HomeOption = None) -> None:
    """Pause all collection. Requests under way still end."""
    from dof_resources.ledger.collection.queue import PAUSED

    _set_paused(home, True)
    print(PAUSED)


def resume(home: HomeOption = None) -> None:
    """Let paused collection go on."""
    _set_paused(home, False)
    print("Collection goes on.")


def export(
    file: Annotated[Path, typer.Argument(help="The .warc.gz file to write.")],
    week: WeekOption = None,
    home: HomeOption = None,
) -> None:
    """Write a week's pages as a web archive that `dof run --replay` reads back."""
    from dof_cli.weeks import chosen_weeks
    from dof_pipeline.collect.engine.exports import export_week
    from dof_pipeline.subjects import subjects_of_week

    opened = open_home(home)
    (chosen,) = chosen_weeks(opened.settings, week)
    pages = export_week(opened.ledger, opened.settings, chosen, subjects_of_week(opened.ledger, chosen.monday), file)
    say(f"Wrote {pages:,} pages of {chosen.label} to {file}.")


def _set_paused(home: Path | None, paused: bool) -> None:
    from dof_resources.ledger.collection import queue

    with open_home(home).ledger.write(queue.QUEUE_LOCK) as connection:
        queue.set_paused(connection, paused)
