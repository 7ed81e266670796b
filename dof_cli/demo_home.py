"""The demo's home, whose sources exist only while its fictional web is served."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dof_core.model.errors import BadInput
from dof_demo.server import FictionalWeb, serve
from dof_demo.world import World
from dof_resources.runtime.keys import Keys

_MARK = "demo.txt"


def is_demo(folder: Path) -> bool:
    return (folder / _MARK).exists()


def emptied(folder: Path) -> Path:
    """The demo starts afresh, and only ever deletes its own files."""
    if is_demo(folder):
        shutil.rmtree(folder)
    elif folder.exists() and any(folder.iterdir()):
        raise BadInput(f"{folder} holds files that are not the demo's. Pass an empty folder with --home.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text("`dof demo` made this folder, and empties it each time it runs.\n", encoding="utf-8")
    return folder


@contextmanager
def fictional_web(world: World) -> Iterator[FictionalWeb]:
    """Takes every request of this process and its children."""
    Keys.forget()  # Fictional news must never spend a real key, or reach a real ledger or channel.
    with serve(world) as web:
        os.environ.update(web.environment)
        yield web
