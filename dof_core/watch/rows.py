"""The rows of the two page tables."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated as Column
from typing import Literal

ObservationState = Literal["baseline", "unchanged", "changed", "failed", "not_observed"]
Origin = Literal["rule", "llm", "hybrid"]


@dataclass(frozen=True, slots=True, kw_only=True)
class PageSnapshot:
    """One watched page in one week."""

    subject_id: Column[str, "The account."]
    company: Column[str, "Its name in this run."]
    url: Column[str, "The page or job board. With subject_id, the row's key."]
    surface: Column[str, "What kind of page it is: leadership, pricing, jobs..."]
    state: Column[ObservationState, "baseline, unchanged, changed, failed or not_observed."]
    reason: Column[str, "Why it could not be observed."] = ""
    looks: Column[int, "Days of the week on which it was looked at."] = 0
    failures: Column[int, "Of those, the days on which it could not be read."] = 0
    versions: Column[int, "Snapshots stored in the week."] = 0
    significance: Column[float, "The week's largest change, 0 to 1."] = 0.0
    events: Column[int, "Page events that its changes gave."] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PageEvent:
    event_id: Column[str, "A hash of account, subtype, entity, page and day."]
    cluster_id: Column[str, "Shared by repeats of one observation within seven days."]
    duplicate_of: Column[str, "The cluster's earliest event, where this one repeats it."] = ""
    subject_id: Column[str, "The account."]
    company: Column[str, "Its name in this run."] = ""
    url: Column[str, "The page or job board."]
    surface: Column[str, "What kind of page it is."]
    observed: Column[date, "The day the change was seen."]
    subtype: Column[str, "NEW_EXECUTIVE, PRICE_INCREASE, HIRING_SURGE..."]
    entity: Column[str, "The person, plan, job, place or page that it is about."]
    title: Column[str, "What was seen, in one line."]
    summary: Column[str, "What was seen, and what it does not prove."] = ""
    before: Column[str, "What the page said, in short; empty for an addition."] = ""
    after: Column[str, "What it says now, in short; empty for a removal."] = ""
    entities: Column[tuple[str, ...], "The names, titles or sections involved."] = ()
    tags: Column[tuple[str, ...], "Such as enterprise, or the kind of site."] = ()
    significance: Column[float, "How much of the page's meaning changed, 0 to 1."] = 0.0
    importance: Column[float, "How much it matters, 0.05 to 1."] = 0.05
    confidence: Column[float, "How far the evidence can be trusted."] = 0.0
    confidence_label: Column[str, "VERIFIED, HIGH_CONFIDENCE, LIKELY, INFERRED or LOW_CONFIDENCE."] = ""
    review: Column[tuple[str, ...], "Why an analyst should look at it."] = ()
    sources: Column[tuple[str, ...], "Every page that showed it, its own first."] = ()
    origin: Column[Origin, "rule, llm, or hybrid where the LLM enriched a rule's event."] = "rule"
    rules_version: Column[int, "The version of the rules that gave it."] = 0
    schema_version: Column[int, "The version of the page readers that gave it."] = 0
