"""The rows that a written file really holds, for reconciliation with the tables."""

import io
from collections.abc import Iterable, Iterator

from dof_core.language.display import plain
from dof_core.model.text import fold
from dof_core.render.report import Report
from dof_core.render.sheets.table import inert

Key = tuple[str, ...]
_AUDIT_KEY = ("company", "url", "status", "event_id")
_KEY_LENGTH = 4_000
"""Less than any file keeps of an over-long value."""


def read_back(name: str, content: bytes) -> list[str]:
    """The sorted keys of the rows in one of the files of `render_files`. The deck and dashboard give their picks."""
    if name == "deck.pptx":
        return _keys(_deck_picks(content))
    if name == "dashboard.html":
        return _keys(_page_events(content, "article.pick"))
    if name.startswith("owners/"):
        return _keys(_page_events(content, "[data-event]"))
    columns = [fold(column) for column in (_AUDIT_KEY if name.startswith("audit.") else ("event_id",))]
    return _keys((_csv_rows if name.endswith(".csv") else _workbook_rows)(content, columns))


def expected_keys(name: str, report: Report) -> list[str]:
    """What `read_back` gives where the file is whole, straight from the tables."""
    stem = name.partition(".")[0]
    if stem == "audit":
        return _keys((row.company, row.url, row.status, row.event_id) for row in report.audit)
    published = [signal for signal in report.signals if signal.pick or signal.status == "valid"]
    if name.startswith("owners/"):
        owned = {account.id for owner in report.owners if owner.digest_file == name for account in owner.accounts}
        return _keys((signal.event_id,) for signal in published if signal.subject_id in owned)
    picks = [signal.event_id for signal in report.signals if signal.pick]
    event_ids = {
        "deck": picks,
        "dashboard": picks,
        "signals": [signal.event_id for signal in published],
        "crm": [signal.event_id for signal in published],
        "review": [e.event_id for e in report.events if e.status in {"valid", "held", "pending", "rejected"}]
        + [change.event_id for change in report.flagged_changes],
        "page_changes": [event.event_id for event in report.page_events if not event.duplicate_of],
    }
    return _keys((event_id,) for event_id in event_ids[stem])


def _keys(rows: Iterable[Key]) -> list[str]:
    """Each row's values as CSV holds them, whether they came from a table, a workbook or the CSV itself."""
    return sorted(" ".join(inert(plain(value))[:_KEY_LENGTH] for value in row) for row in rows)


def _csv_rows(content: bytes, columns: list[str]) -> Iterator[Key]:
    import polars as pl

    yield from pl.read_csv(content, infer_schema=False).rename(fold).select(columns).fill_null("").iter_rows()


def _workbook_rows(content: bytes, columns: list[str]) -> Iterator[Key]:
    import fastexcel

    book = fastexcel.read_excel(content)
    for name in book.sheet_names:
        sheet = book.load_sheet(name, dtypes="string", use_columns=lambda column: fold(column.name) in columns)
        if sheet.selected_columns:
            yield from sheet.to_polars().rename(fold).select(columns).fill_null("").iter_rows()


def _deck_picks(content: bytes) -> Iterator[Key]:
    from pptx import Presentation

    from dof_core.render.deck.pick_slides import EVENT_NOTE

    for slide in Presentation(io.BytesIO(content)).slides:
        notes = slide.notes_slide.notes_text_frame.text.split("\n") if slide.has_notes_slide else []
        yield from ((line.removeprefix(EVENT_NOTE),) for line in notes if line.startswith(EVENT_NOTE))


def _page_events(content: bytes, selector: str) -> Iterator[Key]:
    from selectolax.lexbor import LexborHTMLParser

    return ((node.attributes["data-event"] or "",) for node in LexborHTMLParser(content).css(selector))
