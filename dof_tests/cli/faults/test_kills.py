"""A run is killed or interrupted, and the same command is given again. `make faults` tries every point."""

import os
import random
import shutil
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from itertools import count

import psutil
import pytest
from sqlalchemy import func, select

from dof_core.catalog import TABLES
from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.services import NEWSROOMS_ONLY
from dof_demo.world import World
from dof_resources.ledger.answers import answers
from dof_tests.support.command_fixtures import manifest, report_rows
from dof_tests.support.llm_fixtures import StandIn
from dof_tests.support.mutations import IS_THOROUGH
from dof_tests.support.servers import in_background
from dof_tests.support.struck_runs import Point, run_struck

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

WORLD = World(accounts=2, weeks=2, styles=("rss", "listing"))
WEEK = WORLD.last_week
SOURCES = {} if IS_THOROUGH else NEWSROOMS_ONLY
KILLS = {
    "start": 8,
    "raw_documents": 12,
    "dated_documents": 3,
    "clusters": 4,
    "page_snapshots": 1,
    "page_events": 1,
    "topic_volumes": 1,
    "classified_events": 7,
    "rankings": 2,
    "reports": 6,
    "end": 2,
}
"""With the three points that are always tried, they make fifty."""


def seeded(counts):
    """Each stage's points are spread over it, one in each equal part."""
    chance = random.Random(10)
    return [(stage, round((n + chance.random()) / parts, 3)) for stage, parts in counts.items() for n in range(parts)]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Gives the run's home, its outcome, its stages' steps and how many questions it asked."""

    @contextmanager
    def model(home):
        with in_background(StandIn(patch)) as server:
            server.handle_error = lambda *_: None  # A killed run hangs up on it.
            yield server, server.configure(home)

    def run(folder, point=None, *, chrome=False, answer=None):
        written = write_home(WORLD, folder / "home", SOURCES | {"collect": {"browser": {"instances": int(chrome)}}})
        with model(written) as (server, home):
            server.answer = answer or server.answer
            ran, steps = run_struck(["run", "--week", WEEK.label, "--home", home.path], folder, point)
            return home, ran, steps, len(server.asked)

    with pytest.MonkeyPatch.context() as patch, serve(WORLD) as web:
        (first := tmp_path_factory.mktemp("definitions") / "first-week.txt").write_text("2023-01-02\n")
        for name, value in (web.environment | {"DOF_HOME": str(first.parent), "ORT_DISABLE_TELEMETRY": "1"}).items():
            patch.setenv(name, value)
        yield run


@pytest.fixture(scope="module")
def undisturbed(run, tmp_path_factory):
    @cache
    def once(chrome):
        home, ran, steps, asked = run(tmp_path_factory.mktemp("undisturbed"), chrome=chrome)
        assert ran.code == 0, ran.err
        assert set(steps) == set(KILLS)
        assert asked > 2
        return rows_of(home), steps, asked, home

    return once


def rows_of(home):
    tables = {t.name: home.tables.read(t, WEEK.monday) for t in TABLES if home.tables.partitions(t)}
    return tables | {name: report_rows(home, WEEK, name) for name in ("signals.csv", "audit.csv")}


def stored_answers(home):
    with home.ledger.read() as connection:
        stored = connection.scalar(select(func.count()).select_from(answers))
    home.ledger.close()
    return stored


def processes_from(folder):
    found = psutil.process_iter(["environ", "status"])
    return [p for p in found if (p.info["environ"] or {}).get("TMPDIR", "").startswith(f"{folder}{os.sep}")]


@pytest.fixture
def strike(run, undisturbed, tmp_path):
    def strike(point, *, chrome=False):
        rows, _, questions, _ = undisturbed(chrome and IS_THOROUGH)
        home, struck, _, _ = run(tmp_path, point, chrome=chrome)
        assert not psutil.wait_procs(processes_from(tmp_path), timeout=60)[1]
        # Counted in a copy, so that nothing but the command itself mends the home.
        stored = stored_answers(type(home)(shutil.copytree(home.path, tmp_path / "copy")))

        home, again, _, asked = run(tmp_path, chrome=chrome and IS_THOROUGH)
        assert again.code == 0, again.err
        assert "Waiting" not in again.err
        assert rows_of(home) == rows
        assert manifest(home, WEEK)["status"] == "complete"
        assert asked == questions - stored
        assert not [*home.path.rglob("*.tmp"), *home.reports.root.glob(".*"), *(tmp_path / "tmp").iterdir()]
        return struck

    return strike


@pytest.mark.parametrize(
    ("stage", "step", "kind"),
    [
        ("raw_documents", 2, "INSERT INTO pages"),
        ("classified_events", 3, "INSERT INTO llm_answers"),
        ("reports", 1, "INSERT INTO claims"),
    ],
    ids=["with Chrome at work", "with questions under way", "with the folder in place and the claims unwritten"],
)
def test_a_kill_at_a_delicate_point(strike, stage, step, kind):
    assert strike(Point(stage, step, signal.SIGKILL, kind), chrome=stage == "raw_documents").code == -signal.SIGKILL


if IS_THOROUGH:

    @pytest.mark.parametrize(("stage", "share"), seeded(KILLS))
    def test_a_kill_at_a_seeded_point(strike, undisturbed, stage, share):
        chrome = stage == "raw_documents" and round(share * 1000) % 2 == 0
        step = round(share * undisturbed(chrome)[1][stage])
        assert strike(Point(stage, step, signal.SIGKILL), chrome=chrome).code == -signal.SIGKILL

    @pytest.mark.parametrize(("stage", "share"), seeded(dict.fromkeys(KILLS, 1) | {"start": 3, "raw_documents": 3}))
    def test_ctrl_c_at_a_seeded_point(strike, undisturbed, stage, share):
        stopped = strike(Point(stage, round(share * undisturbed(False)[1][stage]), signal.SIGINT))
        assert (stopped.code, "run the same command" in stopped.err) == (130, True), stopped.err
        assert "Traceback" not in stopped.err


def test_ctrl_c_does_not_wait_for_a_model_that_hangs(run, tmp_path):
    test_is_over = threading.Event()
    point = Point("classified_events", 1, signal.SIGINT, "socket.connect")
    _, stopped, _, _ = run(tmp_path, point, answer=lambda asked: test_is_over.wait() and {})
    test_is_over.set()
    assert (stopped.code, "run the same command" in stopped.err) == (130, True), stopped.err
    assert "Traceback" not in stopped.err


def test_two_runs_and_a_review_import_at_once_take_turns(run, undisturbed, tmp_path):
    rows, _, questions, reported = undisturbed(False)
    pick, others, threads = rows["signals.csv"][0]["event_id"], {}, ThreadPoolExecutor()
    (sheet := tmp_path / "review.csv").write_text(f"Event ID,Decision\n{pick},reject\n")

    def start_and_see_it_wait(name, *words):
        others[name] = threads.submit(run_struck, [*words, "--home", tmp_path / "home"], tmp_path / name)
        said = tmp_path / name / "err"
        while not others[name].done() and not (said.exists() and "Waiting" in said.read_text("utf-8")):
            time.sleep(0.05)

    def answer_when_both_wait(asked):
        if not others:
            start_and_see_it_wait("import", "review", "import", sheet)
            start_and_see_it_wait("second", "run", "--week", WEEK.label)
        return {}

    shutil.copytree(reported.path, tmp_path / "home")
    with closing(sqlite3.connect(tmp_path / "home" / "ledger.sqlite")) as ledger, ledger:
        ledger.execute("DELETE FROM llm_answers")  # So that the next run has questions to be held up at.
    home, first, _, asked = run(tmp_path, answer=answer_when_both_wait)
    ended = [other.result()[0] for other in others.values()]
    assert [(ran.code, "Waiting" in ran.err) for ran in (first, *ended)] == [(0, False), (0, True), (0, True)]
    assert asked == questions
    assert [row["event_id"] for row in report_rows(home, WEEK, "signals.csv")].count(pick) == 0
    assert len(report_rows(home, WEEK, "signals.csv")) == len(rows["signals.csv"]) - 1


def test_a_key_that_stops_working_fails_the_run_and_what_was_paid_for_is_kept(run, undisturbed, tmp_path):
    rows, _, questions, _ = undisturbed(False)
    calls = count()
    home, failed, _, _ = run(tmp_path, answer=lambda asked: StandIn.error(401, "Revoked.") if next(calls) else {})
    assert (failed.code, "anthropic" in failed.err, "Traceback" in failed.err) == (1, True, False), failed.err
    assert not home.reports.weeks()
    home, _, _, asked = run(tmp_path)
    assert (rows_of(home), asked) == (rows, questions - 1)
