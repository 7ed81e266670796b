"""Comparing the title that a list gives a release with other titles and texts."""

import re

from dof_core.reading.text import words

HEADLINE_WORDS = 4
"""A shorter title may be a label, such as "Press release"."""
_CUT_SHORT = re.compile(r"\w*\W{0,3}(?:\.\.\.|…)\W{0,3}$")


def is_same_headline(one: str, other: str) -> bool:
    """Whether one is the other, perhaps cut short or with a label added. A missing one contradicts nothing."""
    if one == other:
        return True
    ours, theirs = (words(_CUT_SHORT.sub("", title[:500])) for title in (one, other))
    return ours <= theirs or theirs <= ours


def share_told(headline: str, text: str) -> float:
    """The share of a headline's longer words that a text has."""
    telling = {word for word in words(headline) if len(word) > 3}
    return len(telling & words(text)) / len(telling) if telling else 1.0
