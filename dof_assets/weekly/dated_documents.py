"""Documents dated, and checked against their company."""

from functools import partial

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import LlmResource
from dof_core.catalog import DATED_DOCUMENTS, RAW_DOCUMENTS
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_pipeline.dating import date_documents
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.storage.tables import Tables


@dg.asset(
    deps=["raw_documents"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(DATED_DOCUMENTS),
)
def dated_documents(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    ledger: dg.ResourceParam[Ledger],
    tables: dg.ResourceParam[Tables],
    llm: LlmResource,
) -> dg.MaterializeResult[None]:
    """Each document with its day of publication, the rung that gave it, its window and a company check."""
    week = week_of(context, home)
    documents = tables.read(RAW_DOCUMENTS, week.monday)
    subjects = subjects_of_week(home, week.monday)
    dated = date_documents(ledger, llm.client(home, week), week, subjects, documents, partial(is_about_theme, home))
    late = sum(document.window == "late" for document in dated)
    return summary_of(DATED_DOCUMENTS, tables.write(DATED_DOCUMENTS, week.monday, dated), late=late)


reconciles = reconciliation_of(DATED_DOCUMENTS)
