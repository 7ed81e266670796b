"""A home's job for a week, or for today."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dof_core.collect.links import Span
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of
from dof_pipeline.collect.engine.job import Job, span_of
from dof_resources.home import Home
from dof_resources.web.archive import load_archive


def weekly_job(
    home: Home,
    week: Week,
    subjects: Sequence[Subject],
    *,
    replay: Path | None = None,
    discover: bool = True,
    refresh: bool = False,
) -> Job:
    now = load_archive(replay).recorded_at if replay else datetime.now(UTC)
    job = _job(home, subjects, week.key, span_of(home.ledger, home.settings, week), now)
    return replace(job, week=week, replay=replay, discover=discover, refresh=refresh)


def daily_job(home: Home, subjects: Sequence[Subject], now: datetime, name: str) -> Job:
    today = home.settings.day_at(now)
    span = Span(today - timedelta(days=home.settings.collect.discovery_days - 1), today)
    return _job(home, subjects, f"{monday_of(today)} {today} {name}", span, now)


def _job(home: Home, subjects: Sequence[Subject], scope: str, span: Span, now: datetime) -> Job:
    return Job(home.settings, home.keys, home.ledger, home.embedder.embed, subjects, scope, span, now)
