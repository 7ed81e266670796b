import os

import pytest

from dof_core.collect.tasks import BUG, Done, Task
from dof_core.model.errors import BadInput
from dof_pipeline.collect.engine import run as engine
from dof_pipeline.collect.jobs import weekly_job
from dof_resources.ledger.collection import queue
from dof_resources.ledger.collection.news import read_notes, save_notes

KEYS = [str(number) for number in range(200)]


def read(key):
    if key == "poison":
        os._exit(1)
    return os.getpid()


async def handle(run, task):
    if task.key == "refusal":
        raise BadInput("The list is wrong.")
    if task.key == "bug":
        raise ValueError("odd page")
    run.progress.say("At work.")
    await run.ledger.write_batched(save_notes, (task.key, await run.compute(read, task.key)))
    return Done()


class Listener:
    def __init__(self):
        self.said, self.counts = [], []

    def update(self, _activity, done, total):
        self.counts.append((done, total))

    def say(self, message):
        self.said.append(message)


@pytest.fixture
def drain(make_home, week, acme):
    def run(*more):
        home, listener = make_home(readers=2), Listener()
        job = weekly_job(home, week, [acme])
        engine.plan_tasks(job, [lambda _: [Task(kind="k", key=key) for key in (*more, *KEYS)]])
        engine.drain_tasks(job, {"k": handle}, listener)
        with home.ledger.read() as connection:
            return read_notes(connection, KEYS), queue.reasons_starting(connection, week.key, BUG), listener

    return run


def test_a_long_queue_is_worked_off_by_other_processes_that_report_as_one(drain, caplog):
    readers, bugs, listener = drain("bug")
    assert readers.keys() == set(KEYS) and os.getpid() not in readers.values()
    assert (listener.said, listener.counts[-1]) == (["At work."], (201, 201))
    assert len(bugs) == 1 and "odd page" in caplog.text


def test_a_page_that_kills_its_process_fails_alone(drain):
    readers, bugs, listener = drain("poison")
    assert readers.keys() == set(KEYS) and len(bugs) == 1
    assert any("process died" in message for message in listener.said)


def test_a_shards_error_reaches_the_user_in_its_own_words(drain):
    with pytest.raises(BadInput, match=r"^The list is wrong\.$"):
        drain("refusal")
