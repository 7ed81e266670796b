"""The reported events that decisions are made about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, Table
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import JudgedEvent, Row
from dof_core.review.page_changes import as_event
from dof_core.stories.identity import survivor
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import relatives_of
from dof_resources.storage.tables import Tables
from dof_resources.storage.warehouse import week_records


@dataclass(frozen=True, slots=True)
class ReportedEvent:
    event: JudgedEvent
    """Without its copies."""
    week: date


def find_events(
    ledger: Ledger, tables: Tables, weeks: Sequence[date], taxonomy: Taxonomy, event_ids: Collection[str]
) -> dict[str, ReportedEvent]:
    """These weeks' events and page changes, by id. An id that was merged away gives the event that took it in."""
    with ledger.read() as connection:
        known, rulings = relatives_of(connection, event_ids), rulings_in_force(connection)
    wanted = sorted({"", *event_ids, *known})
    found = {
        change.event_id: ReportedEvent(as_event(change, None, taxonomy), week)
        for week, change in _rows(tables, weeks, PAGE_EVENTS, wanted)
    }
    for week, event in sorted(_rows(tables, weeks, CLASSIFIED_EVENTS, wanted), key=lambda row: bool(row[1].judge)):
        if event.event_id in rulings and event.category == "none":  # A category given earlier still stands.
            event = replace(event, category=rulings[event.event_id].decision.category or event.category)
        found[event.event_id] = ReportedEvent(event, week)
    return {key: hit for key in event_ids if (hit := found.get(key) or found.get(survivor(key, known)))}


def _rows(tables: Tables, weeks: Sequence[date], table: Table[Row], event_ids: list[str]) -> list[tuple[date, Row]]:
    condition = "event_id IN (SELECT unnest(?))"
    records = week_records(tables.folder, table.name, weeks, condition, event_ids)
    names = {field.name for field in fields(table.row)} - {"copies"}  # type: ignore[arg-type]

    def row_of(record: dict[str, Any]) -> Row:
        stored = {name: value for name, value in record.items() if name in names and value is not None}
        return table.row(**{name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()})

    return [(record["week"], row_of(record)) for record in records]
