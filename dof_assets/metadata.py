"""What the Dagster UI shows of a table: its columns, its counts and its first rows."""

import re
from typing import Any

import dagster as dg
import polars as pl

from dof_core.catalog import Table
from dof_core.model.text import squeeze
from dof_resources.storage.tables import column_type

PREVIEW_ROWS = 12
_MARKDOWN = re.compile(r"([\\`*_\[\]<>|!&~:])")


def schema_of(table: Table[Any]) -> dict[str, dg.TableSchema]:
    columns = [
        dg.TableColumn(name, column_type(hint).base_type().__name__, note)
        for name, (hint, note) in table.columns().items()
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def summary_of(table: Table[Any], frame: pl.DataFrame, **more: Any) -> dg.MaterializeResult[None]:
    counts = dict(sorted(frame["status"].value_counts().iter_rows())) if "status" in frame else {}
    rows = frame.select(table.preview).head(PREVIEW_ROWS).iter_rows()
    lines = [table.preview, ["---"] * len(table.preview), *([_inert(cell) for cell in row] for row in rows)]
    preview = dg.MetadataValue.md("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return dg.MaterializeResult(metadata={"dagster/row_count": frame.height, **counts, **more, "preview": preview})


def _inert(cell: object) -> str:
    return _MARKDOWN.sub(r"\\\1", squeeze(str("" if cell is None else cell))[:160])
