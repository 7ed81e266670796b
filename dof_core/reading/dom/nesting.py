"""Markup on which an HTML parser's time or memory grows with the square of its size, found before parsing."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from dof_core.reading.problems import Problem
from dof_core.reading.text import words

MAX_TAGS = 500_000
MAX_DEPTH = 4_000
MAX_ATTRIBUTES = 2_000
# The parser may search all open elements at each tag, and reopens each unclosed <b> or <font> in every later block.
_MAX_SEARCHED = 40_000_000
_MAX_REOPENED = 1_000_000
# Following the tags costs five times as much as parsing them. Within these bounds the worst page is still bearable.
_FEW_TAGS = 24_000
_FEW_BYTES = 400_000

_TAG = re.compile(
    r"<(?:!--(?:[^-]++|-(?!->))*+|((?i:script|style))\b(?:[^<]++|<(?!/(?i:\1)))*+|(/?)([a-zA-Z][^\s/<>]{0,40})([^<>]*))"
)
_QUOTED = re.compile(rb"\"[^\"]*\"?|'[^']*'?")
_VOID = words("area base br col embed hr img input link meta param source track wbr html head body")
_FORMATTING = words("b big code em font i nobr s small strike strong tt u")
# A tag that the parser may copy: a style that is not closed at once, or another <body>, whose attributes are merged.
_COPIED_NAMES = sorted(_FORMATTING | {"body", "html"})
_COPIED = re.compile(rf"<((?i:{'|'.join(_COPIED_NAMES)}))\s(?![^<>]*+>[^<]*+</\1>)".encode())
_SPACE = ord(" ")
_MAY_BE_COPIED = np.zeros((256, 256), bool)
"""By the first two characters after the `<`."""
_MAY_BE_COPIED[tuple(zip(*(f"{name} "[:2].encode() for name in _COPIED_NAMES), strict=True))] = True
_LONG_TAG = re.compile(rb"<[a-zA-Z][^<>]{%d}[^<>]*" % MAX_ATTRIBUTES)
_CONTAINERS = words("div section article ul ol dl table nav header footer main aside form svg select")
# These close an open element of their own family.
_FAMILIES = {"p": "p", "li": "li", "dd": "dd", "dt": "dd", "td": "td", "th": "td", "tr": "tr", "option": "option"}
_TOO_DEEP = Problem("unreadable", "the page's elements are nested too deeply")
_TOO_MANY_ATTRIBUTES = Problem("unreadable", f"an element of the page has more than {MAX_ATTRIBUTES:,} attributes")


def nesting_problem(source: bytes) -> Problem | None:
    # A pattern's search of the whole page takes as long as the parser, so each is tried only where it may match.
    characters = np.frombuffer(source, np.uint8)
    opens = characters == ord("<")
    if (tags := int(np.count_nonzero(opens))) > MAX_TAGS:
        return Problem("too_large", f"the page has more than {MAX_TAGS:,} tags")
    starts = np.flatnonzero(opens)
    if len(source) > _FEW_BYTES:
        long_tags = _matches_at(_LONG_TAG, source, starts[np.diff(starts, append=len(source)) > MAX_ATTRIBUTES])
        if any(len(_QUOTED.sub(b" ", tag).split()) > MAX_ATTRIBUTES for tag in long_tags):
            return _TOO_MANY_ATTRIBUTES
    if (tags / 2) ** 2 < _MAX_REOPENED:
        return None
    # In lower case, with a space for any white space.
    first, second = (characters.take(starts + n, mode="clip").clip(_SPACE) | _SPACE for n in (1, 2))
    if tags < MAX_DEPTH or (tags < _FEW_TAGS and tags - 2 * np.count_nonzero(first == ord("/")) < MAX_DEPTH):
        likely = starts[_MAY_BE_COPIED[first, second]]
        if tags * len(likely) < _MAX_REOPENED or tags * len(_matches_at(_COPIED, source, likely)) < _MAX_REOPENED:
            return None
    return _follow_tags(source.decode("latin-1"))


def _matches_at(pattern: re.Pattern[bytes], source: bytes, places: NDArray[np.intp]) -> list[bytes]:
    return [match[0] for place in places.tolist() if (match := pattern.match(source, place))]


def _follow_tags(text: str) -> Problem | None:
    stack = _Stack()
    styles: set[str] = set()
    searched = reopened = unclosed = bodies = 0
    for _, closing, name, rest in _TAG.findall(text):
        name = name.lower()
        searched += len(stack.names)
        bodies += name in {"html", "body"}
        if bodies > MAX_ATTRIBUTES:
            return _TOO_MANY_ATTRIBUTES
        if name in _FORMATTING:
            unclosed = max(unclosed - 1, 0) if closing else unclosed + 1
            styles.add(rest)
        elif unclosed > 3 and not closing:
            reopened += min(unclosed, 3 * len(styles)) - 3
        if closing:
            stack.close(name)
        elif name and name not in _VOID and (name in _CONTAINERS or not rest.endswith("/")):
            stack.open(name)
        if len(stack.names) > MAX_DEPTH or searched > _MAX_SEARCHED or reopened > _MAX_REOPENED:
            return _TOO_DEEP
    return None


class _Stack:
    """The open elements, roughly as a browser keeps them."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.counts: Counter[str] = Counter()

    def open(self, name: str) -> None:
        if family := _FAMILIES.get(name):
            name = family
            for above in reversed(self.names[-6:]):
                if above == family:
                    self.close(family)
                if above in {family, "li", "dd"} or above in _CONTAINERS:
                    break
        self.names.append(name)
        self.counts[name] += 1

    def close(self, name: str) -> None:
        name = _FAMILIES.get(name, name)
        if self.counts[name] and (self.names[-1] == name or name in _CONTAINERS or name in _FAMILIES):
            while (closed := self.names.pop()) != name:
                self.counts[closed] -= 1
            self.counts[name] -= 1
