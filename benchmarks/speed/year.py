"""One week after a year of history, against the same week after a single one. Neither has Chrome.

The year is not run. One real week's rows are copied into each of the 50 before it, under other addresses and ids,
in the ledger, the tables and the reports' manifests. The copies of pages as served are left empty, to spare the disk.
"""

import json
import shutil
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import polars as pl
from sqlalchemy import Date, Table

from benchmarks.speed.bench import NO_CHROME, Bench, megabytes_in
from benchmarks.speed.week import commands, step_seconds
from dof_core.model.week import Week
from dof_demo.home import write_home
from dof_resources.home import Home
from dof_resources.ledger.schema import all_tables
from dof_resources.storage.report_folder import MANIFEST

COPIES = 50
_SETTLED = "url IN (SELECT url FROM links WHERE settled_in = :monday)"
"""Links that the week left open are not copied, since in a real year the next week would have settled them."""
_SETTLE_EARLIER = """
    UPDATE links SET settled_in = date(:monday, '-7 days')
    WHERE settled_in IS NULL AND coalesce(day, (SELECT day FROM pages WHERE pages.url = links.url)) < :monday
"""
"""The first run also found older links. Their weeks now count as reported, so they would all come back as late."""
_OF_THE_WEEK = {
    "links": "settled_in = :monday",
    "pages": _SETTLED,
    "responses": _SETTLED,
    "texts": f"hash IN (SELECT text_hash FROM pages WHERE {_SETTLED})",
    "tasks": "scope = :monday",
} | dict.fromkeys(
    ("week_links", "events", "event_members", "merges", "verdicts", "claims", "reported_subjects", "week_subjects"),
    "true",
)
_NAMES = {"url", "hash", "text_hash", "event_id", "key", "input_key"}


def year(bench: Bench, folder: Path) -> None:
    last = bench.world.last_week
    young = write_home(bench.world, folder / "young", {"collect": NO_CHROME})
    bench.web.move_to(last.monday)
    print(f"Week 1, which collects 14 days: {bench.run(young, last.shifted(-1))}; {bench.traffic()}")
    old = Home(shutil.copytree(young.path, folder / "old"))
    _copy_ledger(old, last.shifted(-1).monday)
    for back in range(1, COPIES + 1):
        _copy_files(old, last.shifted(-1), back)
    bench.web.move_to(last.shifted(1).monday)
    for name, home in (("Week 2", young), (f"Week {COPIES + 2}", old)):
        before, cost = megabytes_in(home.path), bench.run(home)
        print(f"{name}: {cost}; {bench.traffic()}; {megabytes_in(home.path) - before:,.0f} MB more on disk")
        print(f"  {step_seconds(home)}")
    commands(bench, old)


def _copy_ledger(home: Home, monday: date) -> None:
    with closing(home.ledger), home.ledger.write() as connection:
        connection.exec_driver_sql("PRAGMA cache_size=-1000000")
        for name, condition in reversed(_OF_THE_WEEK.items()):
            table = all_tables().tables[name]
            values = ", ".join(_copied(table, column.name) for column in table.c)
            connection.exec_driver_sql(
                f"WITH RECURSIVE copies(back) AS (SELECT 1 UNION SELECT back + 1 FROM copies WHERE back < {COPIES}) "
                f"INSERT INTO {name} ({', '.join(column.name for column in table.c)}) "
                f"SELECT {values} FROM copies CROSS JOIN {name} WHERE {condition} ORDER BY back DESC",
                {"monday": monday.isoformat()},
            )
        connection.exec_driver_sql(_SETTLE_EARLIER, {"monday": monday.isoformat()})


def _copied(table: Table, column: str) -> str:
    if column == "scope" or isinstance(table.c[column].type, Date):
        return f"date({column}, (-7 * back) || ' days')"
    return f"{column} || '-' || back" if column in _NAMES else {"id": "NULL", "body": "x''"}.get(column, column)


def _copy_files(home: Home, week: Week, back: int) -> None:
    earlier = week.shifted(-back)
    for file in Path(home.tables_folder).glob(f"*/{week.key}.parquet"):
        frame = pl.read_parquet(file)
        renamed = [pl.col(name) + f"-{back}" for name in _NAMES.intersection(frame.columns)]
        frame.with_columns(pl.col(pl.Date) - timedelta(weeks=back), *renamed).write_parquet(file.with_stem(earlier.key))
    folder = shutil.copytree(home.reports.of(week.monday), home.reports.of(earlier.monday))
    manifest = json.loads((folder / MANIFEST).read_bytes()) | {"week": earlier.key, "label": earlier.label}
    manifest["summary"]["monday"] = earlier.key
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
