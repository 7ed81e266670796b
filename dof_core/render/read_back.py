"""The rows that a written file really holds, for reconciliation with the tables."""

from collections.abc import Iterable

import fastexcel
import polars as pl

from dof_core.render.report import Report
from dof_core.render.table import inert
from dof_core.render.text import plain
from dof_core.taxonomy import fold

Key = tuple[str, ...]
_AUDIT_KEY = ("company", "url", "status", "event_id")
_EVENT_KEY = ("event_id",)


def read_back(name: str, content: bytes) -> list[Key]:
    """The sorted keys of the rows in one of the files of `render_files`."""
    wanted = [fold(column) for column in (_AUDIT_KEY if name.startswith("audit.") else _EVENT_KEY)]
    if name.endswith(".csv"):
        frame = pl.read_csv(content, infer_schema=False)
    else:
        book = fastexcel.read_excel(content)
        frame = book.load_sheet(0, dtypes="string", use_columns=lambda c: fold(c.name) in wanted).to_polars()
    return _keys(frame.rename(fold).select(wanted).fill_null("").iter_rows())


def expected_keys(name: str, report: Report) -> list[Key]:
    """What `read_back` gives where the file is whole."""
    if name.startswith("audit."):
        return _keys((row.company, row.url, row.status, row.event_id) for row in report.audit)
    return _keys((signal.event_id,) for signal in report.signals if signal.pick or signal.status == "valid")


def _keys(rows: Iterable[Iterable[str]]) -> list[Key]:
    """A value as CSV holds it, whether it came from a table, a workbook or the CSV itself."""
    return sorted(tuple(inert(plain(value))[:4_000] for value in row) for row in rows)
