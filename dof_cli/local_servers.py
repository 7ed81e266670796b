"""PostgreSQL, Redis and workers of DOF's own on loopback, for a cluster on one machine."""

import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from dof_core.model.errors import DofError
from dof_core.model.urls import LOOPBACK
from dof_resources.cluster.presence import count_workers
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.processes import is_root

START_SECONDS = 180
STOP_SECONDS = 30
_DEBIAN_POSTGRESQL = Path("/usr/lib/postgresql")
_NOBODY = 65534


def find_program(name: str) -> str | None:
    """Debian keeps PostgreSQL's server off the PATH."""
    return shutil.which(name) or max(map(str, _DEBIAN_POSTGRESQL.glob(f"*/bin/{name}")), default=None)


@contextmanager
def postgresql(folder: Path, *options: str) -> Iterator[str]:
    """Gives the URL of a database that is kept in the folder."""
    initdb, postgres, is_ready = map(_program, ("initdb", "postgres", "pg_isready"))
    own, password, port = folder / "postgresql", _password(folder), free_port()
    data, log = own / "data", folder / "postgresql.log"
    own.mkdir(mode=0o700, exist_ok=True)
    # PostgreSQL refuses to run as root.
    account: dict[str, Any] = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if is_root() else {}
    if not (data / "PG_VERSION").exists():
        if is_root():
            shutil.chown(own, account["user"])
        (given := own / "password").write_text(password, encoding="ascii")
        command = [initdb, "-D", str(data), "-U", "dof", "-A", "scram-sha-256", f"--pwfile={given}", "-E", "UTF8"]
        made = subprocess.run([*command, "--no-locale", "--no-sync"], capture_output=True, text=True, **account)
        if made.returncode:
            advice = f" PostgreSQL runs as `nobody`, who must be able to enter {folder}." if is_root() else ""
            raise DofError(f"No database could be made: {made.stderr.strip()}{advice}")
    settings = (f"listen_addresses={LOOPBACK}", f"port={port}", "unix_socket_directories=", *options)
    command = [postgres, "-D", str(data), *(word for setting in settings for word in ("-c", setting))]
    with running(command, log, signal.SIGINT, **account) as server:
        ask = [is_ready, "--quiet", "--host", LOOPBACK, "--port", str(port)]
        _wait_until(lambda: subprocess.run(ask).returncode == 0, {log: server})
        yield f"postgresql+psycopg2://dof:{password}@{LOOPBACK}:{port}/postgres"


@contextmanager
def redis(folder: Path) -> Iterator[str]:
    """Gives the URL of a broker that keeps nothing."""
    program, password, port = _program("redis-server"), _password(folder), free_port()
    settings, log = folder / "redis.conf", folder / "redis.log"
    write_private(settings, f'bind {LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\n')

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    with running([program, str(settings)], log, cwd=folder) as server:
        _wait_until(is_listening, {log: server})
        yield f"redis://:{password}@{LOOPBACK}:{port}/0"


@contextmanager
def start_workers(ledger: Ledger, home_path: Path, count: int, logs: Path) -> Iterator[list["subprocess.Popen[bytes]"]]:
    """For the servers that the environment names. They are ready when the block begins."""
    command = [sys.executable, "-m", "dof_cli", "worker", "--home", str(home_path)]
    expected = count_workers(ledger) + count
    files = [logs / f"worker-{number}.log" for number in range(1, count + 1)]
    with ExitStack() as stack:
        workers = [stack.enter_context(running(command, file, signal.SIGINT)) for file in files]
        _wait_until(lambda: count_workers(ledger) >= expected, dict(zip(files, workers, strict=True)))
        yield workers


@contextmanager
def running(
    command: Sequence[str], log: Path, stop: int = signal.SIGTERM, **options: Any
) -> Iterator["subprocess.Popen[bytes]"]:
    """In a session of its own, so that Ctrl+C reaches only this process, which stops things in the right order."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(STOP_SECONDS)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            process.kill()
            process.wait()


def write_private(file: Path, text: str) -> None:
    file.touch(0o600)
    file.write_text(text, encoding="utf-8")


def _program(name: str) -> str:
    if program := find_program(name):
        return program
    raise DofError(f"{name} is not installed. On Debian: apt-get install postgresql redis-server")


def _password(folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    if not (file := folder / "password").exists():
        write_private(file, secrets.token_hex(16))
    return file.read_text("utf-8")


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def _wait_until(is_ready: Callable[[], bool], processes: dict[Path, "subprocess.Popen[bytes]"]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not is_ready():
        for log, process in processes.items():
            if process.poll() is not None or time.monotonic() > deadline:
                raise DofError(f"The cluster did not start. {log} ends: {log.read_text('utf-8', 'replace')[-600:]}")
        time.sleep(0.05)
