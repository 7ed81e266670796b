"""Homes of earlier and later releases, and their backups."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import polars as pl
import pytest
import zstandard
from typer.main import get_command

from dof_cli.main import app
from dof_core.catalog import CLASSIFIED_EVENTS
from dof_core.model.week import Week
from dof_resources.home import Home, backup
from dof_resources.ledger.collection.responses import read_response
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import merges
from dof_tests.support.command_fixtures import report_rows

OLD_HOMES = sorted(Path(__file__).parents[2].glob("old_homes/*.zip"))
ARGUMENTS = {
    "why": ["x"],
    "brief": ["x"],
    "add": ["http://velmora.example/", "--company", "x"],
    "export": ["x.warc.gz"],
    "backup": ["x.zip"],
    "restore": ["x.zip"],
    "stage": ["classify", "rows.jsonl"],
    "score": ["classify", "rows.jsonl"],
    "review import": ["x.xlsx"],
    "outcome": ["x", "meeting"],
    "review forget": ["x"],
    "review export": ["x.jsonl"],
    "rebuild": ["--week", "2020-01-06"],
}


@pytest.fixture
def old(dof, tmp_path):
    dof("restore", OLD_HOMES[-1], home=(home := Home(tmp_path / "old")))
    return home


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def row_counts(home):
    with closing(sqlite3.connect(home.ledger_file)) as ledger:
        names = [name for (name,) in ledger.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: ledger.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


def commands(group, above=()):
    for name, command in group.commands.items():
        yield from commands(command, (*above, name)) if hasattr(command, "commands") else [(*above, name)]


@pytest.mark.parametrize("file", OLD_HOMES, ids=lambda file: file.stem)
def test_an_old_home_opens_whole_wherever_it_lies(dof, file, tmp_path):
    home = Home(tmp_path / "Chloé's [2026] 100% {new} home #1")
    dof("restore", file, home=home)
    counts, (week,) = row_counts(home), map(Week, home.reports.weeks())
    audit = report_rows(home, week, "audit.csv")
    assert week.label in dof("status", home=home).out
    assert dof("sql", "SELECT count(*) FROM audit", home=home).out.split()[-1] == str(len(audit))
    assert row_counts(home).items() >= counts.items()

    dof("rebuild", "--week", week.label, home=home)
    assert not (home.path / "dagster" / ".telemetry").exists()
    assert [(row["url"], row["published"]) for row in report_rows(home, week, "audit.csv")] == [
        (row["url"], row["published"]) for row in audit
    ]
    with closing(home.ledger), home.ledger.read() as connection:
        choices = {event_id: ruling.decision.choice for event_id, ruling in rulings_in_force(connection).items()}
    decided = [event for event in home.tables.read(CLASSIFIED_EVENTS, week.monday) if event.decided_by == "Chloé"]
    assert {(choices[e.event_id], e.status, e.strength) for e in decided} == {
        ("reject", "rejected", 0),
        ("accept", "valid", 5),
    }


DIE_AT = """
import os, sys, sqlalchemy
from dof_resources.ledger.database import Ledger
die = lambda _connection, _cursor, statement, *_: sys.argv[2] in statement and os._exit(9)
sqlalchemy.event.listen(sqlalchemy.Engine, "after_cursor_execute", die)
Ledger.at(sys.argv[1])
"""


@pytest.mark.parametrize("statement", ["UPDATE links SET address", "ALTER TABLE responses", "DROP TABLE merges"])
def test_a_migration_that_is_killed_half_way_changes_nothing_and_is_done_the_next_time(tmp_path, statement):
    with zipfile.ZipFile(OLD_HOMES[0]) as archive:
        archive.extractall((home := Home(tmp_path)).path)

    def dump():
        with closing(sqlite3.connect(home.ledger_file)) as ledger:
            return list(ledger.iterdump()), ledger.execute("SELECT use, url, body FROM responses").fetchall()

    before, counts = dump(), row_counts(home)
    with closing(sqlite3.connect(home.ledger_file)) as ledger:
        stories = dict(ledger.execute("SELECT input_key, stories FROM merges"))
    assert subprocess.run([sys.executable, "-c", DIE_AT, home.ledger_file, statement], check=False).returncode == 9
    assert dump() == before
    with closing(home.ledger), home.ledger.read() as connection:
        pages = {(use, url): read_response(connection, use, url).body for use, url, _ in before[1]}
        assert stories and stories == {row.input_key: row.stories for row in connection.execute(merges.select())}
    assert pages and pages == {(use, url): zstandard.decompress(body) for use, url, body in before[1]}
    assert row_counts(home).items() >= counts.items()


def test_a_home_that_lost_a_store_says_so_and_a_lost_manifest_is_made_again(dof, old):
    (week,) = old.reports.weeks()
    (old.reports.of(week) / "manifest.json").write_text("[]")
    (history := old.path / "dagster" / "history").mkdir(parents=True)
    (history / "runs.db").write_bytes(b"Not a database at all. " * 99)
    assert "`dagster` folder is damaged" in dof("rebuild", "--week", week, home=old, expect=1).err
    shutil.rmtree(history.parent)
    dof("rebuild", "--week", week, home=old)
    assert old.reports.manifests()[0]["status"] == "complete"
    for file in old.path.glob("ledger.sqlite*"):
        file.unlink()
    assert "has reports but no ledger" in dof("run", home=old, expect=2).err
    assert not old.ledger_file.exists()


def test_a_path_is_never_taken_for_a_pattern_or_an_address(dof, tmp_path):
    for name, count in (("home[1]", 1), ("home1", 2)):
        (folder := tmp_path / name / "tables" / "audit").mkdir(parents=True)
        pl.DataFrame({"row": range(count)}).write_parquet(folder / "2026-12-21.parquet")
    assert dof("sql", "SELECT count(*) FROM audit", home=Home(tmp_path / "home[1]")).out.split()[-1] == "1"
    for name in ("why?", "My%20Home"):
        assert "Rename" in dof("init", home=Home(tmp_path / name), expect=2).err


@pytest.mark.parametrize("newer", ["ledger", "report"])
def test_every_command_refuses_a_newer_home_by_name_and_leaves_it_alone(dof, old, newer, tmp_path, monkeypatch):
    if newer == "ledger":
        with closing(sqlite3.connect(old.ledger_file)) as ledger, ledger:
            ledger.execute("UPDATE alembic_version SET version_num = '9999'")
        (old.path / "settings.yaml").write_text("a_key_of_the_future: 1\n")
    else:
        (file,) = old.path.glob("reports/*/manifest.json")
        file.write_text(json.dumps({"format": 9999}))
    (old.path / "first-week.txt").unlink()
    (tmp_path / "rows.jsonl").write_text('{"company": "Velmora", "title": "Velmora grows"}')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOF_HOME", str(old.path))
    before = contents(tmp_path)
    for words in commands(get_command(app)):
        refusal = dof(*words, *ARGUMENTS.get(" ".join(words), ()), expect=2).err
        assert f"{old.path}" in refusal
        assert "newer DOF (format 9999" in refusal
        assert contents(tmp_path) == before


def test_a_backup_during_a_write_holds_what_was_committed_and_every_file(dof, old, tmp_path):
    (tmp_path / "linked.txt").write_text("On a shared drive.")
    (old.path / "notes.txt").symlink_to(tmp_path / "linked.txt")
    (old.path / "loop").symlink_to(old.path)
    file, restored = old.path / "backup.zip", Home(tmp_path / "restored")
    with closing(sqlite3.connect(old.ledger_file)) as run:
        run.execute("INSERT INTO claims VALUES ('committed', '2026-12-21')")
        run.commit()
        run.execute("INSERT INTO claims VALUES ('under way', '2026-12-21')")
        dof("backup", file, home=old)
        dof("backup", file, home=old)
    dof("restore", file, home=restored)
    assert row_counts(restored) == row_counts(old)
    was, now = contents(old.path), contents(restored.path)
    others = {name for name in was if not name.startswith(("ledger", "lo", "backup"))}
    assert {name: was[name] for name in others} == {name: now[name] for name in now if name != "ledger.sqlite"}


def test_a_backup_never_replaces_another_file_nor_a_good_backup_with_a_damaged_ledger(dof, old, tmp_path):
    assert "is no backup" in dof("backup", old.path / "accounts.csv", home=old, expect=2).err
    dof("backup", file := tmp_path / "backups" / "home.zip", home=old)
    good, ledger = contents(file.parent), old.ledger_file.read_bytes()
    old.ledger_file.write_bytes(ledger[: len(ledger) // 2] + b"\xff" * (len(ledger) // 2))
    assert "is damaged" in dof("backup", file, home=old, expect=1).err
    assert contents(file.parent) == good


def test_a_ledger_in_postgresql_is_sent_to_its_own_tools(dof, old, tmp_path):
    old.ledger_file.rename(old.moved_ledger_file)
    assert "pg_dump" in dof("backup", tmp_path / "home.zip", home=old, expect=2).err


@pytest.mark.parametrize(
    "name", ["../outside.txt", "reports/../../outside.txt", "..\\outside.txt", "{tmp}/outside.txt"]
)
def test_a_restore_stays_within_its_home(dof, tmp_path, name):
    with zipfile.ZipFile(file := tmp_path / "bad.zip", "w") as archive:
        archive.comment = backup.MARK
        archive.writestr("settings.yaml", "")
        archive.writestr(name.format(tmp=tmp_path), "")
    assert "lies outside the home" in dof("restore", file, home=Home(tmp_path / "a" / "home"), expect=2).err
    assert [*tmp_path.rglob("*")] == [file]


def test_a_restore_overwrites_nothing_and_takes_no_damaged_file(dof, old, tmp_path):
    before, whole, new = contents(old.path), OLD_HOMES[-1].read_bytes(), Home(tmp_path / "new")
    assert "is not empty" in dof("restore", OLD_HOMES[-1], home=old, expect=2).err
    assert contents(old.path) == before
    middle = len(whole) // 2
    for content, message in (
        (whole[:middle], "cut short"),
        (whole[:middle] + bytes(99) + whole[middle + 99 :], "damaged"),
    ):
        (file := tmp_path / "home.zip").write_bytes(content)
        assert message in dof("restore", file, home=new, expect=2).err
        assert not contents(new.path)
