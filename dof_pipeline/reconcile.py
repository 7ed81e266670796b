"""Each stage's written table against what went into it, counted from the files and the ledger."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import duckdb
import polars as pl

from dof_core.catalog import CLASSIFIED_EVENTS, CLUSTERS, DATED_DOCUMENTS, RANKINGS, RAW_DOCUMENTS, Table
from dof_core.model.errors import DofError
from dof_core.model.hashing import digest
from dof_core.reconcile.balance import Balance, balance, keys_frame, same_keys
from dof_core.render.report import Report
from dof_resources.ledger.collection.inventory import week_keys
from dof_resources.ledger.database import Ledger
from dof_resources.storage.tables import Tables
from dof_resources.storage.warehouse import exactly, reach

_DOCUMENT = "subject_id || ' ' || url"
_STARTS_EVENT = """status = 'accepted' OR (status = 'blocked' AND title <> '' AND "window" IN ('in_window', 'late'))"""


@dataclass(frozen=True)
class _Stage:
    upstream: Table[Any] | None
    """None: the links that discovery recorded in the ledger."""
    went_in: str
    came_out: str


_STAGES: dict[Table[Any], _Stage] = {
    RAW_DOCUMENTS: _Stage(None, "", f"SELECT {_DOCUMENT}, status = 'fetched', reason FROM written"),
    DATED_DOCUMENTS: _Stage(
        RAW_DOCUMENTS,
        f"SELECT {_DOCUMENT} FROM upstream",
        f"SELECT {_DOCUMENT}, status = 'accepted', reason FROM written",
    ),
    CLUSTERS: _Stage(
        DATED_DOCUMENTS,
        f"SELECT {_DOCUMENT} FROM upstream WHERE {_STARTS_EVENT}",
        f"""SELECT {_DOCUMENT}, status = 'open', reason
            FROM (SELECT subject_id, unnest(copies).url AS url, status, reason FROM written)
            ANTI JOIN (FROM upstream WHERE NOT ({_STARTS_EVENT})) USING (subject_id, url)""",
    ),
    CLASSIFIED_EVENTS: _Stage(
        CLUSTERS,
        "SELECT event_id FROM upstream",
        "SELECT event_id, status IN ('valid', 'held'), reason FROM written WHERE judge <> 'page_rule'",
    ),
    RANKINGS: _Stage(
        CLASSIFIED_EVENTS,
        "SELECT event_id FROM upstream WHERE kind = 'account' AND status IN ('valid', 'held') AND category <> 'none'",
        "SELECT event_id, pick, standing FROM written",
    ),
}
RECONCILED = tuple(_STAGES)
_last_counted: dict[Table[Any], tuple[str, Balance]] = {}


def reconcile(
    ledger: Ledger, tables: Tables, database: duckdb.DuckDBPyConnection, table: Table[Any], week: date
) -> Balance:
    """A stage's check and the report both ask. Files that this process has just counted are not counted again."""
    stage, links = _STAGES[table], []
    if not stage.upstream:
        with ledger.read() as connection:
            links = sorted(map(" ".join, week_keys(connection, week)))
    counted = digest(tables.version(table, week), tables.version(stage.upstream, week) if stage.upstream else links)
    if (last := _last_counted.get(table)) and last[0] == counted:
        return last[1]
    reach(database, tables.folder)
    try:
        database.read_parquet(exactly(tables.file(table, week))).create_view("written")
        if stage.upstream:
            database.read_parquet(exactly(tables.file(stage.upstream, week))).create_view("upstream")
        went_in = _frame(database, stage.went_in, "key") if stage.upstream else keys_frame(links)
        found = balance(table.name, went_in, _frame(database, stage.came_out, "key, passed, reason"))
    except duckdb.Error as error:
        raise DofError(f"{table.name} cannot be checked: {error}\nRun `dof rebuild --week {week}`.") from None
    _last_counted[table] = counted, found
    return found


def reconcile_report(tables: Tables, report: Report) -> list[Balance]:
    """What the files are made from, against the tables."""
    week = report.week.monday
    documents = tables.frame(DATED_DOCUMENTS, week, ["company", "link"])
    audit = pl.DataFrame(
        [(f"{row.company} {row.url}", row.status in {"picked", "signal"}, row.reason) for row in report.audit],
        schema={"key": pl.String, "passed": pl.Boolean, "reason": pl.String},
        orient="row",
    )
    gathered = {CLASSIFIED_EVENTS.name: [*report.events, *report.topic_events], RANKINGS.name: report.signals}
    return [
        balance("audit", documents.select(key=pl.format("{} {}", "company", "link")), audit),
        *(
            same_keys(
                f"the report's {table.name}",
                tables.frame(table, week, ["event_id"])["event_id"].to_list(),
                [event.event_id for event in gathered[table.name]],
            )
            for table in (CLASSIFIED_EVENTS, RANKINGS)
        ),
    ]


def _frame(database: duckdb.DuckDBPyConnection, query: str, columns: str) -> pl.DataFrame:
    return pl.DataFrame(database.sql(f"FROM ({query}) AS rows({columns})"))
