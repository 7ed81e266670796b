"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="The folder for settings, stores and reports (or DOF_HOME)."),
]
WeekOption = Annotated[
    str | None,
    typer.Option("--week", metavar="WEEK", help="A day or a week, such as 2026-W52. Default: the last one."),
]
AccountsOption = Annotated[
    Path | None,
    typer.Option("--accounts", metavar="FILE", help="An account list (CSV or xlsx) in place of the home's."),
]
