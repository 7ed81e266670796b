"""The review workbook.

The cells that an analyst fills are always written empty, and stored decisions show in a column of their own.
So a row that nobody touched says nothing, however old the file is.
"""

from collections.abc import Iterable

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import label
from dof_core.model.rows import JudgedEvent
from dof_core.model.urls import host_of
from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.render.sheets.table import Cell, Column, Link, Table

STRENGTHS = range(1, 6)

_STEPS = (
    ("To confirm", "Choose accept under Decision, in the yellow cells of either sheet. Leave other rows empty."),
    ("To correct", "Choose the right category, vertical or strength. A correction alone counts as accept."),
    ("To rescue", "An event that was not judged, or is no signal, needs a category before it can be ranked."),
    ("To drop", "Choose reject. This works on a pick too: the next signal takes its place."),
    ("To merge two", "Copy the Event ID of one event into the Same as cell of the other."),
    ("To change your mind", "Fill the row again. The newer decision replaces the one under Already decided."),
    ("To finish", "Save, then run: dof review import review.xlsx. You may sort, filter and add columns first."),
)


def review_tables(report: Report) -> list[Table]:
    """What waits for an analyst, the picks, and what is flagged or decided; then every other event; then the guide."""
    decided = {decision.event_id: wording.decision_text(decision) for decision in report.decisions}
    picks = {pick.event_id: pick for pick in report.picks}
    columns = _columns(report.taxonomy)

    def table(name: str, events: Iterable[JudgedEvent]) -> Table:
        rows = [_row(picks.get(e.event_id, e), e.event_id in picks, decided.get(e.event_id, "")) for e in events]
        return Table(name=name, columns=columns, rows=rows, frozen_columns=2)

    rest = sorted(
        (event for event in report.events if event.status in {"valid", "rejected"}),
        key=lambda event: (event.status != "valid", event.company.casefold(), event.event_id),
    )
    noted = (event for event in rest if event.flags or event.event_id in decided)
    first = {event.event_id: event for event in (*report.to_review, *report.picks, *noted)}
    return [
        table("Review", first.values()),
        table("Other events", (event for event in rest if event.event_id not in first)),
        _guide(report.taxonomy),
    ]


def _columns(taxonomy: Taxonomy) -> tuple[Column, ...]:
    keep = "Leave empty to keep the verdict's."
    return (
        Column("company", 18, "prose"),
        Column("headline", 36, "prose"),
        Column("evidence", 48, "prose"),
        Column("source", 16),
        Column("why_listed", 22, "prose"),
        Column("verdict", 24, "prose"),
        Column("decision", 11, "input", choices=("accept", "reject")),
        Column("category", 14, "input", choices=tuple(taxonomy.categories), hint=keep),
        Column("vertical", 22, "input", choices=taxonomy.verticals, hint=keep),
        Column("strength", 11, "input", choices=STRENGTHS, hint=keep),
        Column("same_as", 18, "input", hint="The Event ID of the event that this one repeats."),
        Column("note", 26, "input"),
        Column("analyst", 12, "input"),
        Column("event_id", 18, title="Event ID"),
        Column("already_decided", 30, "prose"),
        Column("status", 10),
        Column("published", 12, "date"),
        Column("verification", 14),
        Column("owner", 16),
    )


def _row(event: JudgedEvent, is_pick: bool, decided: str) -> tuple[Cell, ...]:
    standing = ("Provisional pick" if event.status == "held" else "Pick") if is_pick else ""
    return (
        event.company,
        event.title,
        event.evidence,
        Link(host_of(event.link), event.link),
        ". ".join(filter(None, (standing, wording.why_listed(event)))),
        _verdict(event),
        *[None] * 7,
        event.event_id,
        decided,
        event.status,
        event.published,
        event.verification,
        event.owner,
    )


def _verdict(event: JudgedEvent) -> str:
    if event.status == "pending":
        return "Not judged"
    sure = "" if event.decided_by else f", {event.confidence:.0%} sure"
    if event.category == "none":
        return (
            f"No signal{sure}" if event.judged_category in {"", "none"} else f"Rejected {event.judged_category}{sure}"
        )
    return f"{label(event.category)}, strength {event.strength}, {event.vertical}{sure}"


def _guide(taxonomy: Taxonomy) -> Table:
    rows = list(_STEPS)
    for name, category in taxonomy.categories.items():
        scale = "; ".join(f"{strength}: {meaning}" for strength, meaning in sorted(category.strength.items()))
        rows.append((name, category.definition + (f" Strength {scale}." if scale else "")))
    return Table(name="Guide", columns=(Column("topic", 22), Column("guidance", 120, "prose")), rows=rows)
