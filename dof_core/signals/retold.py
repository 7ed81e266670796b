"""An event beside the account's known signals: one of them told again, a further step in one, or new.

Merging goes by wording. This goes by the verdicts, so it also knows a retelling that shares few words.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

from dof_core.language.display import day_text, plain
from dof_core.model.rows import JudgedEvent
from dof_core.names.forms import without_legal_form
from dof_core.names.words import key_of
from dof_core.stories.stages import deal_stage

MEMORY_DAYS = 90
STEP_STRENGTH = 3
SAME_SUM = 1.1

_RESULTS = {"results", "guidance"}
_RESULTS_DAYS = {("results", "results"): 25, ("guidance", "results"): 6, ("guidance", "guidance"): 6}
_ONE_AT_A_TIME = {"job_cuts": 10, "dividend": 10, "buyback": 10, "merger": 10, "spin_off": 20, "breach": 5, "outage": 2}
"""Subtypes of which a company seldom has two within this many days."""


def against_known(
    events: Sequence[JudgedEvent], reported: Sequence[JudgedEvent], published: Set[str]
) -> list[JudgedEvent]:
    """`reported` are other weeks' signals. `published` are the ids that this week's report holds, and they stay."""
    known: dict[str, list[JudgedEvent]] = defaultdict(list)
    for signal in reported:
        known[signal.subject_id].append(signal)
    signals = (
        event for event in events if event.kind == "account" and event.status in {"valid", "held"} and event.strength
    )
    weighed = {}
    for event in sorted(
        signals, key=lambda e: (e.event_id not in published, not e.official, -e.confidence, e.event_id)
    ):
        related = [other for other in known[event.subject_id] if _is_one_matter(event, other)]
        same = next((other for other in related if not _is_another_stage(event, other)), None)
        if same and event.event_id not in published:
            reason = f"It tells the same as a signal of {day_text(same.published)}: {plain(same.headline, 120)}"
            event = replace(event, status="rejected", timing="recap", flags=(), reason=reason)
        elif any(other.published < event.published and _is_another_stage(event, other) for other in related):
            event = _as_step(event)
        if event.status == "valid":
            known[event.subject_id].append(event)
        weighed[event.event_id] = event
    return [weighed.get(event.event_id, event) for event in events]


def _as_step(event: JudgedEvent) -> JudgedEvent:
    """A deal's end is news of its own. A vote or a clearance is less."""
    most = STEP_STRENGTH + (deal_stage(event.title) in {"completed", "abandoned"})
    return replace(event, strength=min(event.strength, most), reason=f"{event.reason} A step in a known deal.".strip())


def _is_one_matter(one: JudgedEvent, other: JudgedEvent) -> bool:
    days = abs((one.published - other.published).days)
    if one.category != other.category or one.event_id == other.event_id or days > MEMORY_DAYS:
        return False
    if {one.subtype, other.subtype} <= _RESULTS:
        first, second = sorted((one.subtype, other.subtype))
        return days <= _RESULTS_DAYS[first, second] and not (one.official and other.official and days > 1)
    if one.official and other.official:  # A company announces a thing once, and then only its next stage.
        return _share_a_party(one, other) and _is_another_stage(one, other)
    if one.amount_usd and other.amount_usd:
        is_same_sum = 1 / SAME_SUM <= one.amount_usd / other.amount_usd <= SAME_SUM
        return is_same_sum and (
            _share_a_party(one, other) or (days <= 14 and not (one.counterparties and other.counterparties))
        )
    if one.counterparties and other.counterparties:
        return _share_a_party(one, other) and (one.category == "acquisition" or days <= 14)
    is_other_count = bool(one.amount and other.amount) and days > 3 and one.amount != other.amount
    return one.subtype == other.subtype and days <= _ONE_AT_A_TIME.get(one.subtype, -1) and not is_other_count


def _is_another_stage(one: JudgedEvent, other: JudgedEvent) -> bool:
    if one.category not in {"acquisition", "investment"}:
        return one.category == "regulatory" and one.subtype != other.subtype and one.published != other.published
    earlier, later = sorted((one, other), key=lambda event: event.published)
    stage = deal_stage(later.title)
    is_end = stage in {"completed", "abandoned"} and stage != deal_stage(earlier.title)
    return is_end or (later.published - earlier.published).days > 6


def _share_a_party(one: JudgedEvent, other: JudgedEvent) -> bool:
    ours, theirs = ([set(key_of(without_legal_form(name)).split()) for name in e.counterparties] for e in (one, other))
    return any(a and b and (a <= b or b <= a) for a in ours for b in theirs)
