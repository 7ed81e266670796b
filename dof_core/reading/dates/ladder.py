"""Choosing one date among a document's candidates."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, timedelta

from dof_core.model.dates import Rung, Stamp

CONFIDENCE: dict[Rung, float] = {
    "user": 1.0,
    "json_ld": 0.95,
    "meta": 0.97,
    "feed": 0.99,
    "time": 0.97,
    "dateline": 0.97,
    "listing": 0.99,
    "url": 0.94,
    "pdf": 0.7,
    "search": 0.7,
    "llm": 0.6,
}
"""The rungs from the top, each with the share of its dates that `benchmarks.reading` finds right, rounded down.

A user's own date is taken on trust. The last three are estimates: no labelled set covers them.
"""

_HEIGHT = {rung: index for index, rung in enumerate(CONFIDENCE)}
# Rungs of one kind come from the same field of a site's database, so their agreement proves nothing.
_KIND: dict[Rung, str] = {"json_ld": "stated", "meta": "stated", "time": "shown", "dateline": "shown"}
_WEAK: frozenset[Rung] = frozenset(("pdf", "search", "llm"))
_EDITED_AFTER_DAYS = 6
# Hawaii and New Zealand in summer: the zones beyond them have no newsrooms.
_FARTHEST_WEST, _FARTHEST_EAST = timedelta(hours=-10), timedelta(hours=13)


def choose_date(stamps: Iterable[Stamp], *, seen_on: date | None) -> Stamp | None:
    """The highest rung, unless it stands alone against two kinds of evidence for another day."""
    possible = [stamp for stamp in stamps if is_possible(stamp, seen_on)]
    if len(possible) < 2:
        return next(iter(possible), None)
    ranked = sorted(possible, key=lambda stamp: (_HEIGHT[stamp.rung], stamp.day, not stamp.moment, str(stamp.moment)))
    best = ranked[0]
    if best.rung == "user":
        return best
    if _KIND.get(best.rung) == "stated" and not best.moment:
        # A stated time without a zone is on the server's clock, which can be a day off the newsroom's.
        best = next((o for o in ranked if o.rung == "dateline" and abs((o.day - best.day).days) == 1), best)
    if best.rung == "feed":
        best = _first_published(best, ranked)
    if len(_support(best, ranked)) < 2:
        # A later day is more often an edit, so it wins only where the page's own statements disagree.
        rivals = (other for other in ranked if other.day < best.day or _KIND.get(other.rung) == "stated")
        best = next((rival for rival in rivals if len(_support(rival, ranked)) > 1), best)
    return _completed(best, ranked)


def is_possible(stamp: Stamp, seen_on: date | None) -> bool:
    """Nothing is published after it was seen. One day is allowed, since it is already tomorrow somewhere."""
    return not seen_on or (stamp.day - seen_on).days <= 1


def _first_published(fed: Stamp, ranked: list[Stamp]) -> Stamp:
    """Some feeds give the day of the last edit, while the page keeps showing the day of publication."""
    own = [stamp for stamp in ranked if stamp.rung in {"time", "dateline", "url"}]
    if not own or any((fed.day - stamp.day).days <= _EDITED_AFTER_DAYS for stamp in own):
        return fed
    is_misread = (own[0].day.month, own[0].day.day) == (fed.day.day, fed.day.month)
    return fed if is_misread else own[0]


def _agree(one: Stamp, other: Stamp) -> bool:
    return one.day == other.day or _somewhere_on(one, other.day) or _somewhere_on(other, one.day)


def _somewhere_on(stamp: Stamp, day: date) -> bool:
    if not stamp.moment:
        return False
    moment = stamp.moment.astimezone(UTC)
    return (moment + _FARTHEST_WEST).date() <= day <= (moment + _FARTHEST_EAST).date()


def _support(stamp: Stamp, ranked: list[Stamp]) -> set[str]:
    return {_KIND.get(o.rung, o.rung) for o in ranked if o.rung not in _WEAK and _agree(stamp, o)}


def _completed(best: Stamp, ranked: list[Stamp]) -> Stamp:
    """With the day that the site shows its readers, and the instant from whichever rung gives it."""
    near = [other for other in ranked if other.rung not in _WEAK and _agree(best, other)] or [best]
    if not best.moment:
        return replace(best, moment=next((o.moment for o in near if o.moment and o.day == best.day), None))
    if any(other.rung == "url" and other.day == best.day for other in near):
        return best
    shown = (other.day for other in near if other.rung in {"dateline", "listing"})
    return replace(best, day=next(shown, None) or Counter(other.day for other in near).most_common(1)[0][0])
