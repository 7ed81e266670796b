"""What earlier weeks add to a signal. It informs the reader and never changes a rank."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from operator import attrgetter

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import EventStatus, JudgedEvent, Signal, Verification
from dof_core.names.forms import without_legal_form
from dof_core.names.words import Words, key_of
from dof_core.stories.parties import Cast
from dof_core.stories.stages import deal_stage

_STAGE_ORDER = {"rumoured": 0, "agreed": 1, "completed": 2, "abandoned": 2}
_LONGEST_TITLE = 400


@dataclass(frozen=True, slots=True, kw_only=True)
class PastSignal:
    """The columns of an earlier week's signal, rumour or held event that are worth loading for a whole year."""

    week: date
    """The Monday of the report that holds it."""
    event_id: str
    subject_id: str
    published: date
    category: str
    vertical: str
    strength: int
    title: str
    link: str
    timing: str = ""
    counterparties: tuple[str, ...] = ()
    pick: bool = False
    offering: str = ""
    status: EventStatus = "valid"
    """`open` for a page change that was not ranked."""
    verification: Verification = "single_source"
    flags: tuple[str, ...] = ()

    @property
    def is_rumour(self) -> bool:
        """A rumour is no signal. It is kept as the first stage of a deal."""
        return self.timing == "rumour"


_in_time = attrgetter("published", "event_id")


@dataclass(frozen=True, slots=True)
class DealStep:
    stage: str
    signal: PastSignal


@dataclass(frozen=True, slots=True)
class Insight:
    stacked_with: tuple[PastSignal, ...] = ()
    """The account's strongest recent signal in each other category, the strongest first. Only strong ones stack."""
    deal: tuple[DealStep, ...] = ()
    """The stages of this signal's deal, its own among them, oldest first."""


def light_form(event: JudgedEvent, monday: date) -> PastSignal:
    return PastSignal(
        week=monday,
        event_id=event.event_id,
        subject_id=event.subject_id,
        published=event.published,
        category=event.judged_category if event.status == "rejected" else event.category,
        vertical=event.vertical,
        strength=event.strength,
        title=event.title,
        link=event.link,
        timing=event.timing,
        counterparties=event.counterparties,
        pick=isinstance(event, Signal) and event.pick,
        offering=event.offering,
        status=event.status,
        verification=event.verification,
        flags=event.flags,
    )


def by_account(signals: Iterable[PastSignal]) -> dict[str, list[PastSignal]]:
    """Each account's signals, oldest first. Of two rows for one event, the later counts."""
    record = defaultdict(list)
    for signal in sorted({signal.event_id: signal for signal in signals}.values(), key=_in_time):
        record[signal.subject_id].append(signal)
    return dict(record)


def find_insights(
    signals: Iterable[Signal], record: Mapping[str, Sequence[PastSignal]], settings: ReportSettings
) -> dict[str, Insight]:
    """An insight for each signal, by event id. `record` holds these signals too."""
    insights = {}
    for signal in signals:
        timeline = record[signal.subject_id]
        insights[signal.event_id] = Insight(_stacked_with(signal, timeline, settings), _deal(signal, timeline))
    return insights


def _stacked_with(signal: Signal, timeline: Sequence[PastSignal], settings: ReportSettings) -> tuple[PastSignal, ...]:
    """Every large company has routine news of several kinds, so only strong signals tell of a change."""
    if signal.strength < settings.stack_strength:
        return ()
    day, days = signal.published.toordinal(), settings.stack_days
    start = bisect_left(timeline, day - days, key=_day_number)
    end = bisect_right(timeline, day + days, key=_day_number)
    strong = (s for s in timeline[start:end] if s.strength >= settings.stack_strength and not s.is_rumour)
    # Later entries overwrite earlier ones, so each category keeps its strongest, and of those the latest.
    near = sorted(strong, key=attrgetter("strength"))
    strongest = {other.category: other for other in near if other.category != signal.category}
    return tuple(sorted(strongest.values(), key=attrgetter("strength", "published", "event_id"), reverse=True))


def _day_number(signal: PastSignal) -> int:
    return signal.published.toordinal()


def _deal(signal: Signal, timeline: Sequence[PastSignal]) -> tuple[DealStep, ...]:
    """One deal has one category and one other party, and its stages run forward in time."""
    if not (own_stage := deal_stage(signal.title)):
        return ()
    own = next(other for other in reversed(timeline) if other.event_id == signal.event_id)
    steps = {_STAGE_ORDER[own_stage]: DealStep(own_stage, own)}
    for other in timeline:
        if other.category != own.category or other is own or not _same_party(own, other, signal.company):
            continue
        if stage := "rumoured" if other.is_rumour else deal_stage(other.title):
            further = _STAGE_ORDER[stage] - _STAGE_ORDER[own_stage]
            if further * (other.published - own.published).days >= 0:
                steps.setdefault(_STAGE_ORDER[stage], DealStep(stage, other))
    return tuple(steps[order] for order in sorted(steps)) if len(steps) > 1 else ()


def _same_party(one: PastSignal, other: PastSignal, company: str) -> bool:
    """Either names the other's party in full, so "Blue River" is not taken for "Blue Ocean"."""
    party, other_words = _party(one, company), _words(other)
    if party and (party <= other_words or party.isdisjoint(other_words)):
        return party <= other_words
    other_party = _party(other, company)
    return bool(other_party) and other_party <= _words(one)


def _words(signal: PastSignal) -> set[str]:
    return set(key_of(" ".join((signal.title[:_LONGEST_TITLE], *signal.counterparties))).split())


@lru_cache(maxsize=1_024)
def _party(signal: PastSignal, company: str) -> frozenset[str]:
    """The headline's comes first: a judge's list may also hold a seller or an adviser that many deals share."""
    own_words = frozenset(key_of(company).split())
    named = Cast(Words.of(signal.title[:_LONGEST_TITLE]), own_words, frozenset()).parties()
    listed = (frozenset(key_of(without_legal_form(name)).split()) - own_words for name in signal.counterparties)
    return named or next(filter(None, listed), frozenset())
