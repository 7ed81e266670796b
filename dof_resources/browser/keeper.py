"""Runs ChromeDriver, and ends it and its Chrome when standard input closes, as it does however DOF ends."""

import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import psutil


def keep(folder: str, command: list[str]) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet):
        sys.stdin.read()
        # Chrome outlives a driver that crashed, and is then known only by its profile folder.
        ours = psutil.Process().children(recursive=True) + [
            process
            for process in psutil.process_iter(["cmdline"])
            if any(part.startswith(f"--user-data-dir={folder}") for part in process.info["cmdline"] or ())
        ]
        for process in ours:
            with suppress(psutil.Error):
                process.kill()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    keep(sys.argv[1], sys.argv[2:])
