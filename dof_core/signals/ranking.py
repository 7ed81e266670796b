"""The order of signals, the picks, and why each stands where it does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import JudgedEvent, Signal, extend

Key = tuple[bool, int, int, int, bool, int, str]


def is_ranked(event: JudgedEvent) -> bool:
    return event.kind == "account" and event.status in {"valid", "held"}


def rank(events: Iterable[JudgedEvent], verticals: Sequence[str], settings: ReportSettings) -> list[Signal]:
    """Signals by vertical: its picks first, then the rest in rank order."""
    ordered = sorted(filter(is_ranked, events), key=lambda event: _key(event, settings))
    picks: dict[str, list[JudgedEvent]] = defaultdict(list)
    others: dict[str, list[JudgedEvent]] = defaultdict(list)
    places_held: Counter[str] = Counter()
    crowded_out = set()
    for event in ordered:
        if places_held[event.subject_id] >= settings.picks_per_account:
            others[event.vertical].append(event)
            crowded_out.add(event.event_id)
        elif len(picks[event.vertical]) >= settings.picks_per_vertical:
            others[event.vertical].append(event)
        else:
            picks[event.vertical].append(event)
            places_held[event.subject_id] += 1

    signals = []
    for vertical in dict.fromkeys([*verticals, *sorted(picks)]):
        chosen, passed = picks[vertical], others[vertical]
        runner_up = next((event for event in passed if event.event_id not in crowded_out), None)
        for place, event in enumerate(chosen, 1):
            held = event.status == "held"
            standing = _why_picked(event, runner_up, settings)
            signals.append(extend(event, Signal, rank=place, pick=True, provisional=held, standing=standing))
        for place, event in enumerate(passed, len(chosen) + 1):
            standing = (
                f"{event.company} already holds a pick."
                if event.event_id in crowded_out
                else f"Behind {chosen[-1].company} on {_deciding_rule(chosen[-1], event, settings)}."
            )
            signals.append(extend(event, Signal, rank=place, standing=standing))
    return signals


def _key(event: JudgedEvent, settings: ReportSettings) -> Key:
    return (
        event.status == "held",
        -event.strength,
        -_band(event, settings),
        -event.origins,
        not event.official,
        -event.published.toordinal(),
        event.event_id,
    )


def _band(event: JudgedEvent, settings: ReportSettings) -> int:
    return int(round(event.confidence / settings.confidence_band, 6))  # 0.7 / 0.1 is 6.999...


def _why_picked(event: JudgedEvent, runner_up: JudgedEvent | None, settings: ReportSettings) -> str:
    if event.status == "held":
        return "Held for review, and fills a place that would stay empty."
    if runner_up is None:
        return f"Strength {event.strength}, and no other account competed for the place."
    return f"Ahead of {runner_up.company} on {_deciding_rule(event, runner_up, settings)}."


def _deciding_rule(winner: JudgedEvent, loser: JudgedEvent, settings: ReportSettings) -> str:
    width = settings.confidence_band
    rules = (
        "review: a held signal only fills an empty place",
        f"strength ({winner.strength} to {loser.strength})",
        f"confidence band ({_band(winner, settings) * width:.2g} to {_band(loser, settings) * width:.2g})",
        f"independent sources ({winner.origins} to {loser.origins})",
        "having an official source",
        f"recency ({winner.published} to {loser.published})",
        "the event id, all else being equal",
    )
    steps = zip(rules, _key(winner, settings), _key(loser, settings), strict=True)
    return next((rule for rule, ahead, behind in steps if ahead != behind), rules[-1])
