import gc

import dagster as dg
import pytest
from sqlalchemy import func, select

from dof_cli.runner import dagster_environment
from dof_core.collect.tasks import Task
from dof_resources.home import Home
from dof_resources.ledger.collection import queue
from dof_resources.ledger.schema import all_tables
from dof_tests.support.command_fixtures import report_bytes


def counts(home):
    with home.ledger.read() as connection:
        found = {
            name: connection.scalar(select(func.count()).select_from(t)) for name, t in all_tables().tables.items()
        }
    home.ledger.close()
    return found


def add_task(home, key):
    with home.ledger.write() as connection:
        queue.add(connection, "a scope", [Task(kind="newsroom", key=key, payload={"name": "Ōkami\0"})])
    home.ledger.close()


@pytest.fixture
def target(new_database, monkeypatch):
    def name(home):
        gc.collect()  # Commands that ran in this process have left the file open.
        monkeypatch.setenv("DOF_LEDGER_URL", new_database())
        return Home(home.path)

    return name


def test_a_home_moves_whole_and_goes_on(dof, reported, week, target, fictional_web, monkeypatch):
    before, report = counts(reported), report_bytes(reported, week)
    moved = target(reported)
    assert f"Moved {sum(before.values()):,} rows, each verified, and 1 run" in dof("move", home=reported).out
    assert counts(moved) == before
    add_task(moved, "takes the next number")

    fictional_web.clear_requests()
    dof("run", "--week", week.label, home=moved)
    assert not [visit for visit in fictional_web.requests() if visit.kind == "article"]
    assert report_bytes(moved, week) == report

    assert "moved already" in dof("move", home=moved, expect=2).err
    for name, value in dagster_environment(moved).items():
        monkeypatch.setenv(name, value)
    with dg.DagsterInstance.get() as instance:
        assert [record.dagster_run.is_success for record in instance.get_run_records() if record.end_time] == [True] * 2
        assert len(instance.fetch_materializations(dg.AssetKey("reports"), limit=5).records) == 2
    monkeypatch.delenv("DOF_LEDGER_URL")
    assert "was moved to PostgreSQL" in dof("status", home=moved, expect=2).err


def test_a_database_with_rows_is_refused(dof, home, target):
    add_task(home, "ours")
    add_task(other := target(home), "theirs")
    assert "already holds rows" in dof("move", home=home, expect=2).err
    assert counts(other)["tasks"] == counts(home)["tasks"] == 1


def test_a_ledger_in_use_is_refused(dof, home, target):
    add_task(home, "ours")
    with home.ledger.read() as connection:
        connection.execute(select(queue.tasks)).all()
        target(home)
        assert "is in use" in dof("move", home=home, expect=1).err


def test_a_copy_that_differs_moves_nothing(dof, home, target):
    add_task(home, "ours")
    other = target(home)
    with other.ledger.write() as connection:
        connection.exec_driver_sql(
            """CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.key = ''x''; RETURN NEW; END';
            CREATE TRIGGER spoil BEFORE INSERT ON tasks FOR EACH ROW EXECUTE FUNCTION spoil()"""
        )
    assert "tasks reads differently" in dof("move", home=home, expect=1).err
    assert not any(counts(other).values())
    assert home.ledger_file.exists()


@pytest.mark.parametrize(
    ("variables", "words", "code"),
    [
        ({}, "DOF_BROKER_URL is not set", 2),
        ({"DOF_BROKER_URL": "redis://127.0.0.1"}, "only a ledger in PostgreSQL", 2),
        ({"DOF_BROKER_URL": "redis://127.0.0.1", "DOF_LEDGER_URL": "hunter2"}, "is not of the form", 2),
    ],
)
def test_a_worker_says_what_it_lacks(dof, tmp_path, monkeypatch, variables, words, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    said = dof("worker", home=Home(tmp_path), expect=code).err
    assert words in said
    assert "hunter2" not in said


def test_a_wrong_password_is_named_but_not_shown(dof, tmp_path, postgresql, monkeypatch):
    url = postgresql.url.set(drivername="postgres", password="hunter2")
    monkeypatch.setenv("DOF_LEDGER_URL", url.render_as_string(hide_password=False))
    said = dof("status", home=Home(tmp_path), expect=1).err
    assert "password authentication failed" in said
    assert "hunter2" not in said
