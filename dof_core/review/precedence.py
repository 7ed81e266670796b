"""A decision outranks the judge."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.money import dollars_in
from dof_core.model.rows import OTHER_WEEKS, EventStatus, JudgedEvent
from dof_core.review.decisions import Decision, Ruling
from dof_core.signals.verdict import NONE
from dof_core.stories.identity import KnownEvent, survivor

DEFAULT_STRENGTH = 3


def decisions_by_event(rulings: Mapping[str, Ruling], known: Mapping[str, KnownEvent]) -> dict[str, list[Decision]]:
    """The decisions that bear on each event, under the id that it has after all merges."""
    decisions = [ruling.decision for ruling in rulings.values()]
    gives_way = _giving_way({survivor(d.event_id, known): survivor(d.same_as, known) for d in decisions if d.same_as})
    accepted_as = {
        survivor(key, known): ruling.ruled_as
        for key, ruling in rulings.items()
        if ruling.decision.choice == "accept" and ruling.ruled_as != NONE
    }
    by_event: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        event_id = survivor(decision.event_id, known)
        if decision.choice == "accept" and not decision.category:
            # What was accepted is the category shown at the time, whatever the judge says later.
            decision = replace(decision, category=accepted_as.get(event_id, ""))
        if decision.same_as and event_id in gives_way:
            # Events of two accounts cannot become one, so the marked one gives way.
            by_event[event_id].append(replace(decision, choice="reject", note=f"The same as {decision.same_as}."))
        elif not (decision.same_as and decision.choice == "reject"):  # "A duplicate" is no word against the story.
            by_event[event_id].append(decision)
    return dict(by_event)


def with_ruling(rulings: Mapping[str, Ruling], ruling: Ruling, known: Mapping[str, KnownEvent]) -> dict[str, Ruling]:
    """The rulings that change with this one: a word on a merged event settles what was said of its parts."""
    decision = ruling.decision
    own_id = survivor(decision.event_id, known)
    parts = (key for key in known if key in rulings and survivor(key, known) == own_id)
    settled = {
        key: replace(rulings[key], decision=replace(decision, event_id=key, same_as=rulings[key].decision.same_as))
        for key in parts
    }
    return settled | {decision.event_id: ruling}


def decided(event: JudgedEvent, decisions: Sequence[Decision], taxonomy: Taxonomy) -> JudgedEvent:
    """Apply the latest decision on each of the event's ids. A rejection, the judge's too, clears the signal."""
    choices = {(d.choice, d.category, d.vertical, d.strength): d for d in decisions if d.choice}
    if event.status in OTHER_WEEKS:
        return event
    if len(choices) > 1:
        status = "held" if event.category != NONE else event.status
        event = replace(event, status=status, flags=("conflicting_decisions", *event.flags))
    elif choices:
        event = _overruled(event, next(iter(choices.values())), taxonomy)
    for decision in decisions:
        event = _rewritten(event, decision)
    if event.status == "rejected":
        return replace(event, category=NONE, subtype="", headline="", strength=0, why_it_matters="", pinned=False)
    return event


def as_signal(event: JudgedEvent, decision: Decision, category: str, taxonomy: Taxonomy) -> JudgedEvent:
    """The event as a valid signal of this category, with the decision's corrections."""
    if category != event.category:
        listed = taxonomy.categories.get(category)
        event = replace(event, subtype="", fit_by="", why_it_matters=listed.why_it_matters if listed else "")
    return replace(
        event,
        status="valid",
        category=category,
        vertical=taxonomy.vertical_named(decision.vertical) or event.vertical,
        strength=decision.strength or (event.strength if event.category != NONE else DEFAULT_STRENGTH),
        timing="announced",
        headline=event.headline or event.title,
        evidence=event.evidence or event.title,
    )


def _overruled(event: JudgedEvent, decision: Decision, taxonomy: Taxonomy) -> JudgedEvent:
    event = replace(event, decided_by=decision.analyst or "analyst", flags=())
    category = taxonomy.current_name(decision.category) or decision.category or event.category
    if decision.choice == "reject" or decision.category == NONE:
        why = f": {decision.reason}" if decision.reason else ""
        return replace(event, status="rejected", reason=f"Rejected by {event.decided_by}{why}. {decision.note}".strip())
    if category in {NONE, ""}:
        status: EventStatus = "pending" if event.status == "pending" else "rejected"
        return replace(event, status=status, flags=("accepted_without_category",))
    # An edit of the taxonomy undoes no decision. The flags ask for a new name.
    unlisted = {
        "category": "" if category in taxonomy.categories else category,
        "vertical": "" if taxonomy.vertical_named(decision.vertical) else decision.vertical,
    }
    return replace(
        as_signal(event, decision, category, taxonomy),
        flags=tuple(f"{kind}_no_longer_listed: {name}" for kind, name in unlisted.items() if name),
        reason=f"Accepted by {event.decided_by}. {decision.note}".strip(),
        confidence=1.0,
        pinned=bool(decision.pinned),
    )


def _rewritten(event: JudgedEvent, decision: Decision) -> JudgedEvent:
    event = replace(event, headline=decision.headline or event.headline, note=decision.note or event.note)
    if decision.why_it_matters is not None:
        event = replace(event, why_it_matters=decision.why_it_matters)
    if decision.amount is not None:
        event = replace(event, amount=decision.amount, amount_usd=dollars_in(decision.amount))
    return event


def _giving_way(same_as: dict[str, str]) -> set[str]:
    """The marked events, but for one of each circle: where two name each other, the story must not vanish."""

    def stays(event_id: str) -> bool:
        chain = [event_id]
        while chain[-1] in same_as and chain[-1] not in chain[:-1]:
            chain.append(same_as[chain[-1]])
        return chain[-1] == event_id == min(chain)

    return {event_id for event_id in same_as if not stays(event_id)}
