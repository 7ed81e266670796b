"""The rows of the weekly tables. Each column's note is what the Dagster UI and the docs show."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated as Column
from typing import Any, Literal, TypeVar

from dof_core.model.dates import Stamp
from dof_core.model.hits import Channel
from dof_core.model.subjects import SubjectKind

Window = Literal["in_window", "late", "outside", "unknown_date"]
FetchStatus = Literal["fetched", "pending", "blocked", "failed", "skipped", "dropped", "surplus"]
DocumentStatus = FetchStatus | Literal["accepted", "out_of_window", "undated", "off_company"]
Verification = Literal["verified", "high", "medium", "single_source"]
EventStatus = Literal["open", "valid", "held", "rejected", "pending", "reported_elsewhere", "other_week"]
CoverageState = Literal["news", "quiet", "partial", "blocked", "failed"]

OTHER_WEEKS: set[EventStatus] = {"reported_elsewhere", "other_week"}
UNREAD = "unread_language"
"""The flag of an event that is held with no verdict, because the embedded judge cannot read it."""
BY_HEADLINE = "Beyond the stories chosen for fetching, so it is judged on its headline alone."
"""The reason of a surplus document that starts an event."""
EMBEDDED = "embedded"
"""The name of the judge that needs no key."""

Row = TypeVar("Row")


def extend(row: Any, into: type[Row], **columns: Any) -> Row:
    """The row of the next table: this row's columns, and more."""
    return into(**{name: getattr(row, name) for name in row.__dataclass_fields__} | columns)


@dataclass(frozen=True, slots=True, kw_only=True)
class RawDocument:
    subject_id: Column[str, "The account or topic; it survives a rename."]
    company: Column[str, "Its name in this run."]
    url: Column[str, "The canonical address, with a suffix where releases share one. With subject_id, the row's key."]
    link: Column[str, "The address to open."]
    title: Column[str, "The page's headline, else the one that the link came with."] = ""
    snippet: Column[str, "The summary that the link came with."] = ""
    source: Column[str, "The source that found the link."] = "newsroom"
    channel: Column[Channel, "newsroom, filing, wire, news, or added by a user."] = "newsroom"
    outlet: Column[str, "The publisher's host."] = ""
    official: Column[bool, "The company's own release or filing."] = False
    status: Column[DocumentStatus, "What became of the link at this stage."] = "fetched"
    reason: Column[str, "Why, where it did not pass."] = ""
    text_hash: Column[str, "The key of its Markdown in the ledger; empty where nothing was read."] = ""
    stated_url: Column[str, "The canonical address that the page states or redirected to."] = ""
    stamps: Column[tuple[Stamp, ...], "Every candidate date, from the page and from its link."] = ()
    seen_on: Column[date, "The day it was fetched, or else found. No later date is believed."]
    settled_in: Column[date | None, "Another week whose report has already dealt with it."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class DatedDocument(RawDocument):
    published: Column[date | None, "The day of publication in the configured time zone."] = None
    date_source: Column[str, "The rung of the date ladder that gave it."] = ""
    date_confidence: Column[float | None, "How often that evidence is right."] = None
    window: Column[Window, "in_window, late, outside or unknown_date."] = "unknown_date"


@dataclass(frozen=True, slots=True, kw_only=True)
class Copy:
    """One document that tells an event."""

    url: str
    link: str
    title: str
    outlet: str
    published: date | None
    origin: str
    """Copies that share this name are reprints of one report."""
    official: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    event_id: Column[str, "Stable across runs and weeks."]
    subject_id: Column[str, "The account or topic."]
    company: Column[str, "Its name in this run."]
    kind: Column[SubjectKind, "account, or the kind of topic."] = "account"
    owner: Column[str, "Who owns the account."] = ""
    crm_id: Column[str, "The account's id in the CRM."] = ""
    title: Column[str, "The canonical document's headline."]
    link: Column[str, "The canonical document's address."]
    text_hash: Column[str, "The key of the canonical document's Markdown in the ledger."] = ""
    published: Column[date, "The day the story first appeared."]
    late: Column[bool, "It missed its own week's report."] = False
    official: Column[bool, "The company's own release or filing is among the copies."] = False
    origins: Column[int, "Independent origins among the copies."] = 1
    verification: Column[Verification, "verified, high, medium or single_source."] = "single_source"
    copies: Column[tuple[Copy, ...], "Every document that tells it, the canonical one first."] = ()
    status: Column[EventStatus, "What became of the event at this stage."] = "open"
    reason: Column[str, "Why."] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgedEvent(Event):
    category: Column[str, "A category of the taxonomy, or none."] = "none"
    subtype: Column[str, "A subtype of the category."] = ""
    vertical: Column[str, "The vertical that it is ranked in."] = ""
    strength: Column[int, "1 to 5; 0 where it is no signal."] = 0
    timing: Column[str, "announced, rumour or recap."] = ""
    counterparties: Column[tuple[str, ...], "The other parties."] = ()
    role: Column[str, "The company's side, such as buyer, supplier or defendant; self where there is no other."] = ""
    amount: Column[str, "The sum or count at stake."] = ""
    amount_usd: Column[float | None, "The sum at stake in US dollars, roughly converted."] = None
    headline: Column[str, "The event in one line."] = ""
    summary: Column[str, "The event in two sentences."] = ""
    why_it_matters: Column[str, "The opening for a deal team."] = ""
    evidence: Column[str, "A sentence that occurs in the document."] = ""
    confidence: Column[float, "The judge's chance of being right."] = 0.0
    judged_category: Column[str, "What the judge called it, before validation and review."] = ""
    judge: Column[str, "embedded, the LLM's provider, or page_rule."] = ""
    model: Column[str, "The judge's model."] = ""
    cost: Column[float, "US dollars paid for the verdict, once."] = 0.0
    flags: Column[tuple[str, ...], "Why an analyst should look at it."] = ()
    decided_by: Column[str, "The analyst whose decision outranks the judge."] = ""
    note: Column[str, "The analyst's note, which the deck shows."] = ""
    pinned: Column[bool, "An analyst made it a pick."] = False
    follows: Column[str, "The earlier decision that it follows, as a near repeat of that story."] = ""
    offering: Column[str, "The playbook's offering that it opens a door for."] = ""
    fit: Column[int, "2: a trigger or a new buyer of the offering; 1: one of its categories; 0: no fit."] = 0
    fit_by: Column[str, "What found the fit: trigger, buyer, category, or llm."] = ""
    trigger: Column[str, "The playbook's trigger that it matches."] = ""
    angle: Column[str, "What to offer, and whom to call."] = ""
    competitor: Column[str, "The playbook's competitor that won this work."] = ""

    @property
    def headline_only(self) -> bool:
        """It was judged on its headline alone, and no analyst has confirmed it."""
        return "headline_only" in self.flags


@dataclass(frozen=True, slots=True, kw_only=True)
class Signal(JudgedEvent):
    rank: Column[int, "Its place within the vertical, from 1."]
    pick: Column[bool, "One of the vertical's picks."] = False
    provisional: Column[bool, "Held for review, and picked only because the place would stay empty."] = False
    standing: Column[str, "Why it won, or why it was passed over."] = ""
    shared_with: Column[tuple[str, ...], "The other accounts that are party to the same story."] = ()
    runner_up: Column[bool, "The signal that the vertical's picks are compared with in their standing."] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    subject_id: Column[str, "The account or topic."]
    company: Column[str, "Its name in this run."]
    kind: Column[SubjectKind, "account, or the kind of topic."] = "account"
    source: Column[str, "newsroom, or a news source."]
    state: Column[CoverageState, "news, quiet, partial, blocked or failed."]
    found: Column[int, "Links dated in the week."] = 0
    reason: Column[str, "What could not be seen, and why."] = ""
    warning: Column[str, "A sign that the source is losing items."] = ""
    evidence: Column[tuple[str, ...], "What each feed, listing or sitemap showed, and how far back."] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditRow:
    company: Column[str, "The account or topic."]
    url: Column[str, "The address."]
    title: Column[str, "The headline."]
    published: Column[date | None, "The day of publication."]
    date_source: Column[str, "The rung of the date ladder that gave it."]
    window: Column[Window, "in_window, late, outside or unknown_date."]
    status: Column[str, "The one status that the address ended with."]
    reason: Column[str, "Why."]
    event_id: Column[str, "The event that it tells."]
    source: Column[str, "The source that found it."]
