"""Faults of the machine, put in words. Dagster hands on only an error's text, so they are known by that."""

import errno
import re

from dof_core.model.errors import DofError

_KEPT = "Finished work is kept."
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FORBIDDEN = (errno.EROFS, errno.EACCES, errno.EPERM)
_SERVER_LOST = re.compile(r"psycopg2\.(?:OperationalError|errors\.(?:AdminShutdown|DiskFull))\W+(.*[^.\s])")
_PATH = re.compile(r"\[(?:Errno|WinError) \d+\] [^:\n]*: ['\"](.+?)['\"](?: ->|$)", re.MULTILINE)


def ledger_fault(error: str, file: str) -> DofError | None:
    advice = "Keep the home as it is, and bring back your latest backup with `dof restore FILE --home NEW`."
    fault = _machine_fault(error, f"The ledger {file}", advice)
    return DofError(fault) if fault else None


def other_fault(error: str) -> str | None:
    """An SQLite ledger words its own faults, so any other SQLite file is Dagster's."""
    if lost := _SERVER_LOST.search(error):
        return f"The database of DOF_LEDGER_URL failed: {lost[1]}. {_KEPT} When it is back, run the same command."
    advice = "Delete that folder and run the same command: only the list of past runs goes with it."
    return _machine_fault(error, "The run history in the home's `dagster` folder", advice)


def _machine_fault(error: str, store: str, if_damaged: str) -> str | None:
    """`store` names the database that an SQLite error comes from, and `if_damaged` says how to replace it."""
    place = named[1] if (named := _PATH.search(error)) else ""
    if _has_code(error, _FULL) or "database or disk is full" in error or "No space left on device" in error:
        at = f" at {place}" if place else ""
        return f"The disk is full{at}. {_KEPT} Free some space, then run the same command."
    if _has_code(error, _FORBIDDEN) or "[WinError 5]" in error or "readonly database" in error:
        return (
            f"{place or store} is read-only, in use, or another user's. {_KEPT} "
            "Give this user the right to write there, then run the same command."
        )
    if "unable to open database file" in error or "disk I/O error" in error:
        return (
            f"{store} cannot be opened or written: its disk is full, read-only or failing. {_KEPT} "
            "Check the free space and this user's right to write there, then run the same command."
        )
    if "database is locked" in error:
        return f"{store} is locked by another program. {_KEPT} Close that program, then run the same command."
    if any(sign in error for sign in ("disk image is malformed", "file is not a database", "malformed database")):
        return f"{store} is damaged. {if_damaged}"
    return None


def _has_code(error: str, codes: tuple[int, ...]) -> bool:
    return any(f"[Errno {code}]" in error for code in codes)
