"""Writing files so that a reader sees the old content or the new, never a part."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from dof_core.model.errors import BadInput, DofError
from dof_resources.runtime.processes import is_abandoned, own_mark
from dof_resources.storage.places import Place


def write_whole(file: Place, content: bytes) -> None:
    if not isinstance(file, Path):
        file.write_bytes(content)  # An object is replaced in one step.
        return
    with replacing(file) as beside, beside.open("wb") as stream:
        stream.write(content)


def refuse_other_kind(file: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """A command that is given a file's name may replace only an empty file, or one that it wrote itself."""
    if file.exists() and not (file.is_file() and (not file.stat().st_size or is_of_kind(file))):
        raise BadInput(f"{file} is there already, and is no {kind}. Choose another name.")


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A name beside the file. What the block writes there takes the file's place when it ends well."""
    file.parent.mkdir(parents=True, exist_ok=True)
    beside = scratch_in(file.parent)
    try:
        yield beside
        with beside.open("rb+") as written:
            os.fsync(written.fileno())
        beside.replace(file)
    except OSError as error:
        if error.errno and error.filename in {None, str(beside)}:
            raise OSError(error.errno, error.strerror, str(file)) from None
        raise
    finally:
        _remove(beside)


def scratch_in(folder: Path) -> Path:
    """A free name, which `remove_abandoned` knows once this process has ended."""
    return folder / f".dof.{own_mark()}.{uuid4().hex[:8]}.tmp"


def remove_abandoned(folder: Path, *, deep: bool = False) -> None:
    for scratch in list((folder.rglob if deep else folder.glob)(".dof.*.tmp*")):
        if is_abandoned(scratch.name):
            _remove(scratch)


def _remove(scratch: Path) -> None:
    if scratch.is_dir():
        shutil.rmtree(scratch, ignore_errors=True)
    elif scratch.exists():
        scratch.unlink(missing_ok=True)


def damaged(table: Place) -> DofError:
    return DofError(f"{table} is damaged. `dof rebuild --week {table.stem}` makes it again from the ledger.")
