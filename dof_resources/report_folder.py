"""`reports/<monday>/`, replaced as a whole or not at all. What it replaces is kept as a revision."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

from dof_core.errors import DofError
from dof_resources.files import write_whole

MANIFEST = "manifest.json"
REVIEW = "review.xlsx"
_A_DATE = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]"
_OFFICE_LOCKS = (f"~${REVIEW}", f".~lock.{REVIEW}#")


def file_hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def read_manifest(folder: Path) -> dict[str, Any] | None:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return manifest


def damaged_files(folder: Path) -> list[str]:
    """The files that are missing, or not as they were written. Edits to the review sheet are no damage."""
    if not (manifest := read_manifest(folder)):
        return [MANIFEST]
    return [
        name
        for name, written in manifest["files"].items()
        if not (folder / name).is_file() or (name != REVIEW and file_hash((folder / name).read_bytes()) != written)
    ]


class ReportFolders:
    def __init__(self, root: Path) -> None:
        self.root = root

    def of(self, week: date) -> Path:
        return self.root / week.isoformat()

    def weeks(self) -> list[date]:
        return sorted(date.fromisoformat(file.parent.name) for file in self.root.glob(f"{_A_DATE}/{MANIFEST}"))

    def manifests(self) -> list[dict[str, Any]]:
        return [manifest for week in self.weeks() if (manifest := read_manifest(self.of(week)))]

    def edited_reviews(self) -> Iterator[tuple[Path, str]]:
        """Review sheets, in reports and their revisions, that someone has saved since; with each one's hash."""
        for file in sorted(self.root.rglob(REVIEW)):
            manifest, hashed = read_manifest(file.parent), file_hash(file.read_bytes())
            if manifest and manifest["files"].get(REVIEW) != hashed:
                yield file, hashed

    @contextmanager
    def staged(self, week: date, files: Mapping[str, bytes]) -> Iterator[Path]:
        folder = self.root / f".staging-{week}"
        shutil.rmtree(folder, ignore_errors=True)
        try:
            for name, content in files.items():
                write_whole(folder / name, content)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def swapped_in(self, week: date, staged: Path) -> Iterator[None]:
        """Put the staged folder in place, and the old one back if the block fails."""
        current = self.of(week)
        if read_manifest(current) == read_manifest(staged) and not damaged_files(current):
            yield
            return
        revision = self._set_aside(week) if current.exists() else None
        try:
            staged.rename(current)
            yield
        except BaseException:
            if not staged.exists():
                current.rename(staged)
            if revision:
                revision.rename(current)
            raise

    def _set_aside(self, week: date) -> Path:
        current, revisions = self.of(week), self.root / "revisions" / week.isoformat()
        again = f"Save and close it, then run `dof rebuild --week {week}`. The report is unchanged and nothing is lost."
        if lock := next((name for name in _OFFICE_LOCKS if (current / name).exists()), None):
            raise DofError(f"{current / REVIEW} is open in a spreadsheet program (if not, delete {lock}). {again}")
        revisions.mkdir(parents=True, exist_ok=True)
        numbers = [int(folder.name) for folder in revisions.iterdir() if folder.name.isdigit()]
        try:
            return current.rename(revisions / str(max(numbers, default=0) + 1))
        except PermissionError:
            raise DofError(f"A file in {current} is open in another program, or read-only. {again}") from None
