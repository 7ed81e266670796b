"""The order of signals, the picks, and why each stands where it does."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import NO_VERTICAL
from dof_core.language.display import day_text
from dof_core.model.rows import UNREAD, JudgedEvent, Signal, extend
from dof_core.model.subjects import Subject
from dof_core.model.text import sentence
from dof_core.signals.families import families
from dof_core.signals.shared_stories import SPENDING_ROLES, other_sides

Order = tuple[bool, bool, int, int, int, int, bool, int, str]


def is_ranked(event: JudgedEvent) -> bool:
    return event.kind == "account" and event.status in {"valid", "held"} and UNREAD not in event.flags


def rank(
    events: Iterable[JudgedEvent],
    verticals: Sequence[str],
    settings: ReportSettings,
    accounts: Sequence[Subject] = (),
    min_strength: int = 1,
) -> list[Signal]:
    """Signals by vertical: its picks first, then the rest in rank order."""
    placed = (event if event.vertical else replace(event, vertical=NO_VERTICAL) for event in filter(is_ranked, events))
    ordered = sorted(placed, key=lambda event: _order(event, settings))
    sides = other_sides(ordered, {account.id: account.aliases for account in accounts})
    contest = _Contest(ordered, sides, families(accounts), settings, min_strength)
    picked, barred = contest.decide()

    by_vertical: dict[str, list[JudgedEvent]] = defaultdict(list)
    for event in ordered:
        by_vertical[event.vertical].append(event)
    signals = []
    for vertical in dict.fromkeys([*verticals, *sorted(by_vertical)]):
        chosen = [event for event in by_vertical[vertical] if event.event_id in picked]
        passed = [event for event in by_vertical[vertical] if event.event_id not in picked]
        runner_up = next((event for event in passed if event.event_id not in barred), None)
        for place, event in enumerate([*chosen, *passed], 1):
            if is_pick := event.event_id in picked:
                standing = _why_picked(event, runner_up, settings)
            else:
                standing = barred.get(event.event_id) or _why_behind(event, chosen[-1], settings)
            signals.append(
                extend(
                    event,
                    Signal,
                    rank=place,
                    pick=is_pick,
                    provisional=is_pick and event.status == "held",
                    standing=standing,
                    runner_up=event is runner_up,
                    shared_with=tuple(sorted({side.company for side in sides[event.event_id]})),
                )
            )
    return signals


@dataclass(frozen=True, slots=True)
class _Contest:
    ordered: Sequence[JudgedEvent]
    sides: Mapping[str, Sequence[JudgedEvent]]
    family_of: Mapping[str, str]
    settings: ReportSettings
    min_strength: int

    def decide(self) -> tuple[set[str], dict[str, str]]:
        """The picks' ids, and why each event that could not compete was barred.

        The other side of a story stands aside for the spending side, and comes back if that side wins no place.
        """
        aside = {event.event_id: sides for event in self.ordered if (sides := self._preferred_sides(event))}
        while True:
            picked, barred = self._fill_places(aside)
            needed = {key: won for key, sides in aside.items() if (won := [s for s in sides if s.event_id in picked])}
            if needed.keys() == aside.keys():
                return picked, barred | {key: _picked_under(won[0]) for key, won in needed.items()}
            aside = {key: aside[key] for key in needed}

    def _preferred_sides(self, event: JudgedEvent) -> list[JudgedEvent]:
        """A pin, a confirmed verdict and a better fit all count for more than the side."""
        if event.role in SPENDING_ROLES or event.pinned:
            return []
        own = _order(event, self.settings)[:3]
        spending = (side for side in self.sides[event.event_id] if side.role in SPENDING_ROLES)
        return sorted((side for side in spending if _order(side, self.settings)[:3] <= own), key=lambda s: s.event_id)

    def _fill_places(self, aside: Mapping[str, object]) -> tuple[set[str], dict[str, str]]:
        picked: set[str] = set()
        barred: dict[str, str] = {}
        in_vertical: dict[str, int] = defaultdict(int)
        in_family: dict[str, list[JudgedEvent]] = defaultdict(list)
        for event in (event for event in self.ordered if event.event_id not in aside):
            family = in_family[self.family_of.get(event.subject_id, event.subject_id)]
            if not event.pinned and (bar := self._bar(event, family, picked)):
                barred[event.event_id] = bar
            elif event.pinned or in_vertical[event.vertical] < self.settings.picks_per_vertical:
                picked.add(event.event_id)
                in_vertical[event.vertical] += 1
                family.append(event)
        return picked, barred

    def _bar(self, event: JudgedEvent, family_picks: Sequence[JudgedEvent], picked: set[str]) -> str:
        if told := [side for side in self.sides[event.event_id] if side.event_id in picked]:
            return _picked_under(min(told, key=lambda side: side.event_id))
        if len(family_picks) >= self.settings.picks_per_account:
            holder = family_picks[-1]
            kin = "" if holder.subject_id == event.subject_id else ", of the same family,"
            return f"{holder.company}{kin} already holds a pick."
        if event.strength < self.min_strength:
            return f"Strength {event.strength}, and the playbook asks for {self.min_strength} or more."
        return ""


def _picked_under(side: JudgedEvent) -> str:
    return sentence(f"The same story is a pick under {side.company}")


def _order(event: JudgedEvent, settings: ReportSettings) -> Order:
    return (
        not event.pinned,
        event.status == "held",
        -event.fit,
        -event.strength,
        -int(round(event.confidence / settings.confidence_band, 6)),  # 0.7 / 0.1 is 6.999...
        -event.origins,
        not event.official,
        -event.published.toordinal(),
        event.event_id,
    )


def _why_picked(event: JudgedEvent, runner_up: JudgedEvent | None, settings: ReportSettings) -> str:
    if event.pinned:
        return f"Pinned by {event.decided_by or 'an analyst'}."
    fits = f"Fits {event.offering}. " if event.fit else ""
    if event.status == "held":
        return f"{fits}Held for review, and fills a place that would stay empty."
    if runner_up is None:
        return f"{fits}Strength {event.strength}, and no other account competed for the place."
    if advantage := _advantage(event, runner_up, settings):
        return f"{fits}Ahead of {runner_up.company} because it {advantage}."
    return f"{fits}Level with {runner_up.company} in every respect, and won the tie."


def _why_behind(event: JudgedEvent, last_pick: JudgedEvent, settings: ReportSettings) -> str:
    if advantage := _advantage(last_pick, event, settings):
        return f"Behind {last_pick.company}, whose signal {advantage}."
    return f"Level with {last_pick.company} in every respect, and lost the tie."


def _advantage(winner: JudgedEvent, loser: JudgedEvent, settings: ReportSettings) -> str:
    """The first rule of the order that parts the two, said of the winner."""
    days = (day_text(event.published, year=False) for event in (winner, loser))
    rules = (
        "is pinned",
        "needs no review",
        f"fits the playbook{' better' if loser.fit else ''}, and fit comes before strength",
        f"is stronger ({winner.strength} against {loser.strength})",
        "was confirmed by an analyst"
        if winner.decided_by
        else f"is more certain ({winner.confidence:.0%} against {loser.confidence:.0%})",
        f"has more independent sources ({winner.origins} against {loser.origins})",
        "comes from the company itself",
        "is more recent ({} against {})".format(*days),
        "",
    )
    steps = zip(rules, _order(winner, settings), _order(loser, settings), strict=True)
    return next((rule for rule, ahead, behind in steps if ahead != behind), "")
