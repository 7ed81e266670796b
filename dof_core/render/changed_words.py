"""A page's before and after, line by line, with the words that differ."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from dof_core.language.display import clipped, plain

MarkedLine = list[str]
"""Its pieces are unchanged and changed by turns, from an unchanged one that may be empty."""

_LONGEST = 600
_TOKEN = re.compile(r"\w+(?:[.,]\d+)*|.", re.DOTALL)


def changed_words(before: str, after: str) -> tuple[list[MarkedLine], list[MarkedLine]]:
    old, new = _tokens(before), _tokens(after)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    # A space that two changed words have in common is part of the change.
    kept = [block for block in blocks if "".join(old[block.a : block.a + block.size]).strip()]
    return (
        _marked(old, {block.a + n for block in kept for n in range(block.size)}),
        _marked(new, {block.b + n for block in kept for n in range(block.size)}),
    )


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall("\n".join(filter(None, map(plain, clipped(text, _LONGEST).split("\n")))))


def _marked(tokens: Sequence[str], kept: Collection[int]) -> list[MarkedLine]:
    lines = []
    for is_break, line in groupby(range(len(tokens)), key=lambda n: tokens[n] == "\n"):
        if not is_break:
            places = list(line)
            pieces = ["".join(tokens[n] for n in run) for _, run in groupby(places, key=kept.__contains__)]
            lines.append(pieces if places[0] in kept else ["", *pieces])
    return lines
