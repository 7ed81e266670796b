"""The two things that a language model is asked about a page change, and what is done with its answers."""

from dataclasses import replace
from datetime import date

from pydantic import BaseModel, ConfigDict, Field

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.language.wordlists import has, subtypes
from dof_core.watch.content import plain_key
from dof_core.watch.difference import Difference
from dof_core.watch.events import WatchedPage, event_of
from dof_core.watch.rows import PageEvent
from dof_core.watch.rules.finding import Context, text_finding

_UNCOVERED = {"partners", "customers", "support"}
_AMBIGUOUS = {"homepage", "about", "products"}
_SUMMARISED = {
    "TERMS_CHANGE", "PRIVACY_POLICY_CHANGE", "SECURITY_UPDATE", "MESSAGING_CHANGE",
    "NEWS_RELEASE", "EARNINGS_RELEASE", "INVESTOR_UPDATE",
}  # fmt: skip
_SIDE_CHARS = 5000
_NONE = "NONE"

_SHOWN = "You are shown the text that was removed from and added to a company's own web page."
_WORDING = (
    "Say what was seen, never what it may mean: use words such as detected, observed, listed, no longer listed, "
    "no longer visible, appears. Never write fired, laid off, layoffs, shut down, bankrupt or collapsed. "
    "A name that left a page is not a departure."
)
TYPING = (
    f"{_SHOWN} Give the change one of these subtypes, or {_NONE} if it is only rewording: "
    f"{', '.join(subtypes())}. {_WORDING}"
)
SUMMARISING = f"{_SHOWN} Summarise for an analyst what changed, in at most three sentences. {_WORDING}"


class Typed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    subtype: str = Field(description="One of the listed subtypes, or NONE.")
    entity: str = Field(description="The name that the change is about, copied from the text, or empty.")
    title: str = Field(description="What was seen, in one line.")
    summary: str = Field(description="Two sentences at most.")


class Summary(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    summary: str = Field(description="Three sentences at most.")


def needs_typing(change: Difference) -> bool:
    is_text_only = bool(change.text.words) and not change.entity_count
    return is_text_only and change.surface in _UNCOVERED | _AMBIGUOUS


def needs_summary(event: PageEvent) -> bool:
    return event.origin == "rule" and event.subtype in _SUMMARISED


def material_of(change: Difference, event: PageEvent | None = None) -> str:
    sides = {"Removed": change.text.removed, "Added": change.text.added}
    parts = [f"Seen: {event.title}"] if event else []
    if event and event.subtype == "MESSAGING_CHANGE":
        parts.append(f"Title before: {event.before}")
    for name, passages in sides.items():
        lines = "\n".join(f"[{passage.heading}] {passage.text}" for passage in passages)
        parts.append(f"{name}:\n{lines[:_SIDE_CHARS]}")
    return "\n\n".join(parts)


def checked_type(material: str, answer: Typed) -> Typed:
    subtype = answer.subtype.strip().upper()
    if subtype == _NONE:
        return answer.model_copy(update={"subtype": _NONE})
    if subtype not in subtypes():
        raise ValueError(f"'{answer.subtype}' is not one of the listed subtypes.")
    if plain_key(answer.entity) not in plain_key(material):
        raise ValueError("The entity must be copied from the text, or be empty.")
    _check_wording(answer.title, answer.summary)
    return answer.model_copy(update={"subtype": subtype})


def checked_summary(answer: Summary) -> Summary:
    _check_wording(answer.summary)
    return answer


def typed_event(
    answer: Typed, change: Difference, significance: float, page: WatchedPage, day: date, settings: WatchSettings
) -> PageEvent | None:
    if answer.subtype == _NONE:
        return None
    context = Context(significance=significance, settings=settings)
    seen = text_finding(answer.subtype, "", change, context)
    finding = replace(seen, entity=answer.entity, title=answer.title, summary=answer.summary)
    return replace(event_of(finding, "text", context, page, day), origin="llm")


def _check_wording(*texts: str) -> None:
    if not all(text.strip() for text in texts):
        raise ValueError("Say what was seen; do not leave it empty.")
    if any(has("events.overstated", text) for text in texts):
        raise ValueError("A page cannot show that. Say only what was seen, such as 'no longer listed'.")
