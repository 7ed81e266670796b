"""Sentences that more than one file says."""

from collections import Counter
from itertools import takewhile

from dof_core.language.display import counted, day_text, label, plain
from dof_core.model.rows import Copy, JudgedEvent, Signal
from dof_core.model.text import fold, some_names
from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_core.names.lexicon import is_everyday
from dof_core.render.figures import Figures, Vertical
from dof_core.render.report import Report
from dof_core.review.decisions import Decision
from dof_core.signals.insights import DealStep, Insight, PastSignal
from dof_core.watch.meeting import PAGE_RULE

VERIFICATION_LABELS = {"verified": "Verified", "high": "High", "medium": "Medium", "single_source": "Single source"}


def headline(event: JudgedEvent) -> str:
    return event.headline or event.title


def split_headline(event: JudgedEvent) -> tuple[str, str]:
    """The company and the rest. A headline that does not open with the company's name is put after it."""
    words, name = headline(event).split(), event.company.split()
    shared = len(list(takewhile(lambda pair: fold(pair[0]) == fold(pair[1]), zip(words, name, strict=False))))
    # "General counsel quits" does not name General Motors.
    if shared and (shared > 1 or len(name) == 1 or not is_everyday(fold(name[0]))):
        return " ".join(words[:shared]), " ".join(words[shared:])
    return f"{event.company}:", headline(event)


def named_headline(event: JudgedEvent) -> str:
    return " ".join(split_headline(event))


def outcome(report: Report) -> str:
    accounts = counted(len(report.accounts), "account")
    if not report.published:
        return f"no signal across {accounts}"
    return f"{counted(len(report.picks), 'pick')} from {counted(len(report.published), 'signal')} across {accounts}"


def reach(figures: Figures) -> str:
    whole = f"{figures.accounts_that_are('news', 'quiet'):,} of {counted(len(figures.reach), 'account')} read in full"
    gaps = {
        "for news only": figures.accounts_that_are("news_only"),
        "in part": figures.accounts_that_are("partial"),
        "not reached": figures.accounts_that_are("unreached"),
        "not collected": figures.accounts_that_are("not_collected"),
    }
    return ", ".join([whole, *(f"{count:,} {name}" for name, count in gaps.items() if count)])


def week_span(week: Week) -> str:
    """`21 to 27 Dec 2026`, or `28 Dec 2026 to 3 Jan 2027`."""
    first, last = week.monday, week.sunday
    start = str(first.day) if first.month == last.month else day_text(first, year=first.year != last.year)
    return f"{start} to {day_text(last)}"


def verification(event: JudgedEvent) -> str:
    own = "seen on the company's own page" if event.judge == PAGE_RULE else "the company's own word"
    name = VERIFICATION_LABELS[event.verification]
    if event.verification == "single_source":
        return name
    return f"{name}: {own if event.verification == 'verified' else counted(event.origins, 'independent origin')}"


def kind_of_signal(event: JudgedEvent) -> str:
    """`Leadership, appointment`."""
    subtype = "" if event.subtype == event.category else event.subtype.replace("_", " ").lower()
    return label(event.category) + (f", {subtype}" if subtype else "")


def angle(event: JudgedEvent) -> str:
    """`IT outsourcing: Call the CIO.`"""
    return ": ".join(filter(None, (event.offering, event.angle)))


def sources(event: JudgedEvent) -> list[tuple[str, str]]:
    """Name and address of each copy: one from every origin before any reprint."""
    first_of_origin: dict[str, Copy] = {}
    for copy in event.copies:
        first_of_origin.setdefault(copy.origin, copy)
    copies = sorted(event.copies, key=lambda copy: first_of_origin[copy.origin] is not copy)
    seen: Counter[str] = Counter()
    named = []
    for outlet, link in [(copy.outlet, copy.link) for copy in copies] or [("", event.link)]:
        name = outlet or host_of(link) or "source"
        seen[name] += 1
        named.append((name if seen[name] == 1 else f"{name} ({seen[name]})", link))
    return named


def page_before(report: Report, event: JudgedEvent) -> str:
    """What the page said earlier, where the event is a page change."""
    return next((change.before for change in report.page_changes if change.event_id == event.event_id), "")


def context(report: Report, pick: Signal) -> list[tuple[str, str]]:
    """The lines of a slide's context, each with its label."""
    insight = report.insights[pick.event_id]
    lines = {
        "Page before:": page_before(report, pick),
        "Deal:": deal(insight),
        "Also concerns:": some_names(pick.shared_with),
        "Stacked with:": "; ".join(map(stacked_signal, insight.stacked_with[:2])),
    }
    return [(name, text) for name, text in lines.items() if text]


def stack(insight: Insight) -> str:
    """`leadership 3 Nov, expansion 1 Dec`."""
    named = [f"{o.category.replace('_', ' ')} {day_text(o.published, year=False)}" for o in insight.stacked_with]
    return ", ".join(named)


def stacked_signal(signal: PastSignal) -> str:
    return f"{plain(signal.title, 110)} ({day_text(signal.published, year=False)})"


def deal(insight: Insight) -> str:
    """`rumoured 3 Nov 2026, agreed 1 Dec 2026`."""
    return ", ".join(map(deal_step, insight.deal))


def deal_step(step: DealStep) -> str:
    return f"{step.stage} {day_text(step.signal.published)}"


def judge(event: JudgedEvent) -> str:
    """Who stands behind the verdict."""
    if event.decided_by:
        return f"Confirmed by {event.decided_by}"
    if event.follows:
        return f"{'Held by' if event.status == 'held' else 'Follows'} {event.follows}"
    names = {"embedded": "the embedded classifier", PAGE_RULE: "a page rule"}
    return f"Judged by {names.get(event.judge) or event.model or event.judge}, {event.confidence:.0%} sure"


def no_pick(vertical: Vertical) -> str:
    """Says whether nothing happened, or DOF could not look."""
    if vertical.signals:
        return f"No pick. {plain(vertical.passed_over[0].standing, 90)}"
    accounts = vertical.reach.total()
    unseen = accounts - vertical.reach["news"] - vertical.reach["quiet"]
    if not unseen:
        return f"No signal. {counted(accounts, 'account')} read in full."
    return f"No signal, but {unseen:,} of {counted(accounts, 'account')} not read in full."


def decision_text(decision: Decision) -> str:
    parts = [
        {"accept": "accepted", "reject": "rejected", None: ""}[decision.choice],
        decision.reason,
        decision.other_name and f"about {decision.other_name}",
        "pinned" if decision.pinned else "",
        "reworded" if {"headline", "amount", "why_it_matters"} & decision.given().keys() else "",
        decision.outcome and f"outcome {decision.outcome}",
        decision.category and f"category {decision.category}",
        decision.vertical and f"vertical {decision.vertical}",
        f"strength {decision.strength}" if decision.strength else "",
        decision.same_as and f"same as {decision.same_as}",
        decision.note and f"“{decision.note}”",
    ]
    return ", ".join(filter(None, parts)) + (f" ({decision.analyst})" if decision.analyst else "")


def why_listed(event: JudgedEvent) -> str:
    """What an analyst should look at: the flags, and the reason where the event did not pass."""
    is_explained = event.status in {"pending", "rejected"} or (event.follows and event.status == "valid")
    reason = event.reason if is_explained or (event.status == "held" and not event.flags) else ""
    return ". ".join(filter(None, (*map(label, event.flags), reason)))


def dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"
