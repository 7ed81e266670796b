"""Small things done to text everywhere."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

_NAMES_SHOWN = 8


def squeeze(text: str) -> str:
    return " ".join(text.split())


def encodable(text: str) -> str:
    """Without half characters, which JSON, PDFs and command lines can hold and no store accepts."""
    return text.encode(errors="replace").decode()


def fold(name: str) -> str:
    """A name as people type it, without what they vary: case, spacing, punctuation, `and` for `&`."""
    return "".join(word for word in re.findall(r"[^\W_]+", name.casefold()) if word != "and")


def ascii_slug(name: str) -> str:
    """For an id or a file's name. A name with no Latin letter or digit gives nothing."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:60]


def spelled_in(names: Iterable[str], typed: str) -> str | None:
    """The one of these names that was typed, in its own spelling."""
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def nearest(typed: str, names: Iterable[str]) -> str:
    return "".join(get_close_matches(typed, names, n=1, cutoff=0))


def string_at(value: Any, *path: str) -> str:
    """The string at a path into JSON from outside, or nothing."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return encodable(value) if isinstance(value, str) else ""


def sentence(reason: str) -> str:
    """A reason as a report shows it. One that opens with a host name keeps its case."""
    opening = reason[:1] if "." in reason.partition(" ")[0] else reason[:1].upper()
    return reason and f"{opening}{reason[1:].rstrip('.')}."


def some_names(names: Iterable[str]) -> str:
    listed = sorted(set(names))
    more = f" and {len(listed) - _NAMES_SHOWN} more" if len(listed) > _NAMES_SHOWN else ""
    return ", ".join(listed[:_NAMES_SHOWN]) + more
