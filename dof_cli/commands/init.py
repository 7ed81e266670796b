"""`dof init`."""

from typing import Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say


def init(
    playbook: Annotated[
        str, typer.Option(metavar="NAME", help="Add a playbook: it-services, management-consulting or ma-advisory.")
    ] = "",
    home: HomeOption = None,
) -> None:
    """Write a starter home: settings, taxonomy and 40 accounts. Nothing is overwritten."""
    from dof_core.playbook.file import PLAYBOOK_FILE
    from dof_resources.home.starter import write_starter

    opened = open_home(home)
    written = write_starter(opened, playbook)
    for file in written:
        say(f"Wrote {file}")
    if playbook and (kept := opened.path / PLAYBOOK_FILE) not in written:
        say(f"{kept} is kept. To start from the {playbook} playbook, remove it first.")
    if not written:
        say(f"{opened.path} is already set up.")
    option = f' --home "{opened.path}"' if home else ""
    say(f"Put your own list in accounts.csv, check it with `dof doctor{option}`, then start `dof run{option}`.")
