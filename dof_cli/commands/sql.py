"""`dof sql`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, show_table

ROWS_SHOWN = 200


def sql(
    query: Annotated[str | None, typer.Argument(help="A DuckDB query. Without one, the tables are listed.")] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV. It is the default in a pipe.")] = False,
    snapshot: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all tables to a DuckDB file.")] = None,
    home: HomeOption = None,
) -> None:
    """Query every week's tables, the accounts and the decisions with DuckDB."""
    from dof_pipeline.ledger_views import accounts_view, decisions_view
    from dof_resources.storage.warehouse import open_warehouse, write_snapshot

    opened = open_home(home)
    folder = opened.tables_folder
    views = {"accounts": lambda: accounts_view(opened.ledger), "decisions": lambda: decisions_view(opened.ledger)}
    if snapshot:
        write_snapshot(folder, snapshot, views)
        say(f"Wrote {snapshot}")
        return
    with open_warehouse(folder, query or "", views) as database:
        result = database.execute(query or "SHOW TABLES")
        headings = [column[0] for column in result.description]
        if csv or not sys.stdout.isatty():
            _print_csv(headings, iter(result.fetchone, None))
            return
        rows = result.fetchmany(ROWS_SHOWN + 1)
    show_table(headings, rows[:ROWS_SHOWN])
    if len(rows) > ROWS_SHOWN:
        say(f"These are the first {ROWS_SHOWN} rows; --csv prints all.", "dim")


def _print_csv(headings: list[str], rows: Iterable[Sequence[Any]]) -> None:
    import csv

    from dof_core.render.sheets.table import csv_cell

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(map(csv_cell, row) for row in rows)
