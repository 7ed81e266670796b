"""Limits hold over workers that share nothing but the ledger."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from dof_core.collect.tasks import Task
from dof_core.model.errors import DofError
from dof_core.model.subjects import Subject
from dof_core.signals.verdict import Case
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.world import World
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collection import drain, plan
from dof_pipeline.judging.verdicts import judge_cases, judge_share
from dof_pipeline.subjects import current_subjects
from dof_resources.cluster.presence import following, leading
from dof_resources.home import Home
from dof_resources.ledger.collection import queue, workers
from dof_resources.ledger.spending import week_totals
from dof_resources.runtime.progress import Silent

MONDAY = date(2026, 3, 2)
LATENCY = 0.2
ACME = Subject(name="Acme", id="acme")
CASES = [
    Case(ACME, f"Acme acquires maker number {n}", f"Acme acquires maker number {n}.", MONDAY, True) for n in range(12)
]


@pytest.fixture
def world():
    return World(accounts=4, weeks=2, styles=("rss", "listing"))


@pytest.fixture
def ledger_kind(new_database, monkeypatch):
    monkeypatch.setenv("DOF_LEDGER_URL", new_database())


def on_workers(home, count, work):
    def one(place):
        own = Home(home.path)
        with closing(own.ledger):
            work(own, place)

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(one, range(count)))


def judge_on_workers(home, count=3):
    on_workers(home, count, lambda own, place: judge_share(own, CASES, Silent(), MONDAY, place, count))


def test_no_host_gets_more_requests_from_three_workers(fictional_web, world, tmp_path):
    collect = {"host_requests": 2, "tasks_at_once": 6, "host_gap_seconds": 0, "browser": {"instances": 0}}
    home = write_home(world, tmp_path, {"collect": collect})
    subjects = current_subjects(home)
    fictional_web.set_faults(Faults(latency=LATENCY))
    plan(weekly_job(home, world.last_week, subjects))
    on_workers(home, 3, lambda own, _: drain(own, weekly_job(own, world.last_week, subjects), Silent()))

    arrivals = defaultdict(list)
    for visit in fictional_web.requests():
        arrivals[visit.host].append(visit.at)
    # A reply takes the latency, so three arrivals within it were all under way at once.
    spans = [third - first for times in arrivals.values() for first, third in zip(times, times[2:], strict=False)]
    assert len(spans) > 20
    assert min(spans) >= LATENCY
    assert set(Counter(visit.url for visit in fictional_web.requests() if visit.kind == "article").values()) == {1}


def test_a_lane_stays_with_the_worker_that_has_it_in_hand(home):
    one, other = workers.Worker(), workers.Worker()
    lanes = ["serper"] * 4 + ["acme.example"]
    with home.ledger.write() as connection:
        queue.add(connection, "week", [Task(kind="x", key=str(n), lane=lane, width=2) for n, lane in enumerate(lanes)])

        def claim(worker, count):
            workers.beat(connection, worker)
            return [c.task.lane for c in queue.claim(connection, "week", worker, count, {}, fetch_only=False)]

        assert claim(one, 2) == ["serper"] * 2
        assert claim(other, 5) == ["acme.example"]
        workers.retire(connection, one.id)
        assert claim(other, 5) == ["serper"] * 2


def test_workers_ask_once_and_keep_to_one_concurrency(home, llm_server):
    under_way, counts = set(), []

    def answer(asked):
        under_way.add(asked.material)
        counts.append(len(under_way))
        time.sleep(0.1)
        under_way.remove(asked.material)
        return {}

    llm_server.answer = answer
    home = llm_server.configure(home, concurrency=2)
    judge_on_workers(home)
    assert max(counts) <= 2
    assert all(judgement.verdict for judgement in judge_cases(home, CASES, Silent()))
    assert len(llm_server.asked) == len(CASES)


def test_workers_share_one_budget(home, llm_server):
    home = llm_server.configure(home, monthly_budget=0.004)
    judge_on_workers(home)
    with home.ledger.read() as connection:
        (total,) = week_totals(connection, MONDAY)
    assert 0 < total.calls == len(llm_server.asked) < len(CASES)
    assert total.dollars <= 0.004


def test_a_wait_that_one_worker_is_told_of_holds_for_the_next(home, llm_server):
    times = []

    def answer(asked):
        times.append(time.time())
        return llm_server.error(429, retry_after="1") if len(times) == 1 else {}

    llm_server.answer = answer
    judge_cases(llm_server.configure(home, max_failures=1), CASES, Silent())
    judge_cases(Home(home.path), CASES[:1], Silent())
    assert times[1] - times[0] >= 1


def test_the_embedded_judges_shares_leave_nothing_to_do(home, monkeypatch):
    for place in range(3):
        judge_share(home, CASES, Silent(), MONDAY, place, 3)
    monkeypatch.delattr("dof_core.signals.embedded.judge.EmbeddedJudge.judge")
    assert all(judgement.verdict for judgement in judge_cases(home, CASES, Silent()))


def test_a_turn_holds_across_machines_that_share_no_folder(tmp_path):
    inside, most = [], []

    def work(_, place):
        home = Home(tmp_path / str(place))
        with (
            home.locks.named("publishing", Silent()),
            home.locks.named("publishing", Silent()),
            home.ledger.write("publishing"),
        ):
            inside.append(place)
            time.sleep(0.1)
            most.append(len(inside))
            inside.remove(place)

    on_workers(Home(tmp_path), 3, work)
    assert most == [1, 1, 1]


def test_steps_share_their_runs_turn_and_the_next_run_waits_for_them(home, monkeypatch):
    monkeypatch.setattr("dof_resources.cluster.presence.WATCH_SECONDS", 600)
    is_led = threading.Event()

    def next_run():
        with leading(home.ledger, home.locks, "second", "week", Silent()):
            is_led.set()

    with leading(home.ledger, home.locks, "first", "week", Silent()), following(home.ledger, "first", "week"):
        (outliving := following(home.ledger, "first", "week")).__enter__()
    threading.Thread(target=next_run).start()
    assert not is_led.wait(0.5)
    outliving.__exit__(None, None, None)
    assert is_led.wait(60)
    with pytest.raises(DofError, match="run has ended"), following(home.ledger, "first", "week"):
        pass
