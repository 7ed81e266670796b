"""Whether two pages of a company's newsroom are one release: moved, dated anew, retitled or corrected.

Notices that recur, such as dividends, also repeat most of their words. They differ in their dates and figures.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from dof_core.language.money import find_money
from dof_core.reading.titles import HEADLINE_WORDS, share_told

_WORD = re.compile(r"\w+(?:[.,]\d+)*")
_OPENING_WORDS = 400
_LEAST_WORDS = 25
_RUN = 4
"""Fewer words in a row agree by chance."""
_FRAME_WORDS = 5
_KEPT = 0.8
_CORRECTED_WITHIN_DAYS = 21
_CORRECTED_FIGURES = 3
_COMPARED = 5


@dataclass(frozen=True)
class ReleasePage:
    url: str
    address: str
    title: str
    day: date | None
    text_hash: str

    @cached_property
    def title_words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.title[:400].casefold()))

    @cached_property
    def wording(self) -> frozenset[str]:
        """The title's words without its figures."""
        return frozenset(word for word in self.title_words if not word[0].isdigit())

    def days_from(self, other: "ReleasePage") -> int:
        return abs((self.day - other.day).days) if self.day and other.day else 0


@dataclass(frozen=True, slots=True)
class TextEdits:
    kept: float
    """The share of the shorter text that the other has."""
    figures: int
    names: int


def likely_originals(page: ReleasePage, others: Iterable[ReleasePage]) -> list[ReleasePage]:
    """The few whose texts are worth comparing."""
    likely = [
        other
        for other in others
        if other.url != page.url
        and (other.address == page.address or page.days_from(other) <= 1 or _is_worded_alike(page, other))
    ]
    likely.sort(key=lambda o: (not _is_worded_alike(page, o), o.text_hash != page.text_hash, page.days_from(o), o.url))
    return likely[:_COMPARED]


def is_same_release(one: ReleasePage, other: ReleasePage, text: str, other_text: str) -> bool:
    ours, theirs = _opening(text), _opening(other_text)
    days = one.days_from(other)
    new_figures = min(len(one.title_words - other.title_words), len(other.title_words - one.title_words))
    has_recent_sum = days <= _CORRECTED_WITHIN_DAYS and bool(find_money(one.title))
    is_new_sum = has_recent_sum and new_figures == 1
    if min(len(ours), len(theirs)) < _LEAST_WORDS:
        is_worded_so = one.wording == other.wording and len(one.wording) >= HEADLINE_WORDS
        is_same_title = one.title_words == other.title_words
        return is_worded_so and (is_same_title and has_recent_sum if days else is_same_title or is_new_sum)
    is_alike = _is_worded_alike(one, other)
    if len(set(ours) & set(theirs)) < 0.6 * min(len(set(ours)), len(set(theirs))):
        return False
    edits = _edits(ours, theirs, ignore_frame=is_alike)
    if edits.kept < _KEPT:
        return False
    if not is_alike:
        is_told = all(share_told(page.title, text) >= 0.5 for page in (one, other))
        is_as_long = min(len(ours), len(theirs)) >= _KEPT * max(len(ours), len(theirs))
        return (
            is_told
            and is_as_long
            and (days <= 1 or one.address == other.address)
            and not (edits.names or edits.figures)
        )
    if days <= 1:
        return new_figures <= 1 and edits.figures <= _CORRECTED_FIGURES and not edits.names
    return not edits.names and (edits.figures <= 1 if is_new_sum else not (new_figures or edits.figures))


@lru_cache(maxsize=256)
def _opening(text: str) -> list[str]:
    return _WORD.findall(text[: 12 * _OPENING_WORDS])[:_OPENING_WORDS]


def _is_worded_alike(one: ReleasePage, other: ReleasePage) -> bool:
    """The same words, perhaps with a label or the site's name added."""
    ours, theirs = one.wording, other.wording
    shorter, longer = (ours, theirs) if len(ours) <= len(theirs) else (theirs, ours)
    return bool(shorter) and shorter <= longer and len(shorter) >= 0.6 * len(longer)


def _edits(ours: list[str], theirs: list[str], *, ignore_frame: bool) -> TextEdits:
    """What was put in place of what. A new design may frame an article with other words, before and after it."""
    runs = [run for run in Indel.opcodes(ours, theirs).as_matching_blocks() if run.size >= _RUN]
    edges = [(0, 0, 0), *((run.a, run.b, run.size) for run in runs), (len(ours), len(theirs), 0)]
    figures, names = set(), set()
    for (a, b, size), (next_a, next_b, next_size) in pairwise(edges):
        old, new = ours[a + size : next_a], theirs[b + size : next_b]
        is_frame = ignore_frame and not (size and next_size) and max(len(old), len(new)) > _FRAME_WORDS
        gone, come = set(old) - set(new), set(new) - set(old)
        if not is_frame:
            if all(any(word[0].isdigit() for word in side) for side in (gone, come)):
                figures |= {word for word in gone if word[0].isdigit()}
            if all(any(word[0].isupper() for word in side) for side in (gone, come)):
                names |= {word for word in gone if word[0].isupper()}
    return TextEdits(sum(run.size for run in runs) / min(len(ours), len(theirs)), len(figures), len(names))
