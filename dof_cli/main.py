"""The `dof` command: its subcommands, and errors as messages and exit codes."""

import io
import os
import sys
from typing import Annotated

import typer

from dof_cli.commands import (
    backup,
    brief,
    cluster,
    collection,
    demo,
    digest,
    doctor,
    init,
    playbook,
    review,
    run,
    sql,
    stage,
    status,
    ui,
    watch,
    why,
)
from dof_core.model.errors import BadInput, DofError
from dof_resources.runtime.faults import other_fault
from dof_resources.runtime.tuning import tune_process

app = typer.Typer(
    help="The week's strongest signals from your accounts, with proof that nothing was lost.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    init.init,
    doctor.doctor,
    run.run,
    ui.ui,
    status.status,
    why.why,
    why.add,
    brief.brief,
    review.outcome,
    run.rebuild,
    digest.digest,
    watch.watch,
    watch.reprocess,
    collection.pause,
    collection.resume,
    collection.export,
    sql.sql,
    backup.backup,
    backup.restore,
    cluster.worker,
    cluster.cluster,
    cluster.move,
    stage.stage,
    stage.score,
):
    app.command(short_help=command.__doc__)(command)  # The list of commands would cut it off at one line.
app.add_typer(review.review, name="review")
app.add_typer(playbook.playbook, name="playbook")

_INTERRUPTED = 130


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"DOF {version('dof')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the release.")] = False,
) -> None:
    pass


def main() -> None:
    _speak_unicode()
    tune_process()
    try:
        app()
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            print("Stopped. Finished work is kept: run the same command to go on.", file=sys.stderr)
        raise
    except Exception as error:
        if not (message := _explained(error)):
            raise
        print(message, file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInput) else 1)


def _speak_unicode() -> None:
    """Names in any script: in paths under the C locale, in a pipe, and on a console of any code page."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def _explained(error: BaseException) -> str | None:
    """Nothing for a fault in DOF itself, whose traceback is worth having."""
    if isinstance(error, DofError):
        return str(error)
    if fault := other_fault(str(error)):
        return fault
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else str(error)
    cause = error.__cause__ or error.__context__
    return _explained(cause) if cause and type(error).__module__ != "builtins" else None
