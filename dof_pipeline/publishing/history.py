"""What earlier weeks' tables hold about the accounts, in a form light enough to load for a year."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from datetime import date

import polars as pl

from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, RANKINGS
from dof_core.review.decisions import Decision
from dof_core.signals.insights import PastSignal
from dof_core.signals.verdict import NONE
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import Tables

_COLUMNS = [field.name for field in fields(PastSignal)]
_CHANGE_COLUMNS = ["week", "event_id", "subject_id", "observed", "surface", "title", "url", "duplicate_of"]


def past_entries(
    tables: Tables, weeks: Iterable[date], decisions: Iterable[Decision], subject_id: str = ""
) -> Iterator[PastSignal]:
    """Signals, held events, rumours and page changes, as the analysts left them: one account's, or all."""
    by_event = {decision.event_id: decision for decision in decisions}
    for frame in (frame for monday in weeks for frame in _frames(tables, monday)):
        for entry in rows_of(PastSignal, frame.filter(subject_id=subject_id) if subject_id else frame):
            decision = by_event.get(entry.event_id)
            if not (decision and decision.choice == "reject" and entry.status == "open"):
                yield replace(entry, title=decision.headline) if decision and decision.headline else entry


def _frames(tables: Tables, monday: date) -> Iterator[pl.DataFrame]:
    yield tables.frame(RANKINGS, monday, _COLUMNS)
    judged = tables.frame(CLASSIFIED_EVENTS, monday, [*_COLUMNS, "judged_category", "kind", "decided_by"])
    rumours = judged.filter(pl.col("judged_category") != NONE, timing="rumour", kind="account", decided_by="")
    yield rumours.with_columns(category="judged_category")
    if tables.file(PAGE_EVENTS, monday).exists():
        changes = tables.frame(PAGE_EVENTS, monday, _CHANGE_COLUMNS).filter(duplicate_of="")
        yield changes.join(judged, "event_id", "anti").with_columns(
            published="observed",
            category="surface",
            link="url",
            vertical=pl.lit(""),
            strength=0,
            status=pl.lit("open"),
            verification=pl.lit("verified"),
        )
