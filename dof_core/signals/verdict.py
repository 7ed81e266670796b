"""What a judge is shown, and what it answers. The LLM and the embedded judge fill the same form."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from dof_core.model.subjects import Subject

NONE = "none"
Timing = Literal["announced", "rumour", "recap"]
TIMINGS: tuple[Timing, ...] = get_args(Timing)
ROLES = (
    "self", "buyer", "seller", "target", "supplier", "customer", "partner", "investor", "raiser", "defendant",
    "plaintiff",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class SourceDocument:
    """One document that tells an event."""

    title: str
    text: str = ""
    official: bool = False
    outlet: str = ""
    tier: int = 3
    origin: str = ""
    """Copies that share this name are reprints of one report."""


@dataclass(frozen=True, slots=True)
class Case:
    """One event, as its canonical document tells it, with what else is known of it."""

    subject: Subject
    title: str
    text: str = ""
    """Plain text; empty where only the headline could be read."""
    published: date | None = None
    official: bool = False
    outlet: str = ""
    tier: int = 3
    others: tuple[SourceDocument, ...] = ()
    """Its other copies, by their headlines."""
    earlier: tuple[str, ...] = ()
    """The account's recent signals, each as its day and headline."""

    @property
    def sources(self) -> tuple[SourceDocument, ...]:
        return SourceDocument(self.title, self.text, self.official, self.outlet, self.tier), *self.others


@dataclass(frozen=True, slots=True)
class Unread:
    """The embedded judge's answer where no copy is in English."""

    language: str


class Verdict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    direct_party: bool = Field(description="The company itself acts or is acted on; it is no bystander.")
    category: str = Field(description="A category key of the taxonomy, or 'none'.")
    subtype: str = Field(description="One of the category's subtypes, or empty.")
    role: str = Field(description="The company's side in a deal or dispute; self where there is no other side.")
    vertical: str = Field(description="The vertical that the company's part in this event belongs to.")
    strength: int = Field(ge=1, le=5, description="By the category's guide.")
    timing: Timing = Field(description="announced: stated as fact, now. rumour: talks. recap: old news.")
    counterparties: list[str] = Field(description="Other organisations or people who are party to it.")
    amount: str = Field(description="The sum or count at stake as the text writes it, or empty.")
    headline: str = Field(description="One factual line that starts with the company.")
    summary: str = Field(description="Two sentences at most.")
    why_it_matters: str = Field(description="One sentence on the opening that this gives a deal team.")
    news_date: str = Field(description="The day of the announcement as YYYY-MM-DD if stated, else empty.")
    evidence: str = Field(description="One sentence copied exactly from the document.")
    reason: str = Field(description="Why this verdict, in a few words.")
    confidence: float = Field(ge=0, le=1, description="The chance that this verdict is right.")

    @model_validator(mode="before")
    @classmethod
    def _role_may_be_unknown(cls, fields: Any) -> Any:
        """The schema requires it, but stored answers may lack it."""
        return {"role": ""} | fields if isinstance(fields, dict) else fields


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    """A checked verdict, or the problem that leaves the event pending."""

    verdict: Verdict | None
    judge: str
    """`embedded`, or the provider's name."""
    model: str
    problem: str = ""
    cost: float = 0.0
    is_unread: bool = False
    """No later run will do better, so an analyst must read it."""
    offering: str | None = None
    """An LLM's choice from the playbook, empty for no fit. None where it was not asked."""
    angle: str = ""
