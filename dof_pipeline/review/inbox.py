"""The drop folder for review sheets. Each is moved to `imported` or, with the reason beside it, to `refused`."""

import time
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from logging import Logger
from pathlib import Path
from uuid import uuid4

from sqlalchemy.exc import SQLAlchemyError

from dof_core.language.display import counted
from dof_core.model.errors import BadInput, DofError
from dof_pipeline.review.decisions import import_review
from dof_resources.home import Home
from dof_resources.runtime.faults import other_fault

SETTLED_SECONDS = 5


class OwedRebuilds:
    """The weeks whose reports lag behind their decisions. Each debt is an empty file, kept until a rebuild succeeds."""

    def __init__(self, inbox: Path) -> None:
        self._folder = inbox / ".rebuilds"

    def add(self, mondays: Iterable[date]) -> None:
        """A debt is new each time, so a rebuild that began before it does not settle it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        for monday in mondays:
            (self._folder / f"{monday} {time.time_ns():020}-{uuid4().hex[:4]}").touch()

    def debts(self) -> dict[date, str]:
        """The name of each week's latest debt, the earliest week first."""
        return {date.fromisoformat(file.name[:10]): file.name for file in sorted(self._folder.glob("????-??-?? *"))}

    def settle(self, monday: date, debt: str, reported: Sequence[date]) -> None:
        """A report shows the weeks before it, so the next one is owed again if it was rebuilt out of turn."""
        self.add(week for week in [week for week in reported if week > monday][:1] if week not in self.debts())
        for file in sorted(self._folder.glob(f"{monday} *")):
            if file.name <= debt:
                file.unlink()


def waiting_sheets(inbox: Path) -> list[Path]:
    """In the order in which they were saved."""
    inbox.mkdir(parents=True, exist_ok=True)
    return sorted(filter(_is_ready, inbox.iterdir()), key=lambda file: file.stat().st_mtime)


def import_dropped(home: Home, log: Logger) -> list[str]:
    """Returns what went wrong. A fault of the home or the machine leaves the rest, in order, for another try."""
    _ = home.settings, home.taxonomy, home.playbook, home.ledger  # A fault in these is no reason to refuse a sheet.
    refusals = []
    for file in waiting_sheets(home.review_inbox):
        try:
            stored = import_review(home, file)
        except BadInput as error:
            refusals.append(_refuse(file, str(error)))
        except (DofError, OSError, SQLAlchemyError) as error:
            return [
                *refusals,
                f"{file.name} stays in {file.parent.name} for another try. {other_fault(str(error)) or error}",
            ]
        except Exception as error:
            log.exception("Importing %s met a bug in DOF.", file.name)
            refusals.append(_refuse(file, f"A bug in DOF kept it from being read: {error!r}"))
        else:
            # Owed before the sheet moves: if this is cut short, the sheet is still there and names its weeks again.
            OwedRebuilds(home.review_inbox).add(stored.weeks)
            moved = _move(file, "imported")
            log.info("%s: %s, %s new or changed.", file.name, counted(stored.decisions, "decision"), stored.changed)
            if notices := "\n".join(stored.notices):
                log.warning("%s", notices)
                moved.with_suffix(".txt").write_text(f"{notices}\n", encoding="utf-8")
    return refusals


def _refuse(file: Path, reason: str) -> str:
    _move(file, "refused").with_suffix(".txt").write_text(f"{reason}\n", encoding="utf-8")
    return f"{file.name} was refused, and moved to {file.parent.name}/refused. {reason}"


def _is_ready(file: Path) -> bool:
    """A sheet that is neither a program's lock file nor still being copied."""
    is_sheet = file.is_file() and file.suffix.lower() in {".xlsx", ".csv"} and not file.name.startswith(("~$", "."))
    return is_sheet and abs(time.time() - file.stat().st_mtime) > SETTLED_SECONDS


def _move(file: Path, folder: str) -> Path:
    (file.parent / folder).mkdir(exist_ok=True)
    return file.rename(file.parent / folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{file.name}")
