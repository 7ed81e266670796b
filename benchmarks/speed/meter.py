"""What a command costs, with every process that it starts."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

SAMPLE_SECONDS = 0.5
TIME_LIMIT_SECONDS = 7200


@dataclass(frozen=True)
class ProcessCost:
    wall: float
    cpu: float
    chrome_cpu: float
    megabytes: float
    """The peak of all its processes together. Pages that they share count once, where the system can tell."""
    others: float
    """The cores that the rest of the machine kept busy meanwhile, the fictional web included."""
    output: str

    def __str__(self) -> str:
        chrome = f" ({self.chrome_cpu:.0f} in Chrome)" if self.chrome_cpu else ""
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        return f"{self.wall:.2f} s, CPU {self.cpu:.1f} s{chrome}{memory}, other load {self.others:.2f}"


class _Sampler(threading.Thread):
    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self.stopped = threading.Event()
        self.seconds: dict[psutil.Process, float] = {}
        self.browsers: set[psutil.Process] = set()
        self.peak = 0
        self._root = psutil.Process(pid)

    def run(self) -> None:
        while not self.stopped.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                self.peak = max(self.peak, sum(map(self._sample, [self._root, *self._root.children(recursive=True)])))

    def _sample(self, process: psutil.Process) -> int:
        with suppress(psutil.Error):
            self.seconds[process] = sum(process.cpu_times()[:2])
            if "chrom" in process.name().lower():
                self.browsers.add(process)
            return process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
        return 0


def measure(arguments: Sequence[object], environment: Mapping[str, str]) -> ProcessCost:
    """Run Python with these arguments. Its failure ends the benchmark."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        started, busy, reaped = time.monotonic(), _busy_seconds(), _reaped_seconds()
        process = subprocess.Popen(command, env={**os.environ, **environment}, stdout=log, stderr=log)
        sampler, limit = _Sampler(process.pid), threading.Timer(TIME_LIMIT_SECONDS, process.kill)
        sampler.start()
        limit.start()
        try:
            process.wait()
        finally:
            limit.cancel()
            process.kill()
            sampler.stopped.set()
        wall = time.monotonic() - started
        sampler.join()
        log.seek(0)
        output = log.read()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{output[-3000:]}")
    # The system's count misses processes that nobody waited for, and the samples miss each one's last moments.
    cpu = max(_reaped_seconds() - reaped, sum(sampler.seconds.values()))
    chrome = sum(sampler.seconds[browser] for browser in sampler.browsers)
    return ProcessCost(wall, cpu, chrome, sampler.peak / 1e6, max(0, _busy_seconds() - busy - cpu) / wall, output)


def _reaped_seconds() -> float:
    return sum(os.times()[2:4])


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system + getattr(times, "nice", 0) + getattr(times, "softirq", 0)
