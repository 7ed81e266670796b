"""An analyst's word on an event, and how a newer one builds on an older."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any, Literal, get_args

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import plain
from dof_core.model.rows import JudgedEvent
from dof_core.signals.verdict import NONE
from dof_core.watch.meeting import PAGE_RULE

Choice = Literal["accept", "reject"]
RejectionReason = Literal["another company", "old news", "not for us"]
SalesOutcome = Literal["contacted", "meeting", "opportunity", "none"]
REASONS: tuple[RejectionReason, ...] = get_args(RejectionReason)
OUTCOMES: tuple[SalesOutcome, ...] = get_args(SalesOutcome)
NO_NOTE = "-"
"""As a note, it takes the earlier one back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """A field left at its default keeps what stands: the earlier decision's value, or else the judge's."""

    event_id: str
    choice: Choice | None = None
    """None where only a note, a merge or an outcome was given."""
    reason: RejectionReason | None = None
    other_name: str = ""
    """The company that a story rejected as "another company" is really about."""
    category: str = ""
    vertical: str = ""
    strength: int | None = None
    pinned: bool | None = None
    headline: str | None = None
    """Empty goes back to the judge's. An empty `amount` or `why_it_matters` shows none."""
    amount: str | None = None
    why_it_matters: str | None = None
    same_as: str = ""
    note: str = ""
    outcome: SalesOutcome | None = None
    analyst: str = ""

    def given(self) -> dict[str, Any]:
        """What it says of the event."""
        said = (field for field in fields(self) if field.name not in {"event_id", "analyst"})
        return {f.name: value for f in said if (value := getattr(self, f.name)) != f.default}


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """A decision, with what it was made about."""

    decision: Decision
    company: str
    title: str
    text_hash: str
    judged_as: str
    """The judge's own outcome: a category, `none` for a rejection, or empty where it gave no verdict."""
    judged_category: str
    """The category that the judge saw, even in a rumour or a recap."""
    subject_id: str = ""
    week: date | None = None
    """The Monday of the report that holds the event, where it is known."""
    teaches: bool = True
    """False for a page change, and once its learned rule is removed."""

    @property
    def is_label(self) -> bool:
        """Rejecting a duplicate, or real news that is not for this team, says nothing of what the story is."""
        decision = self.decision
        is_beside_the_point = decision.choice == "reject" and (decision.same_as or decision.reason == "not for us")
        return bool(decision.choice and self.ruled_as) and not is_beside_the_point

    @property
    def ruled_as(self) -> str:
        if self.decision.choice == "reject":
            return NONE
        return self.decision.category or self.judged_category


def allowed_values(taxonomy: Taxonomy) -> dict[str, Sequence[str | int]]:
    return {
        "choice": get_args(Choice),
        "reason": REASONS,
        "category": tuple(taxonomy.categories),
        "vertical": taxonomy.verticals,
        "strength": range(1, 6),
        "outcome": OUTCOMES,
    }


def with_implied_choice(decision: Decision) -> Decision:
    """A reason alone rejects, and a correction, a rewrite or a pin alone accepts."""
    if decision.category == NONE and decision.choice != "accept":
        decision = replace(decision, choice="reject", category="")
    if decision.other_name and not decision.reason:
        decision = replace(decision, reason="another company")
    if decision.choice:
        return decision
    if decision.reason:
        return replace(decision, choice="reject")
    corrections = {"category", "vertical", "strength", "headline", "amount", "why_it_matters"}
    return replace(decision, choice="accept") if decision.pinned or corrections & decision.given().keys() else decision


def faults_of(decision: Decision, event: JudgedEvent, taxonomy: Taxonomy) -> dict[str, str]:
    """What makes a decision impossible, by the field to mend."""
    faults = {
        field: f"{plain(str(value), 60)!r} is not one of: {', '.join(map(str, allowed))}"
        for field, allowed in allowed_values(taxonomy).items()
        if (value := getattr(decision, field)) not in (None, "", *allowed)
    }
    if decision.choice == "accept" and decision.reason:
        faults["reason"] = "a reason is for a rejection; remove it, or reject the event"
    if decision.choice == "reject" and decision.pinned:
        faults["pinned"] = "a rejected event cannot be pinned"
    is_only_confirmed = event.judge == PAGE_RULE and not (decision.pinned or decision.strength)
    has_category = {decision.category, event.category, event.judged_category} - {NONE, ""}
    if decision.choice == "accept" and not (has_category or is_only_confirmed):
        faults["category"] = "this event is no signal yet, so accepting it needs a category; choose one, or reject it"
    if decision.same_as and decision.same_as == decision.event_id:
        faults["same_as"] = "this is the row's own event; give the Event ID of the other one"
    return faults


def layered(decision: Decision, earlier: Ruling | None, event: JudgedEvent, week: date) -> Ruling:
    """The ruling once this decision is added to the earlier one."""
    outcomes = {"valid": event.category, "held": event.category, "rejected": NONE}
    ruling = earlier or Ruling(
        decision=Decision(event_id=decision.event_id),
        company=event.company,
        title=event.title,
        text_hash=event.text_hash,
        judged_as=outcomes.get(event.status, ""),
        judged_category=event.judged_category,
    )
    before, changes = ruling.decision, decision.given()
    if changes.keys() != {"outcome"} or not before.analyst:  # Recording an outcome takes nobody's decision over.
        changes["analyst"] = decision.analyst or before.analyst
    if decision.note == NO_NOTE:
        changes["note"] = ""
    if decision.choice == "reject":
        changes["pinned"] = None
    if decision.choice == "accept" or decision.reason not in {None, "another company"}:
        changes |= {"reason": decision.reason, "other_name": ""}
    if decision.choice == "accept" and before.choice != "accept":
        ruling = replace(ruling, judged_category=event.judged_category or ruling.judged_category)
    after = replace(before, **changes)
    is_new_word = _verdict_of(after) != _verdict_of(before)
    teaches = event.judge != PAGE_RULE and (ruling.teaches or is_new_word)
    return replace(ruling, decision=after, subject_id=event.subject_id, week=week, teaches=teaches)


def _verdict_of(decision: Decision) -> tuple[object, ...]:
    return decision.choice, decision.reason, decision.category, decision.vertical, decision.strength
