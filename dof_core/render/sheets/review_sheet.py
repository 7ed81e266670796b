"""The review workbook.

The cells that an analyst fills are written empty, and those that can be rewritten carry a checksum.
So a row that nobody touched says nothing, however old the file is.
"""

from collections.abc import Iterable

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import JudgedEvent, Signal
from dof_core.model.urls import host_of
from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.render.sheets.review_check import check_of
from dof_core.render.sheets.table import Cell, Column, Hyperlink, OutputTable
from dof_core.review.decisions import allowed_values

_MOST_SOURCES = 4
_STEPS = (
    ("To confirm", "Choose accept under Decision. Only yellow cells are read, on either sheet."),
    ("To correct", "Choose the right category, vertical or strength. A correction alone counts as accept."),
    ("To reword", "Type over Headline, Sum or Why it matters. The slide then says what you wrote."),
    ("To rescue", "An event that was not judged, or is no signal, needs a category before it can be ranked."),
    ("To drop", "Choose reject, or just a reason. This works on a pick too: the next signal takes its place."),
    ("To teach", "Near repeats follow your decision in later weeks. For another company, also give its name."),
    ("To pin", "Choose yes under Pin to make it a pick, and no to take the pin back."),
    ("To add a note", "It shows on the slide, the dashboard, the owner's digest and in the CRM. A lone - removes it."),
    ("To merge two", "Copy the Event ID of one event into the Same as cell of the other."),
    ("A page change", "Accept confirms it and reject dismisses it. Give a category to rank it as a signal."),
    ("What came of it", "Choose an Outcome, in any later week. The dashboard shows the yield."),
    ("To change your mind", "Fill the row again. The newer decision replaces the one under Already decided."),
    ("To finish", "Save, then run: dof review import review.xlsx. You may sort, filter and add columns first."),
)


def review_tables(report: Report) -> list[OutputTable]:
    """What waits for an analyst, the picks, and what is flagged or decided; then every other event; then the guide."""
    decided = {decision.event_id: wording.decision_text(decision) for decision in report.decisions}
    signals = {signal.event_id: signal for signal in report.signals}
    columns = _columns(report.taxonomy)

    def table(name: str, events: Iterable[JudgedEvent]) -> OutputTable:
        rows = (_row(report, signals.get(e.event_id, e), decided.get(e.event_id, "")) for e in events)
        cells = [[row.get(column.name) for column in columns] for row in rows]
        return OutputTable(name=name, columns=columns, rows=cells, frozen_columns=2)

    rest = sorted(
        (event for event in report.events if event.status in {"valid", "rejected"}),
        key=lambda event: (event.status != "valid", event.company.casefold(), event.event_id),
    )
    noted = (event for event in rest if event.flags or event.event_id in decided)
    first = {event.event_id: event for event in (*report.to_review, *report.picks, *report.flagged_changes, *noted)}
    return [
        table("Review", first.values()),
        table("Other events", (event for event in rest if event.event_id not in first)),
        _guide(report.taxonomy),
    ]


def _columns(taxonomy: Taxonomy) -> tuple[Column, ...]:
    keep, allowed = "Leave empty to keep the verdict's.", allowed_values(taxonomy)
    return (
        Column("company", 18, "prose"),
        Column("headline", 36, "input"),
        Column("evidence", 44, "prose"),
        Column("source", 16),
        Column("why_listed", 22, "prose"),
        Column("verdict", 24, "prose"),
        Column("decision", 11, "input", choices=allowed["choice"]),
        Column("category", 14, "input", choices=allowed["category"], hint=keep),
        Column("vertical", 22, "input", choices=allowed["vertical"], hint=keep),
        Column("strength", 11, "input", choices=allowed["strength"], hint=keep),
        Column("same_as", 18, "input", hint="The Event ID of the event that this one repeats."),
        Column("note", 26, "input", hint="Shown on the slide, and to the account's owner."),
        Column("analyst", 12, "input"),
        Column("event_id", 18, title="Event ID"),
        Column("reason", 16, "input", choices=allowed["reason"], hint="Why it is rejected."),
        Column("other_company", 18, "input", hint="The company that it is really about, as the story names it."),
        Column("pin", 7, "input", choices=("yes", "no")),
        Column("sum", 14, "input"),
        Column("why_it_matters", 40, "input"),
        Column("outcome", 12, "input", choices=allowed["outcome"]),
        Column("already_decided", 30, "prose"),
        Column("angle", 40, "prose"),
        Column("context", 40, "prose"),
        Column("summary", 50, "prose"),
        Column("why_it_won", 36, "prose"),
        Column("proof", 30, "prose"),
        Column("original_headline", 36, "prose"),
        Column("status", 10),
        Column("published", 12, "date"),
        Column("verification", 14),
        Column("owner", 16),
        Column("check", 8, hint="DOF tells by this which cells you edited. Leave it as it is."),
    )


def _row(report: Report, event: JudgedEvent, decided: str) -> dict[str, Cell]:
    pick = event if isinstance(event, Signal) and event.pick else None
    standing = ("Provisional pick" if pick.provisional else "Pick") if pick else ""
    outlets = ", ".join(name for name, _ in wording.sources(event)[:_MOST_SOURCES])
    texts = {
        "company": event.company,
        "headline": wording.headline(event),
        "evidence": event.evidence,
        "source": host_of(event.link),
        "why_listed": ". ".join(filter(None, (standing, wording.why_listed(event)))),
        "verdict": _verdict(event),
        "event_id": event.event_id,
        "sum": event.amount,
        "why_it_matters": event.why_it_matters,
        "already_decided": decided,
        "angle": wording.angle(event),
        "context": " ".join(f"{name} {text}." for name, text in wording.context(report, pick)) if pick else "",
        "summary": event.summary if pick else "",
        "why_it_won": pick.standing if pick else "",
        "proof": f"{wording.verification(event)}{' (late)' * event.late}. {outlets}",
        "original_headline": event.title if event.title != wording.headline(event) else "",
        "status": "page change" if event.status == "open" else event.status,
        "published": str(event.published),
        "verification": event.verification,
        "owner": event.owner,
    }
    return {
        **texts,
        "source": Hyperlink(texts["source"], event.link),
        "published": event.published,
        "check": check_of(texts),
    }


def _verdict(event: JudgedEvent) -> str:
    if event.status == "pending":
        return "Not judged"
    if event.status == "open":
        return f"Page change: {event.subtype.replace('_', ' ')}"
    sure = "" if event.decided_by else f", {event.confidence:.0%} sure"
    if event.category == "none":
        return (
            f"No signal{sure}" if event.judged_category in {"", "none"} else f"Rejected {event.judged_category}{sure}"
        )
    return f"{wording.kind_of_signal(event)}, strength {event.strength}, {event.vertical}{sure}"


def _guide(taxonomy: Taxonomy) -> OutputTable:
    rows = list(_STEPS)
    for name, category in taxonomy.categories.items():
        scale = "; ".join(f"{strength}: {meaning}" for strength, meaning in sorted(category.strength.items()))
        rows.append((name, category.definition + (f" Strength {scale}." if scale else "")))
    return OutputTable(name="Guide", columns=(Column("topic", 22), Column("guidance", 120, "prose")), rows=rows)
