"""Options that several commands take."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dof_core.model.errors import BadInput

if TYPE_CHECKING:
    from dof_resources.home import Home

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="The folder for settings, stores and reports (or DOF_HOME)."),
]
WeekOption = Annotated[
    str | None,
    typer.Option("--week", metavar="WEEK", help="A day or a week, such as 2026-W52. Default: the last one."),
]
ToOption = Annotated[str | None, typer.Option("--to", metavar="WEEK", help="The last week of a range.")]
AccountsOption = Annotated[
    Path | None,
    typer.Option("--accounts", metavar="FILE", help="An account list (CSV or xlsx) in place of the home's."),
]


def open_home(path: Path | None = None) -> "Home":
    from dof_resources.home import recovery  # It loads the settings and the ledger, which help does not need.

    return recovery.open_home(path)


def day_of(option: str, text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise BadInput(f"{option} {text!r} is not a day. Write it as 2026-12-21.") from None
