"""What earlier weeks add to a signal. It informs the reader and never changes a rank."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from dof_core.rows import JudgedEvent, Signal


@dataclass(frozen=True, slots=True, kw_only=True)
class PastSignal:
    """The columns of an earlier week's `Signal` that are worth loading for a whole year."""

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
    """The account's strongest recent signal in each other category, oldest first."""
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
    )


def by_account(signals: Iterable[PastSignal]) -> dict[str, list[PastSignal]]:
    """Each account's signals, oldest first. Of two rows for one event, the later counts."""
    record = defaultdict(list)
    for signal in sorted({signal.event_id: signal for signal in signals}.values(), key=_in_time):
        record[signal.subject_id].append(signal)
    return dict(record)


def find_insights(
    signals: Iterable[Signal], record: Mapping[str, Sequence[PastSignal]], stack_days: int
) -> dict[str, Insight]:
    """An insight for each signal, by event id. `record` holds these signals too."""
    return {
        signal.event_id: Insight(_stacked_with(signal, record[signal.subject_id], stack_days)) for signal in signals
    }


def _stacked_with(signal: Signal, timeline: Sequence[PastSignal], days: int) -> tuple[PastSignal, ...]:
    strongest: dict[str, PastSignal] = {}
    for other in timeline:
        near = abs((signal.published - other.published).days) <= days
        if near and not other.is_rumour and other.strength >= strongest.get(other.category, other).strength:
            strongest[other.category] = other
    strongest.pop(signal.category, None)
    return tuple(sorted(strongest.values(), key=_in_time))
