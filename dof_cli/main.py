"""The `dof` command: its subcommands, and errors as messages and exit codes."""

import sys

import typer

from dof_cli.commands import stage
from dof_core.errors import BadInput, DofError

app = typer.Typer(
    help="The week's strongest signals from your accounts, with proof that nothing was lost.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (stage.stage, stage.score):
    app.command()(command)


def main() -> None:
    try:
        app()
    except DofError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInput) else 1)
