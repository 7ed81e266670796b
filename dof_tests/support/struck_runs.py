"""`dof` in a process of its own, which gets a signal at a chosen point of its progress.

A run's stages are Dagster's assets, with `start` before them and `end` after. Its steps are its SQL statements,
commits, renames, connections and new processes. A point is a step of a stage, so the machine's load does not move it.
"""

import json
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from dof_tests.support.command_fixtures import Ran

PATIENCE_SECONDS = 600
_LOADED_ONCE = [
    "dof_assets.launch",
    "dof_cli.main",
    "dof_resources.llm.providers.anthropic",
    "alembic.command",
    "onnxruntime",
    "openpyxl",
    "pptx",
    "xlsxwriter",
    "httpx",
]
_STEPS = {"os.rename", "sqlite3.connect", "socket.connect", "subprocess.Popen"}


@dataclass(frozen=True)
class Point:
    stage: str
    step: int
    signal: int
    kind: str = ""
    """Count only the steps whose description holds this."""


def run_struck(words, scratch: Path, point: Point | None = None) -> tuple[Ran, dict[str, int]]:
    """Also gives each stage's count of steps, where the run lives to tell. `scratch/tmp` is its temporary folder."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LOADED_ONCE)
    (scratch / "tmp").mkdir(parents=True, exist_ok=True)
    (scratch / "steps.json").write_text("{}")
    variables = os.environ | {"TMPDIR": str(scratch / "tmp")}
    process = context.Process(target=_run, args=(list(map(str, words)), variables, scratch, point))
    process.start()
    process.join(PATIENCE_SECONDS)
    is_stuck = process.is_alive()
    process.kill()
    process.join()
    ran = Ran(process.exitcode, *((scratch / name).read_text("utf-8") for name in ("out", "err")))
    assert not is_stuck, ran.err
    return ran, json.loads((scratch / "steps.json").read_text())


class _Progress:
    def __init__(self, point):
        self.stage, self.steps, self._point, self._lock = "start", Counter(), point, threading.RLock()

    def step(self, description=""):
        with self._lock:
            if not self._point or self._point.kind in description:
                self.steps[self.stage] += 1
            if self._point and self._point.stage == self.stage and self.steps[self.stage] >= self._point.step:
                self._strike()

    def enter(self, stage):
        """Polling makes the counts vary a little, so a point that its stage did not reach is the stage's end."""
        with self._lock:
            if self._point and not self._point.kind and self._point.stage == self.stage != stage:
                self._strike()
            self.stage = stage

    def _strike(self):
        number, self._point = self._point.signal, None
        # A terminal sends Ctrl+C to the whole group; a kill reaches one process alone.
        (os.kill if number == signal.SIGKILL else os.killpg)(os.getpid(), number)


def _run(words, variables, scratch, point):
    import dagster as dg
    from sqlalchemy import Engine, event

    from dof_assets.definitions import defs
    from dof_cli.main import main
    from dof_resources.ledger.collection import workers
    from dof_resources.llm import calls

    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Tests started in the background ignore it.
    os.environ.clear()
    os.environ.update(variables)
    tempfile.tempdir = None
    for name, stream in (("out", sys.stdout), ("err", sys.stderr)):
        os.dup2(os.open(scratch / name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), stream.fileno())
    # Whoever waited for a dead process's lease would now wait for ever.
    workers.LEASE_SECONDS, calls.LEASE = 86_400, timedelta(days=1)

    progress, store_event = _Progress(point), dg.DagsterInstance.handle_new_event
    assets = [key.to_user_string() for key in defs.resolve_all_asset_keys()]

    def following(instance, entry, **options):
        if entry.dagster_event_type == dg.DagsterEventType.STEP_START:
            progress.enter(next((name for name in assets if entry.step_key.startswith(name)), progress.stage))
        elif entry.dagster_event_type == dg.DagsterEventType.RUN_SUCCESS:
            progress.enter("end")
        store_event(instance, entry, **options)

    dg.DagsterInstance.handle_new_event = following
    event.listen(Engine, "commit", lambda _: progress.step())
    event.listen(Engine, "after_cursor_execute", lambda _, __, statement, *rest: progress.step(statement))
    sys.addaudithook(lambda name, args: name in _STEPS and progress.step(f"{name} {args[1:2]}"))
    sys.argv = ["dof", *words]
    try:
        main()
    finally:
        progress.enter("over")
        (scratch / "steps.json").write_text(json.dumps(progress.steps))
