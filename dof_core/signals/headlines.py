"""The cheap first look at a headline, before anything is fetched or judged: a linear model over its words."""

from functools import cache, lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from dof_core.model.embedding import Vectors
from dof_core.model.subjects import Subject
from dof_core.signals.embedded.lines import SUBJECT, Line, line_about
from dof_core.signals.embedded.weights import SCREEN
from dof_core.signals.languages import foreign_language

MAX_TITLE = 400
BUCKETS = 1 << 16
EVENTLESS_BELOW = 0.012
CHATTER_BELOW = 0.1
"""The chance of an event under which a headline that is plainly stock chatter is dropped."""
UNREAD_IMPORTANCE = 0.4

SOLICITATIONS = {"law_firm": "law-firm notice", "market_advert": "market-research advert"}
"""These borrow the words of real events, so each has a score of its own."""
SURE_SOLICITATION = 0.9


def screen(title: str, subject: Subject | None = None) -> str | None:
    """The reason to drop a headline unread, if it is plainly no signal. Doubt keeps it."""
    reason = _look(title[:MAX_TITLE], subject)[1]
    return reason if reason and not foreign_language(title) else None


def importance(title: str) -> float:
    """From 0 to 1: how early this headline deserves a fetch or a model's time."""
    return UNREAD_IMPORTANCE if foreign_language(title) else _look(title[:MAX_TITLE])[0]


def buckets_of(line: Line) -> list[int]:
    """The first stands for the bias."""
    words = ["0" if word.read.isdigit() else word.read for word in line.words if word.read != SUBJECT]
    features = {*words, *(f"{word[:5]}*" for word in words if len(word) > 5), *map(" ".join, pairwise(words))}
    return [0, *sorted({1 + crc32(feature.encode(errors="replace")) % (BUCKETS - 1) for feature in features})]


@lru_cache(maxsize=4_096)
def _look(title: str, subject: Subject | None = None) -> tuple[float, str]:
    """Its importance, and any reason to drop it."""
    scores = _weights()[buckets_of(line_about(subject, title))].sum(axis=0)
    event, _, chatter, *solicitations = (1 / (1 + np.exp(-scores))).tolist()
    if max(solicitations) >= SURE_SOLICITATION:
        return 0.0, list(SOLICITATIONS.values())[int(np.argmax(solicitations))]
    if chatter >= 0.7 and event < CHATTER_BELOW * (1 if chatter >= 0.9 else 0.35):
        return 0.0, "stock chatter"
    if event < EVENTLESS_BELOW:
        return 0.0, "eventless"
    return round(event**0.5 * (0.3 + 0.14 * float(np.clip(scores[1], 1, 5))), 3), ""


@cache
def _weights() -> Vectors:
    with np.load(SCREEN) as arrays:
        return np.asarray(arrays["weights"], np.float32)
