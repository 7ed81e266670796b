"""A short checksum of each cell that the review sheet fills, so that an import can tell which were edited."""

from collections.abc import Mapping
from functools import lru_cache
from unicodedata import normalize
from zlib import crc32

from dof_core.language.display import plain
from dof_core.model.text import squeeze

REWRITABLE = ("headline", "sum", "why_it_matters")
READ_ONLY = (
    "company",
    "evidence",
    "source",
    "why_listed",
    "verdict",
    "already_decided",
    "angle",
    "context",
    "summary",
    "why_it_won",
    "proof",
    "original_headline",
    "status",
    "published",
    "verification",
    "owner",
)
_CHECKED = ("event_id", *REWRITABLE, *READ_ONLY)
_DIGITS = 4


def check_of(cells: Mapping[str, str]) -> str:
    return "c" + "".join(_checksum(cells[name]) for name in _CHECKED)  # The letter keeps it from reading as a number.


def edited_cells(check: str, cells: Mapping[str, str]) -> list[str] | None:
    """Those of these cells that are not as they were written. None where the check is missing or another row's."""
    written = {name: check[1 + n * _DIGITS : 1 + (n + 1) * _DIGITS] for n, name in enumerate(_CHECKED)}
    if len(check) != 1 + len(_CHECKED) * _DIGITS or written["event_id"] != _checksum(cells["event_id"]):
        return None
    return [name for name in _CHECKED if name in cells and written[name] != _checksum(cells[name])]


def as_saved(text: str) -> bytes:
    """Alike before and after a save as Windows CSV, which turns the letters that it lacks into question marks."""
    return normalize("NFC", squeeze(plain(text).replace("\u200b", ""))).lstrip("'").encode("cp1252", "replace")


@lru_cache(maxsize=1_024)  # Most cells are empty, or repeat a name or a status.
def _checksum(text: str) -> str:
    return f"{crc32(as_saved(text)) & 0xFFFF:04x}"
