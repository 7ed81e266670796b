"""Faults of the machine, and commands that meet. Each gives a message, and the same command then goes on."""

import errno
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import create_engine
from sqlalchemy.exc import OperationalError

from dof_resources.home.recovery import open_home, remove_leftovers
from dof_resources.ledger import database
from dof_resources.runtime.faults import other_fault
from dof_resources.storage.files import scratch_in
from dof_tests.support.command_fixtures import manifest

MONDAY = date(2026, 12, 21)
DYING_PUBLISHER = """
import datetime, os, pathlib, sys
from dof_resources.home import Home
from dof_resources.home.recovery import open_home

def dying(source, target, renames=[], rename=os.rename):
    rename(source, target)
    renames.append(target)
    if len(renames) == int(sys.argv[2]):
        os._exit(9)

os.rename = dying
reports, week = Home(pathlib.Path(sys.argv[1])).reports, datetime.date(2026, 12, 21)
with reports.staged(week, {"manifest.json": b'{"format": 1, "files": {}, "new": 1}'}) as staged:
    with reports.swapped_in(week, staged):
        pass
"""


@pytest.fixture(scope="module")
def dead_mark():
    script = "from dof_resources.runtime.processes import own_mark; print(own_mark())"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.strip()


def failing_at(monkeypatch, code, place):
    """Files cannot be written in a folder of this name."""
    usual = Path.open

    def opening(file, mode="r", *more, **options):
        if "w" in mode and place in str(file.parent):
            raise OSError(code, os.strerror(code), str(file))
        return usual(file, mode, *more, **options)

    monkeypatch.setattr(Path, "open", opening)


def with_pragma(monkeypatch, pragma, place):
    """SQLite's own errors, in the databases whose path holds `place`."""
    usual = sqlite3.connect

    def connect(file, *more, **options):
        connection = usual(file, *more, **options)
        if place in str(file):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3.dbapi2, "connect", connect)


def test_a_full_or_read_only_disk_is_named_and_loses_nothing(dof, home, week, fictional_web):
    home.ledger.close()
    faults = [
        (with_pragma, "max_page_count=1", "dagster", "The disk is full"),
        (with_pragma, "query_only=1", "ledger.sqlite", "ledger.sqlite is read-only"),
        (with_pragma, "max_page_count=1", "ledger.sqlite", "The disk is full"),
        (with_pragma, "query_only=1", "dagster", "`dagster` folder is read-only"),
        (failing_at, errno.EROFS, "raw_documents", f"{week.key}.parquet is read-only"),
        (failing_at, errno.ENOSPC, ".staging", "The disk is full at"),
    ]
    for fault, how, place, message in faults:
        with pytest.MonkeyPatch.context() as patch:
            fault(patch, how, place)
            failure = dof("run", "--week", week.label, home=home, expect=1).err
        assert message in failure
        assert "run the same command" in failure
        assert "Traceback" not in failure
    fictional_web.clear_requests()
    dof("run", "--week", week.label, home=home)
    assert not [visit for visit in fictional_web.requests() if fictional_web.world.document_at(visit.url)]
    assert manifest(home, week)["status"] == "complete"
    assert {file.name for file in home.path.rglob(".*")} <= {".db"}  # Dagster's file for events outside any run.


def test_a_ledger_that_is_locked_damaged_or_out_of_reach_is_named(dof, home, monkeypatch):
    home.ledger.close()
    monkeypatch.setattr(database, "BUSY_SECONDS", 1)
    with closing(sqlite3.connect(home.ledger_file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "ledger.sqlite is locked by another program" in dof("pause", home=home, expect=1).err
    for damage in (home.ledger_file.read_bytes()[:5000], b"Not a database at all. " * 99):
        home.ledger_file.write_bytes(damage)
        assert "ledger.sqlite is damaged. Keep the home" in dof("run", home=home, expect=1).err
        assert home.ledger_file.read_bytes() == damage
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DOF_LEDGER_URL", f"postgresql://dof:hunter2@127.0.0.1:{closed.getsockname()[1]}/dof")
        failure = dof("run", home=home, expect=1).err
        with pytest.raises(OperationalError) as midway:
            create_engine(os.environ["DOF_LEDGER_URL"].replace(":", "+psycopg2:", 1)).connect()
    assert "When it is back, run the same command" in other_fault(str(midway.value))
    assert "DOF_LEDGER_URL cannot be opened" in failure
    assert "hunter2" not in failure


def test_a_closed_pipe_is_no_error_to_report(home):
    query = [sys.executable, "-m", "dof_cli", "sql", "FROM range(1000000)", "--home", home.path]
    with subprocess.Popen(query, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        assert command.stdout.readline().strip() == b"range"
        command.stdout.close()
        assert command.stderr.read() == b""


@pytest.mark.parametrize("renames", [1, 2])
def test_the_next_command_undoes_a_report_that_was_being_replaced(home, renames):
    (folder := home.reports.of(MONDAY)).mkdir(parents=True)
    (folder / "manifest.json").write_bytes(old := b'{"format": 1, "files": {}}')
    (folder / "review.xlsx").write_bytes(b"An analyst's work.")
    assert subprocess.run([sys.executable, "-c", DYING_PUBLISHER, home.path, str(renames)], check=False).returncode == 9
    assert not (folder / "review.xlsx").exists()
    for _ in range(2):
        open_home(home.path)
        assert [file.read_bytes() for file in sorted(folder.iterdir())] == [old, b"An analyst's work."]


def test_only_a_dead_process_s_files_are_cleared_away(home, dead_mark):
    (folder := home.tables_folder / "audit").mkdir(parents=True)
    live = scratch_in(folder)
    dead, of_another_machine = (folder / f".dof.{mark}.1.tmp" for mark in (dead_mark, f"{'0' * 8}{dead_mark[8:]}"))
    for file in (live, dead, of_another_machine):
        file.touch()
    remove_leftovers(home)
    assert set(folder.iterdir()) == {live, of_another_machine}
