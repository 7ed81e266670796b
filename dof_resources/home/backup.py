"""A whole home as one zip file, and back."""

import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from dof_core.model.errors import BadInput, DofError, NewerHome
from dof_resources.home.folder import Home
from dof_resources.home.recovery import make_ready
from dof_resources.runtime.faults import ledger_fault
from dof_resources.runtime.progress import Progress
from dof_resources.storage.files import refuse_other_kind, remove_abandoned, replacing, scratch_in

MARK = b"A DOF home. `dof restore` unpacks it."
_LEFT_OUT = {"locks", "vectors", "cluster", "demo"}
_PASSING = re.compile(r"\.dof\..*|\.staging-.*|~\$.*|\.~lock\..*|.*\.(?:sqlite|db)(?:-wal|-shm|-journal|\.lock)")
_ON_POSTGRESQL = (
    "This home's ledger is in PostgreSQL, which has its own tools. Copy the home's folder, and then run "
    "`pg_dump --format=custom` on the database of DOF_LEDGER_URL; `pg_restore` brings it back. Nothing was written."
)


def write_backup(home: Home, file: Path, progress: Progress) -> int:
    """Returns the count of files. An earlier backup is replaced only by a whole one."""
    if home.keys.dof_ledger_url or home.moved_ledger_file.exists():
        raise BadInput(_ON_POSTGRESQL)
    if not home.ledger_file.exists():
        raise BadInput(f"{home.path} has no ledger, so there is nothing to back up. Check --home.")
    refuse_other_kind(file, "backup", _is_backup)
    remove_abandoned(file.parent)
    with replacing(file) as beside:
        beside.touch(0o600)
        ledger, copy = scratch_in(file.parent), scratch_in(file.parent)
        try:
            with ZipFile(beside, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.comment = MARK
                # No report changes meanwhile, and the ledger comes last, so it holds all that the files show.
                with home.locks.named("publishing", progress):
                    members = [member for member in _files_in(home.path) if member != home.ledger_file]
                    for done, member in enumerate(members):
                        progress.update("Backing up", done, len(members))
                        _add(archive, member, member.relative_to(home.path), copy)
                    _copy_ledger(home.ledger_file, ledger)
                archive.write(ledger, home.ledger_file.name)
                return len(archive.filelist)
        finally:
            ledger.unlink(missing_ok=True)
            copy.unlink(missing_ok=True)


def kept_elsewhere(home: Home) -> list[str]:
    settings = home.settings
    named = filter(None, (settings.accounts, settings.storage, settings.report.deck_template))
    return [
        place
        for place in named
        if "://" in place or not Path(os.path.normpath(home.path_to(place))).is_relative_to(home.path)
    ]


def restore_backup(home: Home, file: Path, progress: Progress) -> int:
    """Returns the count of files. All are unpacked and checked before any takes its place."""
    if not _is_backup(file):
        raise BadInput(f"{file} is missing, cut short, or not a file that `dof backup` wrote.")
    remove_abandoned(home.path)
    if home.path.exists() and any(home.path.iterdir()):
        raise BadInput(f"{home.path} is not empty, and nothing is ever overwritten. Pass a new folder with --home.")
    unpacked = scratch_in(home.path)
    try:
        with ZipFile(file) as archive:
            members = archive.infolist()
            if stray := next((member for member in members if _leads_outside(member)), None):
                raise BadInput(f"{file} holds {stray.filename!r}, which lies outside the home. Nothing was restored.")
            unpacked.mkdir(parents=True)
            if (size := sum(member.file_size for member in members)) > shutil.disk_usage(unpacked).free:
                raise DofError(f"{file} unpacks to {size / 1e6:,.0f} MB, more than is free at {home.path}.")
            for done, member in enumerate(members):
                progress.update("Restoring", done, len(members))
                archive.extract(member, unpacked)
        make_ready(Home(unpacked))
        for entry in list(unpacked.iterdir()):
            entry.rename(home.path / entry.name)
    except NewerHome as error:
        raise BadInput(str(error).replace(str(unpacked), str(file))) from None
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise BadInput(f"{file} is damaged ({error}). Nothing was restored; try another backup.") from None
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    return len(members)


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Links are stored as what they lead to. Earlier backups are left out, or each would hold all the others."""
    for entry in sorted(folder.glob("*")):
        if _PASSING.fullmatch(entry.name) or (not above and entry.name in _LEFT_OUT):
            continue
        if entry.is_file() and not _is_backup(entry):
            yield entry
        elif entry.is_dir() and entry.resolve() not in (parents := (*above, folder.resolve())):
            yield from _files_in(entry, parents)


def _add(archive: ZipFile, member: Path, name: Path, copy: Path) -> None:
    try:
        if name.parts[0] == "dagster" and member.suffix == ".db":
            _copy_database(member, copy)
            archive.write(copy, name)
        else:
            archive.write(member, name)
    except FileNotFoundError:
        if member.exists():
            raise


def _copy_ledger(file: Path, copy: Path) -> None:
    """Checked, so that a damaged ledger never takes the place of a good backup."""
    try:
        _copy_database(file, copy)
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("database disk image is malformed")
    except sqlite3.Error as error:
        raise ledger_fault(str(error), str(file)) or error from None


def _copy_database(file: Path, copy: Path) -> None:
    """As it stands at one moment, whoever is writing to it."""
    copy.unlink(missing_ok=True)
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def _is_backup(file: Path) -> bool:
    """Known by its last bytes, the archive's comment."""
    if not file.is_file() or file.suffix in {".sqlite", ".db"} or file.stat().st_size < len(MARK):
        return False  # Closing a database's file would also drop this process's locks on it.
    with file.open("rb") as stream:
        stream.seek(-len(MARK), os.SEEK_END)
        return stream.read() == MARK


def _leads_outside(member: ZipInfo) -> bool:
    name = PureWindowsPath(member.filename)  # It knows both kinds of slash, and drives.
    return bool(name.anchor) or ".." in name.parts
