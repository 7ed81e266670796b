"""Words and markup, as every reader meets them."""

import re
from html import unescape

from dof_core.model.text import squeeze

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_WORD = re.compile(r"\w+")


def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def without_markup(text: str) -> str:
    """One line of text from a title or summary that may hold tags and entities."""
    return squeeze(unescape(_MARKUP.sub(" ", text)))
