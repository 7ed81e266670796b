"""Settings of the interpreter that suit DOF's work. Every process that it starts applies them first."""

import gc
import os
import sys
from contextlib import suppress

_YOUNG_OBJECTS = 100_000
_OPEN_FILES = 8192
_ENVIRONMENT = {
    # Its matrices are small, and idle threads of the linear-algebra library spin.
    "OPENBLAS_NUM_THREADS": "1",
    # For child processes: glibc would give each page's memory back to the system, and fault it in again.
    "MALLOC_TRIM_THRESHOLD_": "32000000",
    "MALLOC_MMAP_THRESHOLD_": "8000000",
}


def tune_process() -> None:
    # A week makes millions of rows and few cycles, so the collector's usual pace only walks them again and again.
    gc.set_threshold(_YOUNG_OBJECTS, 5, 10)
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    if sys.platform != "win32":
        import resource

        # Each request in flight holds a socket, and macOS starts a process with room for 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(_OPEN_FILES, hard) if hard > 0 else _OPEN_FILES, hard))
