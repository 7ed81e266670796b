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
    whose = {"subject_id": subject_id} if subject_id else {}
    for frame in (frame for monday in weeks for frame in _frames(tables, monday, whose) if frame.height):
        for entry in rows_of(PastSignal, frame):
            decision = by_event.get(entry.event_id)
            if not (decision and decision.choice == "reject" and entry.status == "open"):
                yield replace(entry, title=decision.headline) if decision and decision.headline else entry


def _frames(tables: Tables, monday: date, whose: dict[str, str]) -> Iterator[pl.DataFrame]:
    yield tables.frame(RANKINGS, monday, _COLUMNS, **whose)
    judged = tables.load(CLASSIFIED_EVENTS, monday)
    rumours = judged.select([*_COLUMNS, "judged_category"], timing="rumour", kind="account", decided_by="", **whose)
    yield rumours.filter(pl.col("judged_category") != NONE).with_columns(category="judged_category")
    if tables.file(PAGE_EVENTS, monday).exists():
        changes = tables.frame(PAGE_EVENTS, monday, _CHANGE_COLUMNS, duplicate_of="", **whose)
        yield changes.join(judged.select(["event_id"]), "event_id", "anti").with_columns(
            published="observed",
            category="surface",
            link="url",
            vertical=pl.lit(""),
            strength=0,
            status=pl.lit("open"),
            verification=pl.lit("verified"),
        )
