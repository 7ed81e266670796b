"""The whole week with the default sources and the embedded judge, and what is done with it afterwards."""

import re
import shlex
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from statistics import median

import openpyxl
from sqlalchemy import select

from benchmarks.speed.bench import NO_CHROME, Bench, days_read, megabytes_in, recall
from benchmarks.speed.meter import measure
from dof_core.catalog import AUDIT, CLASSIFIED_EVENTS, DATED_DOCUMENTS
from dof_core.inputs.settings.collect import BrowserSettings
from dof_core.model.hits import Failed
from dof_demo.home import write_home
from dof_resources.browser.chrome import find_programs
from dof_resources.home import Home
from dof_resources.ledger.collection.sites import site_trust
from dof_resources.ledger.database import insert_new

DECISIONS = 50
REPEATS = 3


def first_week(bench: Bench, folder: Path, *, chrome: bool) -> Home:
    home = write_home(bench.world, folder / "first", {"collect": _trusting_chrome(folder) if chrome else NO_CHROME})
    _run(bench, home, f"The week from an empty home, {'with' if chrome else 'without'} Chrome")
    return home


def trusted_week(bench: Bench, folder: Path, first: Home) -> None:
    """As empty a home, but for what Chrome's comparisons taught the first: the difference is their time."""
    home = write_home(bench.world, folder / "trusted", {"collect": _trusting_chrome(folder)})
    with closing(home.ledger), closing(first.ledger), first.ledger.read() as old, home.ledger.write() as new:
        insert_new(new, site_trust, old.execute(select(site_trust)).mappings().all())
    _run(bench, home, "The week from an empty home that knows which sites need Chrome")


def afterwards(bench: Bench, home: Home) -> None:
    monday = bench.world.last_week.monday
    print(f"The finished week again: {bench.run(home)}; {bench.traffic()}")
    print(
        f"dof review import, {DECISIONS} decisions: {bench.dof(home, 'review', 'import', _filled_sheet(home, monday))}"
    )
    commands(bench, home)


def commands(bench: Bench, home: Home) -> None:
    company, url = home.tables.frame(AUDIT, home.reports.weeks()[-1], ["company", "url"]).row(0)
    query = "SELECT vertical, count(*) FROM rankings GROUP BY ALL"
    asked = {"status": ["status"], "why URL": ["why", url], "why COMPANY": ["why", company], "sql": ["sql", query]}
    for name, arguments in asked.items():
        print(f"dof {name}: {median(bench.dof(home, *arguments).wall for _ in range(REPEATS)):.2f} s")
    print(bench.inside("sensors", home).output, end="")


def start_up(folder: Path) -> None:
    print(f"dof --help: {median(measure(['-m', 'dof_cli', '--help'], {}).wall for _ in range(REPEATS)):.2f} s")
    print(f"dof demo: {measure(['-m', 'dof_cli', 'demo', '--home', folder / 'demo'], {})}")


def _trusting_chrome(folder: Path) -> dict[str, object]:
    """Chrome does not read SSL_CERT_FILE, so a wrapper tells it to accept the fictional web's certificates."""
    if isinstance(programs := find_programs(BrowserSettings()), Failed):
        sys.exit(f"{programs.reason}. Or pass --no-chrome, and leave out the part `trusted`.")
    folder.mkdir(parents=True, exist_ok=True)
    wrapper = folder / f"trusting-{Path(programs[0]).name}"
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.quote(programs[0])} --ignore-certificate-errors "$@"\n')
    wrapper.chmod(0o755)
    return {"browser": {"chrome": str(wrapper)}}


def _run(bench: Bench, home: Home, name: str) -> None:
    world, week = bench.world, bench.world.last_week
    print(f"{name}: {bench.run(home)}; {bench.traffic()}; {megabytes_in(home.path):,.0f} MB on disk")
    truth, days = world.documents(start=week.monday, end=week.sunday), days_read(home, week)
    listed = dict(home.tables.frame(DATED_DOCUMENTS, week.monday, ["url", "published"]).iter_rows())
    events = home.tables.frame(CLASSIFIED_EVENTS, week.monday, ["judge"])["judge"]
    print(f"  the week's documents, with a row in the audit, {recall(truth, listed)}")
    print(f"  its releases, read, {recall((one for one in truth if one.kind == 'release'), days)}")
    print(f"  {len(listed):,} addresses, {len(days):,} read, {(events != '').sum():,} events judged")
    print(f"  {step_seconds(home)}")


def step_seconds(home: Home) -> str:
    """The latest run's steps that took a second or more, from Dagster's own record."""
    import dagster as dg

    with dg.DagsterInstance.from_config(str(home.path / "dagster")) as instance:
        steps = instance.get_run_step_stats(instance.get_runs(limit=1)[0].run_id)
    seconds = {
        re.sub(r"\[.*", "", step.step_key): step.end_time - step.start_time
        for step in steps
        if step.end_time and step.start_time
    }
    return ", ".join(f"{name} {time:.1f} s" for name, time in seconds.items() if time >= 1)


def _filled_sheet(home: Home, monday: date) -> Path:
    book = openpyxl.load_workbook(home.reports.of(monday) / "review.xlsx")
    sheet = book["Review"]
    heading = next(cell for row in sheet.iter_rows() for cell in row if cell.value == "Decision")
    for row in range(heading.row + 1, min(heading.row + DECISIONS, sheet.max_row) + 1):
        sheet.cell(row, heading.column, "reject" if row % 2 else "accept")
    book.save(filled := home.path / "filled.xlsx")
    return filled
