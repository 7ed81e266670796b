"""Documents dated, and checked against their company."""

from collections.abc import Iterator
from functools import partial

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.partitions import week_of
from dof_assets.resources.llm import LlmResource
from dof_assets.resources.stages import StagesResource
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import DATED_DOCUMENTS, RAW_DOCUMENTS
from dof_core.model.rows import DatedDocument
from dof_core.stories.events import starts_event
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_pipeline.dating import date_documents
from dof_resources.home import Home
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import EncodedTable

_DATED_AT_ONCE = 4_000


@table_asset(DATED_DOCUMENTS, reads=[RAW_DOCUMENTS])
def dated_documents(
    context: dg.AssetExecutionContext,
    raw_documents: EncodedTable,
    home: dg.ResourceParam[Home],
    llm: LlmResource,
    stages: StagesResource,
) -> dg.Output[EncodedTable]:
    """Each document with its day of publication, the rung that gave it, its window and a company check."""
    model = llm.client(week := week_of(context, home.settings))

    def rows() -> Iterator[DatedDocument]:
        parts = raw_documents.by_subject(_DATED_AT_ONCE)
        is_on_theme = partial(is_about_theme, home.settings.topics, home.embedder.embed)
        return date_documents(home.ledger, model, week, stage.subjects, parts, is_on_theme)

    stage = stages.begin(context, model and model.identity)
    dated = stage.table(DATED_DOCUMENTS, rows, lambda: bool(model and model.owes_answers))
    late = sum(map(starts_event, rows_of(DatedDocument, dated.frame.filter(window="late"))))
    return table_output(dated, **stage.metadata, late_documents=late)


reconciles = reconciliation_of(DATED_DOCUMENTS)
