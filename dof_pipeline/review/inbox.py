"""The drop folder for review sheets. Each is moved to `imported` or, with the reason beside it, to `refused`."""

import time
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

from dof_core.model.errors import BadInput
from dof_pipeline.review.decisions import import_review
from dof_resources.home import Home

SETTLED_SECONDS = 5


def import_dropped(home: Home, warn: Callable[[str], None]) -> list[date]:
    """Returns the weeks to rebuild, in order."""
    home.review_inbox.mkdir(parents=True, exist_ok=True)
    weeks: set[date] = set()
    for file in sorted(filter(_is_ready, home.review_inbox.iterdir()), key=lambda file: file.stat().st_mtime):
        try:
            stored = import_review(home, file)
            weeks.update(stored.weeks)
            moved = _move(file, "imported")
            if notices := "\n".join(stored.notices):
                warn(notices)
                moved.with_suffix(".txt").write_text(f"{notices}\n", encoding="utf-8")
        except BadInput as error:
            warn(str(error))
            _move(file, "refused").with_suffix(".txt").write_text(f"{error}\n", encoding="utf-8")
    return sorted(weeks)


def _is_ready(file: Path) -> bool:
    """A sheet that is neither a program's lock file nor still being copied."""
    is_sheet = file.is_file() and file.suffix.lower() in {".xlsx", ".csv"} and not file.name.startswith(("~$", "."))
    return is_sheet and abs(time.time() - file.stat().st_mtime) > SETTLED_SECONDS


def _move(file: Path, folder: str) -> Path:
    (file.parent / folder).mkdir(exist_ok=True)
    return file.rename(file.parent / folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{file.name}")
