"""Signals per week, in all and by category and vertical."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from dof_core.language.display import label
from dof_core.render.report import Report

_WEEKS_SHOWN = 53
USUAL_WEEKS = 12


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    counts: list[int]
    usual: float | None
    """The mean of the last earlier weeks that were reported."""


@dataclass(frozen=True, slots=True)
class Trends:
    weeks: list[date]
    reported: set[date]
    total: Series
    categories: list[Series]
    verticals: list[Series]


def count_trends(report: Report) -> Trends:
    total: Counter[date] = Counter()
    categories: dict[str, Counter[date]] = defaultdict(Counter)
    verticals: dict[str, Counter[date]] = defaultdict(Counter)
    signals = (signal for record in report.record.values() for signal in record if not signal.is_rumour)
    for (monday, category, vertical), count in Counter((s.week, s.category, s.vertical) for s in signals).items():
        total[monday] += count
        categories[label(category)][monday] += count
        verticals[vertical][monday] += count

    reported = {*total, *report.earlier_weeks, report.week.monday}
    first = min(reported)
    year = (report.week.shifted(n).monday for n in range(1 - _WEEKS_SHOWN, 1))
    weeks = [monday for monday in year if monday >= first]
    # A week without a report would drag the mean down.
    earlier = [monday for monday in weeks[:-1] if monday in reported][-USUAL_WEEKS:]

    def series(name: str, counts: Counter[date]) -> Series:
        usual = sum(counts[monday] for monday in earlier) / len(earlier) if earlier else None
        return Series(name, [counts[monday] for monday in weeks], usual)

    def busiest_first(groups: Iterable[tuple[str, Counter[date]]]) -> list[Series]:
        return sorted((series(*group) for group in groups), key=lambda line: (-line.counts[-1], line.name))

    return Trends(
        weeks, reported, series("All", total), busiest_first(categories.items()), busiest_first(verticals.items())
    )
