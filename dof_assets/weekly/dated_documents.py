"""Documents dated, and checked against their company."""

from functools import partial

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.partitions import week_of
from dof_assets.resources.llm import LlmResource
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import DATED_DOCUMENTS, RAW_DOCUMENTS
from dof_core.model.rows import RawDocument
from dof_core.stories.events import starts_event
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_pipeline.dating import date_documents
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.storage.tables import EncodedTable


@table_asset(DATED_DOCUMENTS, reads=[RAW_DOCUMENTS])
def dated_documents(
    context: dg.AssetExecutionContext, raw_documents: list[RawDocument], home: dg.ResourceParam[Home], llm: LlmResource
) -> dg.Output[EncodedTable]:
    """Each document with its day of publication, the rung that gave it, its window and a company check."""
    week = week_of(context, home)
    subjects = subjects_of_week(home.ledger, week.monday)
    dated = date_documents(home.ledger, llm.client(week), week, subjects, raw_documents, partial(is_about_theme, home))
    late = sum(document.window == "late" and starts_event(document) for document in dated)
    return table_output(DATED_DOCUMENTS, week.monday, dated, late_documents=late)


reconciles = reconciliation_of(DATED_DOCUMENTS)
