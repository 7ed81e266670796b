"""Words and markup, as every reader meets them."""

import re
from html import unescape

from dof_core.model.text import squeeze

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_WORD = re.compile(r"\w+")


def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def plain_line(text: str) -> str:
    """One line from a field that holds no markup. Many sites escape it twice all the same."""
    return squeeze(_ENTITY.sub(lambda entity: unescape(entity[0]), text))


def without_markup(text: str) -> str:
    """One line of text from a title or summary that may hold tags and entities."""
    return squeeze(unescape(_MARKUP.sub(" ", text)))
