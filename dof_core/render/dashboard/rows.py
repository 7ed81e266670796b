"""One record for each thing that the page's scripts show. The keys are the scripts' names for the values."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dof_core.language.display import label, plain, safe_link
from dof_core.model.hashing import digest
from dof_core.model.rows import JudgedEvent, Signal
from dof_core.render import timeline, wording
from dof_core.render.changed_words import changed_words
from dof_core.render.coverage import SourceStatus
from dof_core.render.dashboard.decided import DecidedEvent
from dof_core.render.figures import REACH_LABELS, Figures
from dof_core.render.report import Report
from dof_core.signals.families import relatives
from dof_core.signals.insights import Insight, PastSignal
from dof_core.signals.verdict import NONE
from dof_core.watch.meeting import PAGE_RULE
from dof_core.watch.rows import PageEvent

Record = dict[str, object]
Timelines = Mapping[str, Sequence[PastSignal]]

_MOST_SOURCES = 8


def accounts(report: Report, figures: Figures, earlier: Timelines, rumours: Timelines) -> Iterator[Record]:
    this_week = Counter(signal.subject_id for signal in report.published)
    stacked = {signal.subject_id for signal in report.published if report.insights[signal.event_id].stacked_with}
    families = relatives(report.accounts)
    for account in sorted(report.accounts, key=lambda account: -this_week[account.id]):
        signals = [entry for entry in report.record.get(account.id, ()) if not entry.is_rumour]
        yield {
            "id": account.id,
            "name": plain(account.name, 200),
            "ticker": plain(account.ticker, 30),
            "aliases": plain(", ".join(account.aliases), 300),
            "website": safe_link(account.website),
            "vertical": plain(account.vertical),
            "owner": plain(account.owner, 100),
            "type": plain(account.account_type, 60),
            "parent": plain(account.parent, 200),
            "family": [other.id for other in families[account.id]],
            "reach": REACH_LABELS[figures.reach[account.id]],
            "marks": ["Stacked"] * (account.id in stacked),
            "thisWeek": this_week[account.id],
            "total": len(signals),
            "entries": len(earlier.get(account.id, ())) + len(rumours.get(account.id, ())),
            "latest": signals[-1].published.isoformat() if signals else "",
        }


def source_status(status: SourceStatus) -> Record:
    return {
        "account": status.subject_id,
        "source": status.source_name,
        "state": status.state_label,
        "cause": plain(status.cause, 600),
        "nextStep": status.next_step,
    }


def signal(event: Signal, insight: Insight) -> Record:
    applies = {
        "Stacked": insight.stacked_with,
        "Deal": insight.deal,
        "Late": event.late,
        plain(event.offering, 60): event.fit,
        "Competitor's win": event.competitor,
    }
    marks = ["Pick"] * event.pick + wording.cautions(event) + [mark for mark, is_so in applies.items() if is_so]
    return _event(event) | {"owner": plain(event.owner, 100), "marks": marks}


def unranked(event: JudgedEvent) -> Record:
    """An event that waits for review, or was rejected."""
    return _event(event) | {
        "marks": ["Page change"] * (event.judge == PAGE_RULE),
        "why": plain(wording.why_listed(event), 300),
    }


def detail(event: JudgedEvent, insight: Insight | None) -> Record:
    sources, insight = wording.sources(event), insight or Insight()
    standing = f"Rank {event.rank} in its vertical. {event.standing}" if isinstance(event, Signal) else ""
    return {
        "id": event.event_id,
        "summary": plain(event.summary, 600) if event.summary != event.evidence else "",
        "whyItMatters": plain(event.why_it_matters, 600),
        "angle": plain(wording.angle(event), 600),
        "note": plain(event.note, 600),
        "evidence": plain(event.evidence, 600),
        "role": label(event.role) if event.role != "self" else "",
        "parties": plain(", ".join(event.counterparties), 300),
        "amount": plain(event.amount, 60),
        "sharedWith": plain(", ".join(event.shared_with), 300) if isinstance(event, Signal) else "",
        "deal": [[wording.deal_step(step), safe_link(step.signal.link)] for step in insight.deal],
        "stack": plain(wording.stack(insight)),
        "standing": plain(standing, 300),
        "proof": plain(wording.proof(event), 300),
        # The headline's own address is not repeated.
        "sources": [[plain(name, 80), url == event.link or safe_link(url)] for name, url in sources[:_MOST_SOURCES]],
        "moreSources": len(sources[_MOST_SOURCES:]),
    }


def change(event: PageEvent, is_waiting: bool) -> Record:
    before, after = changed_words(event.before, event.after)
    return {
        "id": event.event_id,
        "account": event.subject_id,
        "company": plain(event.company, 200),
        "headline": plain(event.title, wording.LONGEST_HEADLINE),
        "href": safe_link(event.url),
        "surface": plain(label(event.surface)),
        "day": event.observed.isoformat(),
        "summary": plain(event.summary, 600),
        "before": before,
        "after": after,
        "searchText": f"{plain(event.before, 600)} {plain(event.after, 600)}",
        "importance": round(event.importance, 2),
        "confidence": round(100 * event.confidence),
        "proof": wording.PROOF_LABELS["verified"],
        "marks": ["To review"] * is_waiting,
        "why": ", ".join(map(label, event.review)) if is_waiting else "",
    }


def timeline_entry(entry: PastSignal) -> Record:
    return {
        "id": entry.event_id,
        "account": entry.subject_id,
        "section": timeline.section_of(entry),
        "day": entry.published.isoformat(),
        "about": plain(timeline.about(entry)),
        "headline": plain(entry.title, wording.LONGEST_HEADLINE),
        "href": safe_link(entry.link),
        "proof": wording.PROOF_LABELS[entry.verification],
        "marks": timeline.marks(entry),
    }


def rumour(entry: PastSignal) -> Record:
    told = {"category": plain(label(entry.category)), "parties": plain(", ".join(entry.counterparties), 300)}
    return timeline_entry(entry) | told


def decided(event: DecidedEvent) -> Record:
    """By `version`, the page knows that a decision made on it has been taken in."""
    return {"id": event.decision.event_id, "text": plain(event.text, 600), "version": digest(event.decision, size=4)}


def category_of(event: JudgedEvent) -> str:
    """The one that accepting the event would confirm, if any."""
    return next((name for name in (event.category, event.judged_category) if name not in {"", NONE}), "")


def _event(event: JudgedEvent) -> Record:
    return {
        "id": event.event_id,
        "account": event.subject_id,
        "company": plain(event.company, 200),
        "headline": plain(wording.headline(event), wording.LONGEST_HEADLINE),
        "href": safe_link(event.link),
        "vertical": plain(event.vertical),
        "category": plain(label(category_of(event))),
        "strength": event.strength,
        "proof": wording.PROOF_LABELS[event.verification],
        "day": event.published.isoformat(),
    }
