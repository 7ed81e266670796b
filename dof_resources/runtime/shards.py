"""The same work in several processes at once, reported as if by one.

Not on the pool of `parallel.py`, which can neither stop a call under way nor hear from it before it ends.
"""

import logging
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection, wait
from typing import Any

from dof_core.model.errors import BadInput, DofError
from dof_resources.runtime.parallel import SPAWN, follow_parent
from dof_resources.runtime.progress import Progress

CLEAN_UP_SECONDS = 10


class ShardDied(Exception):
    """A process ended without a word: it crashed, or was killed."""


def run_shards(work: Callable[[Progress], None], count: int, progress: Progress) -> None:
    """Each shard counts what it has done, out of that and all that is left. The first error stops them all."""
    # Pickled here, so that a shard's imports wait until it is tuned and deaf to Ctrl+C.
    pickled, pipes, processes = pickle.dumps(work), list[Any](), []
    try:
        for _ in range(count):
            near, far = SPAWN.Pipe(duplex=False)
            process = SPAWN.Process(target=_shard, args=(pickled, far))
            process.start()
            far.close()
            pipes.append(near)
            processes.append(process)
        _listen(list(pipes), progress)
    finally:
        for process in processes:
            process.terminate()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join(CLEAN_UP_SECONDS)
            process.kill()
            pipe.close()


def _listen(pipes: list[Any], progress: Progress) -> None:
    done, said = dict[Any, int](), set[str]()
    while pipes:
        for pipe in list[Any](wait(pipes, timeout=0.2)):
            try:
                message = pipe.recv()
            except (EOFError, OSError):
                raise ShardDied from None
            match message:
                case None:
                    pipes.remove(pipe)
                case (activity, ended, total):
                    done[pipe] = ended
                    progress.update(activity, sum(done.values()), sum(done.values()) + total - ended)
                case str() if message not in said:
                    said.add(message)
                    progress.say(message)
                case logging.LogRecord():
                    logging.getLogger(message.name).handle(message)
                case Exception():
                    raise message


class _Reporter:
    """A shard's progress and log, sent to its parent."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def put_nowait(self, message: object) -> None:
        with self._lock, suppress(OSError):
            self._pipe.send(message)

    def update(self, activity: str, done: int, total: int) -> None:
        self.put_nowait((activity, done, total))

    def say(self, message: str) -> None:
        self.put_nowait(message)


def _shard(pickled_work: bytes, pipe: Connection) -> None:
    follow_parent()
    reporter = _Reporter(pipe)
    logging.getLogger().addHandler(QueueHandler(reporter))  # type: ignore[arg-type]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    outcome: Exception | None = None
    try:
        pickle.loads(pickled_work)(reporter)
    except DofError as error:
        outcome = (BadInput if isinstance(error, BadInput) else DofError)(str(error))
    except Exception:
        outcome = RuntimeError(f"A shard failed:\n{traceback.format_exc()}")
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    reporter.put_nowait(outcome)
