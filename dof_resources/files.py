"""Writing files so that a reader sees the old content or the new, never a part."""

import os
from pathlib import Path
from uuid import uuid4

from dof_core.errors import DofError


def write_whole(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    beside = file.with_name(f".{file.name}.{uuid4().hex}.tmp")
    try:
        with beside.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        beside.replace(file)
    finally:
        beside.unlink(missing_ok=True)


def damaged(table: Path) -> DofError:
    return DofError(f"{table} is damaged. `dof rebuild --week {table.stem}` makes it again from the ledger.")
