"""The ledger's format, known without importing SQLAlchemy or Alembic, which would slow every command."""

import sqlite3
from contextlib import closing
from pathlib import Path

from dof_core.model.errors import NewerHome

MIGRATIONS = Path(__file__).with_name("migrations")
STORED_FORMAT = "SELECT version_num FROM alembic_version"


def is_current(stored: str | None, ledger: str) -> bool:
    """Refuses a format that this DOF does not know."""
    known = sorted(file.name.split("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
    if stored and stored not in known:
        raise NewerHome(f"The ledger {ledger}", stored, known[-1])
    return stored == known[-1]


def format_of(file: Path) -> str | None:
    """Nothing where the file is absent or unreadable: whoever opens it for work says why."""
    try:
        if file.is_file():
            with closing(sqlite3.connect(file)) as database:
                return next((str(stored) for (stored,) in database.execute(STORED_FORMAT)), None)
    except sqlite3.Error:
        pass
    return None
