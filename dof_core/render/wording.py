"""Sentences that more than one file says."""

from collections import Counter
from itertools import takewhile

from dof_core.language.display import counted, day_text, label, plain
from dof_core.model.rows import EMBEDDED, UNREAD, Copy, JudgedEvent, Signal
from dof_core.model.text import fold, some_names
from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_core.names.lexicon import is_everyday
from dof_core.render.figures import READ_IN_FULL, Figures, Vertical
from dof_core.render.report import Report
from dof_core.review.decisions import Decision
from dof_core.signals.insights import DealStep, Insight, PastSignal
from dof_core.watch.meeting import PAGE_RULE

PROOF_LABELS = {"verified": "Verified", "high": "High", "medium": "Medium", "single_source": "Single source"}
HEADLINE_ONLY = "Headline only"
HEADLINE_ONLY_NOTE = "Judged on its headline alone"
LONGEST_HEADLINE = 500
"""No real headline is cut at this length."""
_FLAG_TEXTS = {"headline_only": HEADLINE_ONLY_NOTE, UNREAD: "Unread: it is in a language that the judge cannot read"}


def headline(event: JudgedEvent) -> str:
    return event.headline or event.title


def split_headline(event: JudgedEvent) -> tuple[str, str]:
    """The company and the rest. A headline that does not open with the company's name is put after it."""
    words, name = headline(event).split(), event.company.split()
    if words[:1] == ["The"] and name[:1] != ["The"] and words[1:2] == name[:1]:
        name.insert(0, "The")
    shared = len(list(takewhile(bool, map(_is_same_word, words, name))))
    # "General counsel quits" does not name General Motors.
    if shared and (shared > 1 or len(name) == 1 or not is_everyday(fold(name[0]))):
        return " ".join(words[:shared]), " ".join(words[shared:])
    return f"{event.company}:", headline(event)


def _is_same_word(written: str, of_name: str) -> bool:
    return fold(of_name) in {fold(written), fold(written.removesuffix("'s").removesuffix("’s"))}


def named_headline(event: JudgedEvent) -> str:
    return " ".join(split_headline(event))


def outcome(report: Report) -> str:
    accounts = counted(len(report.accounts), "account")
    if not report.published:
        return f"no signal across {accounts}"
    return f"{counted(len(report.picks), 'pick')} from {counted(len(report.published), 'signal')} across {accounts}"


def reach(figures: Figures) -> str:
    whole = f"{figures.accounts_that_are(*READ_IN_FULL):,} of {counted(len(figures.reach), 'account')} read in full"
    gaps = {
        "for news only": figures.accounts_that_are("news_only"),
        "in part": figures.accounts_that_are("partial"),
        "not reached": figures.accounts_that_are("unreached"),
        "not collected": figures.accounts_that_are("not_collected"),
    }
    return ", ".join([whole, *(f"{count:,} {name}" for name, count in gaps.items() if count)])


def backlog(report: Report) -> str:
    """`12 to review: 8 events and 4 page changes`: the one count that every page gives."""
    changes = sum(event.judge == PAGE_RULE for event in report.to_review)
    events = len(report.to_review) - changes
    if not (changes and events):
        return f"{counted(changes or events, 'page change' if changes else 'event')} to review"
    return f"{changes + events:,} to review: {counted(events, 'event')} and {counted(changes, 'page change')}"


def unseen(report: Report, figures: Figures) -> str:
    """What has no verdict, and so may hide a pick."""
    counts = {"not judged yet": figures.unjudged, "unread, in another language": len(report.unread)}
    return " ".join(f"{counted(count, 'event')} {state}." for state, count in counts.items() if count)


def week_span(week: Week) -> str:
    """`21 to 27 Dec 2026`, or `28 Dec 2026 to 3 Jan 2027`."""
    first, last = week.monday, week.sunday
    start = str(first.day) if first.month == last.month else day_text(first, year=first.year != last.year)
    return f"{start} to {day_text(last)}"


def verification(event: JudgedEvent) -> str:
    own = "seen on the company's own page" if event.judge == PAGE_RULE else "the company's own word"
    name = PROOF_LABELS[event.verification]
    if event.verification == "single_source":
        return name
    return f"{name}: {own if event.verification == 'verified' else counted(event.origins, 'independent origin')}"


def proof(event: JudgedEvent) -> str:
    """Who tells the story, and who stands behind the verdict."""
    return ". ".join(filter(None, (verification(event), judge(event), HEADLINE_ONLY_NOTE * event.headline_only))) + "."


def cautions(event: JudgedEvent | PastSignal) -> list[str]:
    """The marks that go wherever the event goes."""
    is_pick = isinstance(event, Signal | PastSignal) and event.pick
    applies = {
        "Provisional" if is_pick else "Held for review": event.status == "held",
        HEADLINE_ONLY: "headline_only" in event.flags,
    }
    return [mark for mark, is_so in applies.items() if is_so]


def kind_of_signal(event: JudgedEvent) -> str:
    """`Leadership, appointment`."""
    subtype = "" if event.subtype == event.category else event.subtype.replace("_", " ").lower()
    return label(event.category) + (f", {subtype}" if subtype else "")


def quote(event: JudgedEvent) -> str:
    """The evidence, where it says more than the headline does."""
    return "" if fold(event.evidence) == fold(headline(event)) else event.evidence


def angle(event: JudgedEvent) -> str:
    """`IT outsourcing: Call the CIO.`"""
    return ": ".join(filter(None, (event.offering, event.angle)))


def sources(event: JudgedEvent) -> list[tuple[str, str]]:
    """Name and address of each copy. An outlet's further copies are numbered."""
    seen: Counter[str] = Counter()
    named = []
    for name, link in _copies(event):
        seen[name] += 1
        named.append((name if seen[name] == 1 else f"{name} ({seen[name]})", link))
    return named


def outlets(event: JudgedEvent) -> dict[str, str]:
    """The address of each outlet's first copy."""
    links: dict[str, str] = {}
    for name, link in _copies(event):
        links.setdefault(name, link)
    return links


def _copies(event: JudgedEvent) -> list[tuple[str, str]]:
    """One from every origin before any reprint."""
    first_of_origin: dict[str, Copy] = {}
    for copy in event.copies:
        first_of_origin.setdefault(copy.origin, copy)
    copies = sorted(event.copies, key=lambda copy: first_of_origin[copy.origin] is not copy)
    links = [(copy.outlet, copy.link) for copy in copies] or [("", event.link)]
    return [((outlet or host_of(link)).removeprefix("www.") or "source", link) for outlet, link in links]


def context(report: Report, pick: Signal) -> list[tuple[str, str]]:
    """The lines of a slide's context, each with its label."""
    insight = report.insights[pick.event_id]
    lines = {
        "Page before:": next((page.before for page in report.page_changes if page.event_id == pick.event_id), ""),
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
    return f"{plain(signal.title, LONGEST_HEADLINE)} ({signal.category}, {day_text(signal.published, year=False)})"


def stack_rule(report: Report) -> str:
    strength, days = report.settings.stack_strength, counted(report.settings.stack_days, "day")
    return f"signals of different categories, each of strength {strength} or more, within {days}"


def deal(insight: Insight) -> str:
    """`rumoured 3 Nov 2026, agreed 1 Dec 2026`."""
    return ", ".join(map(deal_step, insight.deal))


def deal_step(step: DealStep) -> str:
    return f"{step.stage} {day_text(step.signal.published)}"


def judge(event: JudgedEvent) -> str:
    """Who stands behind the verdict."""
    if event.decided_by:
        return f"Confirmed by {event.decided_by}"
    if event.status == "pending" or UNREAD in event.flags:
        return "Not judged"
    if event.follows:
        return f"{'Held by' if event.status == 'held' else 'Follows'} {event.follows}"
    names = {EMBEDDED: "the embedded judge", PAGE_RULE: "a page rule"}
    return f"Judged by {names.get(event.judge) or event.model or event.judge}, {event.confidence:.0%} sure"


def no_pick(vertical: Vertical) -> str:
    return f"No pick: {why_no_pick(vertical)}."


def why_no_pick(vertical: Vertical) -> str:
    """Says whether nothing happened, or DOF could not look."""
    if vertical.signals:
        return f"{counted(vertical.signals, 'signal')} passed over"
    accounts = vertical.reach.total()
    if not_read := accounts - sum(vertical.reach[reach] for reach in READ_IN_FULL):
        return f"no signal, but {not_read:,} of {counted(accounts, 'account')} not read in full"
    return f"no signal, and {counted(accounts, 'account')} read in full"


def decision_text(decision: Decision, same_as_title: str = "") -> str:
    parts = [
        {"accept": "accepted", "reject": "rejected", None: ""}[decision.choice],
        decision.reason,
        decision.other_name and f"about {decision.other_name}",
        {True: "pinned", False: "unpinned", None: ""}[decision.pinned],
        "reworded" if {"headline", "amount", "why_it_matters"} & decision.given().keys() else "",
        decision.outcome and f"outcome {decision.outcome}",
        decision.category and f"category {decision.category}",
        decision.vertical and f"vertical {decision.vertical}",
        f"strength {decision.strength}" if decision.strength else "",
        decision.same_as and f"same as {f'“{same_as_title}”' if same_as_title else decision.same_as}",
        decision.note and f"“{decision.note}”",
    ]
    return ", ".join(filter(None, parts)) + (f" ({decision.analyst})" if decision.analyst else "")


def why_listed(event: JudgedEvent) -> str:
    """What an analyst should look at: the flags, and the reason where the event did not pass."""
    is_explained = event.status in {"pending", "rejected"} or (event.follows and event.status == "valid")
    reason = event.reason if is_explained or (event.status == "held" and not event.flags) else ""
    flags = (_FLAG_TEXTS.get(flag) or label(flag) for flag in event.flags)
    return ". ".join(filter(None, (*flags, reason)))


def dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"
