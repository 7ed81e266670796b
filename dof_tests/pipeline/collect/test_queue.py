import asyncio
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from dof_core.collect.tasks import BUG, CHOOSE, FETCH, LOOK, Done, Task
from dof_core.model.hits import Failed
from dof_core.reconcile.health import bug_finding
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.engine.drain import Drain
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collection import HANDLERS, collect_now, drain, plan
from dof_resources.ledger.collection import queue, workers
from dof_resources.runtime.progress import Silent
from dof_resources.web.ledger_calls import AsyncLedger


def claim(ledger, worker, count=1):
    with ledger.write(queue.QUEUE_LOCK) as connection:
        workers.beat(connection, worker)
        return [held.task.key for held in queue.claim(connection, "s", worker, count, {}, fetch_only=False)]


def fill(ledger, tasks):
    with ledger.write(queue.QUEUE_LOCK) as connection:
        queue.add(connection, "s", tasks)


def test_no_task_is_claimed_twice(ledger):
    fill(ledger, [Task(kind="k", key=str(n)) for n in range(60)])

    def take_all(worker):
        return [key for keys in iter(lambda: claim(ledger, worker, 3), []) for key in keys]

    with ThreadPoolExecutor(4) as threads:
        taken = [key for keys in threads.map(take_all, [workers.Worker() for _ in range(4)]) for key in keys]
    assert sorted(taken) == sorted(map(str, range(60)))


def test_a_dead_process_loses_its_lease_at_once(ledger):
    fill(ledger, [Task(kind="k", key="a")])
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        assert claim(ledger, workers.Worker(pid=process.pid, started=workers.psutil.Process(process.pid).create_time()))
        assert claim(ledger, workers.Worker()) == []
        process.kill()
    assert claim(ledger, workers.Worker()) == ["a"]


def test_another_machine_loses_its_lease_when_it_goes_silent(ledger, monkeypatch):
    fill(ledger, [Task(kind="k", key="a")])
    far = workers.Worker(machine="elsewhere", pid=-1)
    assert claim(ledger, far) == ["a"]
    assert claim(ledger, workers.Worker()) == []
    monkeypatch.setattr(workers, "LEASE_SECONDS", -1)
    claim(ledger, far)
    assert claim(ledger, workers.Worker()) == ["a"]


def test_a_page_that_another_week_is_fetching_waits(ledger):
    worker, page = workers.Worker(), Task(kind="fetch", key="page", phase=FETCH)
    fill(ledger, [page])
    with ledger.write(queue.QUEUE_LOCK) as connection:
        workers.beat(connection, worker)
        queue.add(connection, "other", [page])
        (held,) = queue.claim(connection, "other", worker, 1, {}, fetch_only=False)
    assert claim(ledger, workers.Worker()) == []
    with ledger.write(queue.QUEUE_LOCK) as connection:
        queue.finish(connection, [(held, Done())])
    assert claim(ledger, workers.Worker()) == ["page"]


def test_a_crowded_lane_leaves_room_for_others(ledger):
    fill(ledger, [Task(kind="k", key=str(n), lane="slow", width=2) for n in range(900)] + [Task(kind="k", key="z")])
    assert claim(ledger, workers.Worker(), 10) == ["0", "1", "z"]


@pytest.fixture
def work(make_home, week, acme, monkeypatch):
    """Run tasks whose results are scripted by key, and give the keys in the order in which they were tried."""
    home = make_home(search_retry_seconds=[0, 0], pause_seconds=[0.3, 0.01])

    def run(tasks, **results):
        tried = []

        async def handle(_run, task):
            await asyncio.sleep(0)
            tried.append(task.key)
            result = results[task.key].pop(0) if results.get(task.key) else Done()
            if isinstance(result, BaseException):
                raise result
            return result

        monkeypatch.setitem(HANDLERS, "k", handle)
        job = weekly_job(home, week, [acme])
        plan(job, [lambda _: tasks])
        drain(home, job, Silent())
        return tried

    run.home = home
    run.coverage = lambda: {row.source: row for row in week_coverage(home.ledger, home.settings, week, [acme], [])}
    return run


def search(key, source="search", **more):
    return Task(kind="k", key=key, source=source, lane=source, retry_later=True, **more)


@pytest.mark.both_ledgers
def test_finished_work_is_skipped_and_failed_work_is_tried_again_with_its_later_phase(work):
    tasks = [Task(kind="k", key="choose", phase=CHOOSE), search("a"), search("b")]
    tried = work(tasks, b=[Failed("server", "down")] * 3)
    assert (Counter(tried), tried[-1]) == ({"a": 1, "b": 3, "choose": 1}, "choose")
    assert (work.coverage()["search"].state, work.coverage()["search"].reason) == ("partial", "Down.")
    assert work(tasks) == ["b", "choose"]
    assert work(tasks) == []
    assert work.coverage()["search"].state == "quiet"


@pytest.mark.both_ledgers
def test_a_rate_limit_pauses_its_source_alone_and_is_given_up_in_the_end(work):
    tasks = [search("a", width=1), search("b", width=1), search("x", "other", width=1), search("y", "other", width=1)]
    assert work(tasks, a=[Failed("rate_limited", "too fast")] * 3) == ["a", "x", "y", "a", "a"]
    assert [work.coverage()[source].state for source in ("search", "other")] == ["failed", "quiet"]


def test_a_handler_that_breaks_fails_its_own_task_alone(work, week, caplog):
    assert work([search("a"), search("b", "other")], a=[ValueError("odd page")]) == ["a", "b"]
    assert "odd page" in work.coverage()["search"].reason
    assert "Traceback" in caplog.text and "raise result" in caplog.text
    with work.home.ledger.read() as connection:
        assert bug_finding(queue.reasons_starting(connection, week.key, BUG)).warnings[0].startswith("1 task met a bug")


@pytest.mark.both_ledgers
def test_a_write_that_breaks_fails_none_of_those_batched_with_it(ledger):
    def add(connection, keys):
        queue.add(connection, "s", [Task(kind="k", key=key) for key in keys])

    async def write():
        calls = AsyncLedger(ledger)
        results = await asyncio.gather(*(calls.write_batched(add, k) for k in ("a", 7, "b")), return_exceptions=True)
        await calls.close()
        return [isinstance(result, Exception) for result in results]

    assert asyncio.run(write()) == [False, True, False]
    assert claim(ledger, workers.Worker(), 5) == ["a", "b"]


def test_an_interrupted_run_goes_on_where_it_stopped(work):
    tasks = [search(key, width=1) for key in "abc"]
    with pytest.raises(KeyboardInterrupt):
        work(tasks, b=[KeyboardInterrupt()])
    assert work(tasks) == ["b", "c"]


@pytest.mark.parametrize(("phase", "most"), [(LOOK, 256), (CHOOSE, 64)])
def test_fewer_choices_than_other_tasks_run_at_once(make_home, week, acme, monkeypatch, phase, most):
    home, begun, step = make_home(readers=1), [], Drain._step
    is_full = asyncio.Event()

    async def handle(_run, task):
        if not is_full.is_set():
            begun.append(task.key)
        await is_full.wait()
        return Done()

    async def step_until_nothing_more_starts(self):
        before, is_left = len(self._running), await step(self)
        if len(self._running) == before:
            is_full.set()
        return is_left

    monkeypatch.setitem(HANDLERS, "k", handle)
    monkeypatch.setattr(Drain, "_step", step_until_nothing_more_starts)
    plan(
        job := weekly_job(home, week, [acme]), [lambda _: [Task(kind="k", key=str(n), phase=phase) for n in range(300)]]
    )
    drain(home, job, Silent())
    assert len(begun) == most


def test_a_poll_does_nothing_while_collection_is_paused(make_home, acme, monkeypatch):
    home, tried = make_home(), []

    async def handle(_run, task):
        tried.append(task.key)
        return Done()

    monkeypatch.setitem(HANDLERS, "k", handle)
    for paused, expected in ((True, []), (False, ["a"]), (False, ["a", "a"])):
        with home.ledger.write(queue.QUEUE_LOCK) as connection:
            queue.set_paused(connection, paused)
        collect_now(home, [acme], datetime(2025, 3, 12, tzinfo=UTC), Silent(), "poll", lambda _: [search("a")])
        assert tried == expected


def test_fetches_are_spread_over_hosts_before_any_host_gets_more_and_a_workers_own_finds_come_first(ledger):
    worker = workers.Worker()
    with ledger.write(queue.QUEUE_LOCK) as connection:
        for host, finder in (("x", "another"), ("a", worker.id), ("b", worker.id)):
            pages = [Task(kind="fetch", key=f"{host}{n}", phase=FETCH, lane=host, width=4) for n in range(5)]
            queue.add(connection, "s", pages, found_by=finder)
    assert claim(ledger, worker, 7) == ["a2", "a3", "a4", "b1", "b2", "b3", "b4"]
    assert claim(ledger, workers.Worker(), 5) == ["x1", "x2", "x3", "x4"]
