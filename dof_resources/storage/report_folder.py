"""`reports/<monday>/`, replaced as a whole or not at all. What it replaces is kept as a revision."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

from dof_core.model.errors import DofError, NewerHome
from dof_core.render.manifest import FORMAT
from dof_resources.storage.files import write_whole
from dof_resources.storage.places import Place

MANIFEST = "manifest.json"
REVIEW = "review.xlsx"
A_DATE = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]"
_SWAP = ".swapping-"
"""Marks a week whose folder is being replaced, and holds the number of the revision that the old one becomes."""
_OFFICE_LOCKS = (f"~${REVIEW}", f".~lock.{REVIEW}#")


def file_hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def files_in(folder: Place) -> list[str]:
    """The paths of a report's files within its folder."""
    nested = [f"{file.parent.name}/{file.name}" for file in folder.glob("*/*")]
    return sorted([*(file.name for file in folder.glob("*") if file.is_file()), *nested])


def read_manifest(folder: Place) -> dict[str, Any] | None:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        is_newer = manifest["format"] > FORMAT
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return None
    if is_newer:
        raise NewerHome(f"The report in {folder}", manifest["format"], FORMAT)
    return manifest


def damaged_files(folder: Place) -> list[str]:
    """The files that are missing, or not as they were written. Edits to the review sheet are no damage."""
    if not (manifest := read_manifest(folder)):
        return [MANIFEST]
    return [
        name
        for name, written in manifest["files"].items()
        if not (folder / name).is_file() or (name != REVIEW and file_hash((folder / name).read_bytes()) != written)
    ]


def is_same_report(current: Place, staged: Path) -> bool:
    return read_manifest(current) == read_manifest(staged) and not damaged_files(current)


class Reports(ABC):
    root: Place

    @abstractmethod
    def current(self) -> Mapping[date, Place]:
        """Each reported week's folder, oldest first."""

    @abstractmethod
    def of(self, week: date) -> Place: ...

    @abstractmethod
    def staged(self, week: date, files: Mapping[str, bytes]) -> AbstractContextManager[Path]:
        """The files in a folder that no reader sees."""

    @abstractmethod
    def swapped_in(self, week: date, staged: Path) -> AbstractContextManager[None]:
        """Put the staged folder in place, and the old one back if the block fails."""

    @abstractmethod
    def edited_reviews(self) -> Iterable[tuple[Path, str]]:
        """Review sheets, in reports and their revisions, that someone has saved since; with each one's hash."""

    def weeks(self) -> list[date]:
        return list(self.current())

    def manifests(self) -> list[dict[str, Any]]:
        return [manifest for folder in self.current().values() if (manifest := read_manifest(folder))]


class ReportFolders(Reports):
    root: Path

    def __init__(self, root: Path) -> None:
        self.root = root

    def current(self) -> dict[date, Path]:
        folders = sorted(file.parent for file in self.root.glob(f"{A_DATE}/{MANIFEST}"))
        return {date.fromisoformat(folder.name): folder for folder in folders}

    def of(self, week: date) -> Path:
        return self.root / week.isoformat()

    def edited_reviews(self) -> Iterator[tuple[Path, str]]:
        for file in sorted(self.root.rglob(REVIEW)):
            manifest, hashed = read_manifest(file.parent), file_hash(file.read_bytes())
            if manifest and manifest["files"].get(REVIEW) != hashed:
                yield file, hashed

    @contextmanager
    def staged(self, week: date, files: Mapping[str, bytes]) -> Iterator[Path]:
        folder = self.root / f".staging-{week}"
        self.undo_swaps()
        for left_over in self.root.glob(".staging-*"):
            shutil.rmtree(left_over, ignore_errors=True)
        try:
            for name, content in files.items():
                write_whole(folder / name, content)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def swapped_in(self, week: date, staged: Path) -> Iterator[None]:
        current = self.of(week)
        if is_same_report(current, staged):
            yield
            return
        revision = self._next_revision(week) if current.exists() else None
        write_whole(note := self.root / f"{_SWAP}{week}", revision.name.encode() if revision else b"")
        try:
            if revision:
                self._set_aside(week, revision)
            staged.rename(current)
            yield
        except BaseException:
            if not staged.exists():
                current.rename(staged)
            self._undo(week)
            raise
        note.unlink()

    def unfinished_swaps(self) -> list[date]:
        return [date.fromisoformat(note.name.removeprefix(_SWAP)) for note in self.root.glob(f"{_SWAP}{A_DATE}")]

    def undo_swaps(self) -> list[date]:
        """For the holder of the publishing lock: put back the reports that killed runs were replacing."""
        weeks = self.unfinished_swaps()
        for week in weeks:
            self._undo(week)
        return weeks

    def _undo(self, week: date) -> None:
        note, current = self.root / f"{_SWAP}{week}", self.of(week)
        number = note.read_text("ascii")
        earlier = self._revisions(week) / number if number else None
        if not earlier or earlier.exists():
            if current.exists():  # The ledger may know nothing of it, but an analyst may have worked in it.
                self._set_aside(week, self._next_revision(week))
            if earlier:
                earlier.rename(current)
        note.unlink()

    def _revisions(self, week: date) -> Path:
        return self.root / "revisions" / week.isoformat()

    def _next_revision(self, week: date) -> Path:
        numbers = [int(folder.name) for folder in self._revisions(week).glob("*") if folder.name.isdigit()]
        return self._revisions(week) / str(max(numbers, default=0) + 1)

    def _set_aside(self, week: date, revision: Path) -> None:
        current = self.of(week)
        again = f"Save and close it, then run `dof rebuild --week {week}`. The report is unchanged and nothing is lost."
        if lock := next((name for name in _OFFICE_LOCKS if (current / name).exists()), None):
            raise DofError(f"{current / REVIEW} is open in a spreadsheet program (if not, delete {lock}). {again}")
        revision.parent.mkdir(parents=True, exist_ok=True)
        try:
            current.rename(revision)
        except PermissionError:
            raise DofError(f"A file in {current} is open in another program, or read-only. {again}") from None
