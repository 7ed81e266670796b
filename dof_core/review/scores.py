"""How right the judge was in a reviewed week. What an analyst left as it was counts as right."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from dof_core.model.rows import JudgedEvent, Signal

STRONG = 4
OVERRATED_BY = 2
SAME_SUM = (0.75, 1.33)

_SHARES = {
    "picks_right": ("right picks", "picks"),
    "strength_captured": ("pick strength", "best strength"),
    "strong_found": ("strong found", "strong"),
    "signals_right": ("right signals", "signals"),
    "events_found": ("events found", "events"),
    "amount_precision": ("right amounts", "amounts given"),
    "amount_recall": ("right amounts", "true amounts"),
}


def tally(unreviewed: Sequence[Signal], reviewed: Sequence[JudgedEvent], picks_per_vertical: int) -> Counter[str]:
    """`unreviewed` is the ranking of the judge's verdicts alone, and `reviewed` the same events after review."""
    true = {event.event_id: event for event in reviewed if event.status == "valid" and event.kind == "account"}
    counts = Counter({"events": len(true), "strong": sum(event.strength >= STRONG for event in true.values())})
    for signal in (signal for signal in unreviewed if signal.status == "valid" or signal.pick):
        counts.update({"signals": 1, "picks": signal.pick})
        if (truth := true.get(signal.event_id)) is None:
            continue
        is_right = truth.category == signal.category
        is_right_pick = signal.pick and is_right and signal.strength - truth.strength < OVERRATED_BY
        given, stated = signal.amount_usd or 0, truth.amount_usd or 0
        counts.update({"events found": 1, "strong found": truth.strength >= STRONG, "right signals": is_right})
        counts.update({"right picks": is_right_pick, "pick strength": is_right_pick * truth.strength})
        counts.update({"amounts given": bool(given), "true amounts": bool(stated)})
        counts["right amounts"] += bool(stated) and SAME_SUM[0] <= given / stated <= SAME_SUM[1]
    best: dict[str, dict[str, int]] = defaultdict(dict)
    for event in true.values():
        best[event.vertical][event.subject_id] = max(best[event.vertical].get(event.subject_id, 0), event.strength)
    counts["best strength"] = sum(sum(sorted(field.values())[-picks_per_vertical:]) for field in best.values())
    return counts


def measures_of(counts: Mapping[str, int]) -> dict[str, float]:
    """A share of nothing is left out."""
    return {name: counts[part] / counts[whole] for name, (part, whole) in _SHARES.items() if counts.get(whole)}
