"""The few things to say about a week. Each is counted from the report, and left out where there is nothing to say."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dof_core.language.display import counted, label
from dof_core.model.rows import Signal
from dof_core.render import wording
from dof_core.render.dashboard.topics import spike_text
from dof_core.render.dashboard.trends import count_trends
from dof_core.render.report import Report

MOST_TAKEAWAYS = 5
_MOST_NAMES = 5
_NOTABLE_CHANGE = 0.2
_LEAST_RISE = 5


@dataclass(frozen=True, slots=True)
class Takeaway:
    claim: str
    detail: str


def takeaways(report: Report, picks: Sequence[Signal]) -> list[Takeaway]:
    """`picks` are the report's, as the slides word them. What to check comes last, and is never crowded out."""
    if not picks:
        return []
    found = [*_lead(picks), *_fit(picks), *_theme(picks), *_stacks(report, picks), *_spike(report), *_volume(report)]
    # The openings for an offering are often the very picks of the leading category.
    distinct = [one for n, one in enumerate(found) if all(one.detail != earlier.detail for earlier in found[:n])]
    checks = list(_checks(picks))
    return distinct[: MOST_TAKEAWAYS - len(checks)] + checks


def _lead(picks: Sequence[Signal]) -> Iterator[Takeaway]:
    def weight(pick: Signal) -> tuple[bool, bool, int, int, bool, float]:
        is_confirmed = pick.verification != "single_source"
        return pick.pinned, not pick.provisional, pick.fit, pick.strength, is_confirmed, pick.amount_usd or 0

    lead = max(picks, key=weight)
    cautions = "".join(f" ({mark.lower()})" for mark in wording.cautions(lead))
    yield Takeaway(f"Start with {lead.company}", wording.headline(lead) + cautions)


def _fit(picks: Sequence[Signal]) -> Iterator[Takeaway]:
    for offering, count in Counter(pick.offering for pick in picks if pick.fit).most_common(1):
        fitting = (pick for pick in picks if pick.fit and pick.offering == offering)
        yield Takeaway(f"{counted(count, 'opening')} for {offering}", f"At {_companies(fitting)}.")


def _theme(picks: Sequence[Signal]) -> Iterator[Takeaway]:
    (category, count), *others = Counter(pick.category for pick in picks).most_common(2)
    if count > 1 and all(count > other for _, other in others):
        leading = (pick for pick in picks if pick.category == category)
        yield Takeaway(f"{label(category)} news gives {count} of the {len(picks)} picks", f"At {_companies(leading)}.")


def _stacks(report: Report, picks: Sequence[Signal]) -> Iterator[Takeaway]:
    stacks = {pick: others for pick in picks if (others := report.insights[pick.event_id].stacked_with)}
    if stacks:
        told = [
            f"{pick.company}: {_listed([pick.category, *(other.category for other in others)]).replace('_', ' ')}"
            for pick, others in list(stacks.items())[:3]
        ]
        where = _companies(stacks) if len(stacks) < 3 else f"{len(stacks)} of the picks"
        detail = f"Within {counted(report.settings.stack_days, 'day')}. {'. '.join(told)}."
        yield Takeaway(f"Strong signals are adding up at {where}", detail)


def _spike(report: Report) -> Iterator[Takeaway]:
    if report.spikes:
        spike = max(report.spikes, key=lambda row: (row.z or 0, row.subject_id))
        yield Takeaway(f"A spike in news of {spike.topic}", f"{spike_text(spike)}.")


def _volume(report: Report) -> Iterator[Takeaway]:
    trends = count_trends(report)
    if not (usual := trends.total.usual):
        return
    count = trends.total.counts[-1]
    pace = "An ordinary" if abs(count / usual - 1) < _NOTABLE_CHANGE else "A busy" if count > usual else "A quiet"
    detail = f"{counted(count, 'signal')}, against a usual {usual:,.0f}."
    rising = max(trends.categories, key=lambda series: series.counts[-1] - (series.usual or 0))
    if rising.counts[-1] - (rising.usual or 0) >= _LEAST_RISE:
        detail += f" {rising.name} news rose most, from {rising.usual or 0:,.0f} to {rising.counts[-1]:,}."
    yield Takeaway(f"{pace} week", detail)


def _checks(picks: Sequence[Signal]) -> Iterator[Takeaway]:
    doubts = {
        "Awaiting review": [pick for pick in picks if pick.provisional],
        "From a single source": [pick for pick in picks if pick.verification == "single_source"],
        "Judged on the headline alone": [pick for pick in picks if pick.headline_only],
    }
    if doubted := {pick.event_id for some in doubts.values() for pick in some}:
        told = (
            f"{doubt}: {_companies(some) if len(some) <= 3 else counted(len(some), 'pick')}."
            for doubt, some in doubts.items()
            if some
        )
        which = "every pick" if len(doubted) == len(picks) > 1 else counted(len(doubted), "pick")
        yield Takeaway(f"Check {which} before calling", " ".join(told))


def _companies(picks: Iterable[Signal]) -> str:
    names = list(dict.fromkeys(pick.company for pick in picks))
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} more"]
    return _listed(names).removesuffix(".")


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
