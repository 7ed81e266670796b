import os
from functools import partial

import pytest

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import DofError
from dof_core.model.subjects import Subject
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_core.signals.verdict import Case
from dof_demo.world import World
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode
from dof_resources.runtime import parallel


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_PROCESSES_SECONDS", -99)
    monkeypatch.setattr(parallel, "_SAMPLE_SECONDS", 0)


def test_little_work_starts_no_process():
    assert set(parallel.results_of([os.getpid] * 50, 50, 2)) == {os.getpid()}


def test_other_processes_give_the_same_verdicts_in_order(eager):
    judge, releases = (
        EmbeddedJudge(default_taxonomy(), encode, Embedder().embed),
        World().documents(kinds=["release"])[:20],
    )
    cases = [
        Case(Subject(id="a", name=one.company.name), one.title, one.text, one.day, official=True) for one in releases
    ]
    calls = [partial(judge.judge, [case]) for case in cases]

    verdicts = list(parallel.results_of([*calls[:2], os.getpid, *calls[2:]], len(calls) + 1, 2))
    pid = verdicts.pop(2)

    assert pid != os.getpid()
    assert verdicts == [[verdict] for verdict in judge.judge(cases)]


def test_a_process_that_dies_is_a_clear_error(eager):
    calls = [
        *[partial(sum, range(10**6))] * 3,
        partial(exec, f"import os; os.getpid() == {os.getpid()} or os._exit(1)"),
    ]
    with pytest.raises(DofError, match="helper process died"):
        list(parallel.results_of(calls, len(calls), 2))
