"""Learned rules: each is a decision that later, undecided events follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from dof_core.language.display import plain
from dof_core.review.decisions import Ruling
from dof_core.signals.verdict import NONE

Lesson = Literal["rejected", "rescued", "corrected", "confirmed"]


@dataclass(frozen=True, slots=True)
class LearnedRule:
    lesson: Lesson
    """A confirmed story only holds its own retellings, and shields its near repeats from the other rules."""
    ruling: Ruling

    @property
    def id(self) -> str:
        return self.ruling.decision.event_id

    @property
    def reaches_other_accounts(self) -> bool:
        """A word on the kind of story does; one on its age, its company or its weight does not."""
        ruling = self.ruling
        if self.lesson == "rejected":
            return ruling.decision.reason in {None, "not for us"}
        return self.lesson != "corrected" or ruling.ruled_as != ruling.judged_as

    @property
    def source(self) -> str:
        """`Ana's rejection (old news) of “…”, rule 1f3a`."""
        decision = self.ruling.decision
        noun = {"rejected": "rejection", "rescued": "rescue", "corrected": "correction", "confirmed": "confirmation"}
        why = f" ({decision.reason})" if decision.reason else ""
        story = plain(self.ruling.title, 120)
        return f"{decision.analyst or 'an analyst'}'s {noun[self.lesson]}{why} of “{story}”, rule {self.id}"

    @property
    def effect(self) -> str:
        decision = self.ruling.decision
        if decision.other_name:
            return f"“{decision.other_name}” is not {self.ruling.company}"
        if self.lesson == "rejected":
            return "Near repeats are rejected or held" + (f" ({decision.reason})" if decision.reason else "")
        values = (self.ruling.ruled_as, decision.vertical, decision.strength and f"strength {decision.strength}")
        return f"Near repeats become {', '.join(str(value) for value in values if value)}, or are held"


def rules_of(rulings: Iterable[Ruling]) -> list[LearnedRule]:
    return [LearnedRule(lesson, ruling) for ruling in rulings if (lesson := _lesson_of(ruling))]


def _lesson_of(ruling: Ruling) -> Lesson | None:
    decision = ruling.decision
    if not (ruling.teaches and ruling.subject_id and decision.choice) or decision.same_as:
        return None
    if decision.choice == "reject":
        return "rejected"
    if ruling.ruled_as in {NONE, ""}:
        return None
    if ruling.judged_as == NONE:
        return "rescued"
    is_corrected = decision.strength or decision.vertical or ruling.ruled_as != (ruling.judged_as or ruling.ruled_as)
    return "corrected" if is_corrected else "confirmed"
