"""Reports in object storage, where nothing can be renamed.

Each edition of a week has a folder of its own, `reports/<monday>.<number>/`, and counts from the moment that its
manifest is there, which is written last. The editions before it are the week's revisions.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from dof_resources.storage.places import Place
from dof_resources.storage.report_folder import A_DATE, MANIFEST, Reports, files_in, is_same_report


class ReportObjects(Reports):
    def __init__(self, root: Place) -> None:
        self.root = root

    def current(self) -> dict[date, Place]:
        return {week: self._edition(week, number) for week, number in self._editions(A_DATE)}

    def of(self, week: date) -> Place:
        return self._edition(week, self._latest(week))

    def edited_reviews(self) -> tuple[()]:
        """None: a sheet is edited in a downloaded copy."""
        return ()

    @contextmanager
    def staged(self, week: date, files: Mapping[str, bytes]) -> Iterator[Path]:
        with TemporaryDirectory() as folder:
            for name, content in files.items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_bytes(content)
            yield Path(folder)

    @contextmanager
    def swapped_in(self, week: date, staged: Path) -> Iterator[None]:
        if is_same_report(self.of(week), staged):
            yield
            return
        edition = self._edition(week, self._latest(week) + 1)
        _remove(edition)  # What a run that was killed here has left.
        try:
            for name in sorted(files_in(staged), key=lambda name: name == MANIFEST):
                (edition / name).write_bytes((staged / name).read_bytes())
            yield
        except BaseException:
            _remove(edition)
            raise

    def _editions(self, weeks: str) -> list[tuple[date, int]]:
        names = (file.parent.name.partition(".") for file in self.root.glob(f"{weeks}.*/{MANIFEST}"))
        return sorted((date.fromisoformat(week), int(number)) for week, _, number in names if number.isdecimal())

    def _latest(self, week: date) -> int:
        return dict(self._editions(week.isoformat())).get(week, 0)

    def _edition(self, week: date, number: int) -> Place:
        return self.root / f"{week}.{number}"


def _remove(edition: Place) -> None:
    for name in [MANIFEST, *files_in(edition)]:
        (edition / name).unlink(missing_ok=True)
