"""`dof backup` and `dof restore`."""

from pathlib import Path
from typing import Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, showing_progress


def backup(file: Annotated[Path, typer.Argument(help="The .zip file to write.")], home: HomeOption = None) -> None:
    """Write the whole home to one file. It is safe during a run."""
    from dof_resources.home.backup import kept_elsewhere, write_backup

    opened = open_home(home)
    with showing_progress() as progress:
        files = write_backup(opened, file, progress)
    say(f"Wrote {file}: {files:,} files of {opened.path}, {file.stat().st_size / 1e6:,.1f} MB.")
    for place in kept_elsewhere(opened):
        say(f"{place} lies outside the home, so it is not in the backup. Copy it too.", "yellow")


def restore(file: Annotated[Path, typer.Argument(help="A file from `dof backup`.")], home: HomeOption = None) -> None:
    """Unpack a backup into a new or empty home. Nothing is overwritten."""
    from dof_resources.home.backup import restore_backup

    opened = open_home(home)
    with showing_progress() as progress:
        files = restore_backup(opened, file, progress)
    say(f"Restored {files:,} files to {opened.path}.")
    if opened.keys.dof_ledger_url:
        say("DOF_LEDGER_URL is set, so the restored ledger is not in use. Unset it, or run `dof move`.", "yellow")
