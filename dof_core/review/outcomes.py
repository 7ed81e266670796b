"""What came of signals, by category and by offering."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dof_core.review.decisions import SalesOutcome
from dof_core.signals.insights import PastSignal


@dataclass(frozen=True, slots=True)
class YieldRow:
    name: str
    signals: int
    outcomes: Counter[SalesOutcome]

    @property
    def rate(self) -> float:
        """Of the signals with a recorded outcome, the share that led to a meeting or an opportunity."""
        return (self.outcomes["meeting"] + self.outcomes["opportunity"]) / self.outcomes.total()


def yield_by(column: str, signals: Iterable[PastSignal], outcomes: Mapping[str, SalesOutcome]) -> list[YieldRow]:
    """A row for each value of the column that has a recorded outcome, the best first."""
    groups: dict[str, list[str]] = defaultdict(list)
    for signal in signals:
        if not signal.is_rumour:
            groups[getattr(signal, column)].append(signal.event_id)
    rows = (
        YieldRow(name, len(ids), Counter(outcomes[key] for key in ids if key in outcomes))
        for name, ids in groups.items()
    )
    return sorted((row for row in rows if row.outcomes), key=lambda row: (-row.rate, -row.signals, row.name))
