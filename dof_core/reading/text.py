"""Small things done to text by every reader."""

import re
from html import unescape

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_WORD = re.compile(r"\w+")


def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def squeeze(text: str) -> str:
    return " ".join(text.split())


def without_markup(text: str) -> str:
    """One line of text from a title or summary that may hold tags and entities."""
    return squeeze(unescape(_MARKUP.sub(" ", text)))
