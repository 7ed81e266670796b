"""`dof digest`."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from dof_cli.options import HomeOption, open_home

MonthOption = Annotated[
    str | None, typer.Option("--month", metavar="MONTH", help="Such as 2026-12. Default: the last complete month.")
]


def digest(month: MonthOption = None, home: HomeOption = None) -> None:
    """Write each topic's digest of a month, as Markdown and HTML."""
    from dof_cli.runner import run_month, sending_alerts
    from dof_cli.summary import show_digests
    from dof_core.topics.months import month_before, parse_month
    from dof_pipeline.topics.digests import require_topics
    from dof_resources.llm.connect import connect

    opened = open_home(home)
    first_day = parse_month(month) if month else month_before(opened.settings.day_at(datetime.now(UTC)))
    require_topics(opened, first_day)
    connect(opened.settings.llm, opened.keys, opened.ledger)
    with sending_alerts(opened):
        run_month(opened, first_day)
    show_digests(opened.ledger, opened.tables, opened.storage, first_day)
