"""An asset that is a weekly table, and what the Dagster UI shows of it: versions, columns, counts and first rows."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import dagster as dg
import polars as pl

from dof_assets.failures import explained
from dof_assets.inputs import settings
from dof_assets.partitions import WEEKLY
from dof_assets.versions import asset_version
from dof_core.catalog import Table
from dof_core.model.text import squeeze
from dof_resources.storage.frames import column_type
from dof_resources.storage.tables import EncodedTable

PREVIEW_ROWS = 12
TABLE_OUT = dg.Out(EncodedTable, io_manager_key="tables")
_MARKDOWN = re.compile(r"([\\`*_\[\]<>|!&~:])")


def table_asset(
    table: Table[Any], *, reads: Sequence[Table[Any]] = (), deps: Sequence[str | dg.SourceAsset] = ()
) -> Callable[[Callable[..., dg.Output[EncodedTable]]], dg.AssetsDefinition]:
    """The function is given each table that it `reads`. It finds its other `deps` by itself."""

    def define(compute: Callable[..., dg.Output[EncodedTable]]) -> dg.AssetsDefinition:
        asset: dg.AssetsDefinition = dg.asset(
            ins={upstream.name: dg.AssetIn(dagster_type=dg.Any) for upstream in reads},
            deps=[*deps, settings],
            io_manager_key="tables",
            **table_traits(table, compute.__module__),
        )(explained(compute))
        return asset

    return define


def table_traits(table: Table[Any], module: str) -> dict[str, Any]:
    return {
        "name": table.name,
        "partitions_def": WEEKLY,
        "group_name": "week",
        "kinds": {"parquet"},
        "metadata": schema_of(table),
        "code_version": asset_version(module),
    }


def table_output(encoded: EncodedTable, **metadata: Any) -> dg.Output[EncodedTable]:
    summary = summary_of(encoded.table, encoded.frame)
    return dg.Output(encoded, metadata=summary | metadata, data_version=dg.DataVersion(encoded.version))


def schema_of(table: Table[Any]) -> dict[str, dg.TableSchema]:
    columns = [
        dg.TableColumn(name, column_type(hint).base_type().__name__, note)
        for name, (hint, note) in table.columns().items()
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def summary_of(table: Table[Any], frame: pl.DataFrame) -> dict[str, Any]:
    """Rows by status are a table of their own, lest they be taken for counts of signals or picks."""
    rows = frame.select(table.preview).head(PREVIEW_ROWS).iter_rows()
    summary = {"dagster/row_count": frame.height, "preview": _markdown_table(table.preview, rows)}
    for column in {"status", "state"}.intersection(frame.columns):
        summary[f"rows_by_{column}"] = text_table((column, "rows"), sorted(frame[column].value_counts().iter_rows()))
    return summary


def picks_table(signals: pl.DataFrame) -> dg.TableMetadataValue | str:
    rows = signals.filter("pick").select("vertical", "company", "headline", "category", "strength").rows()
    return text_table(("vertical", "company", "pick", "category", "strength"), rows) if rows else "No pick this week."


def text_table(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> dg.TableMetadataValue:
    records = [dg.TableRecord(dict(zip(headings, row, strict=True))) for row in rows]
    return dg.MetadataValue.table(records, dg.TableSchema([dg.TableColumn(name) for name in headings]))


def _markdown_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> dg.MarkdownMetadataValue:
    lines = [headings, ["---"] * len(headings), *([_inert(cell) for cell in row] for row in rows)]
    return dg.MetadataValue.md("\n".join(f"| {' | '.join(line)} |" for line in lines))


def _inert(cell: object) -> str:
    return _MARKDOWN.sub(r"\\\1", squeeze(str("" if cell is None else cell))[:160])
