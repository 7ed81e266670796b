"""Telling what a dead process left behind from what a live one is using."""

import os
import re
import socket

import psutil

from dof_core.model.hashing import digest

_MARK = re.compile(r"\b([0-9a-f]{8})-(\d+)-(\d+)\b")


def is_running(pid: int, started: float) -> bool:
    """A process that began after `started` has only been given the number again."""
    try:
        process = psutil.Process(pid)
        return process.create_time() < started + 2 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def own_mark() -> str:
    """This process's signature, for the names of its files and claims."""
    return f"{_machine()}-{os.getpid()}-{psutil.Process().create_time():.0f}"


def is_abandoned(name: str) -> bool:
    """Whether the name holds the mark of a process that ran on this machine and has ended."""
    mark = _MARK.search(name)
    return bool(mark and mark[1] == _machine() and not is_running(int(mark[2]), int(mark[3])))


def is_local(mark: str) -> bool:
    return mark.startswith(f"{_machine()}-")


def _machine() -> str:
    return digest(socket.gethostname(), size=4)
