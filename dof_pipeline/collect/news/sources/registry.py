"""Every news source, and which of them a home uses."""

import os
from weakref import WeakKeyDictionary

from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources import bing_news, gdelt, gdelt_doc, google_news, newsdata, sec, serper, wires
from dof_pipeline.collect.news.sources.source import Source
from dof_resources.home import Home

SOURCES: list[type[Source]] = [
    gdelt.Gdelt,
    gdelt_doc.GdeltDoc,
    wires.Wires,
    sec.Sec,
    serper.Serper,
    newsdata.NewsData,
    google_news.GoogleNews,
    bing_news.BingNews,
]

PUBLIC_SOURCES = "DOF_PUBLIC_SOURCES"
"""Set to `off`, it stops every source that is still at its public address, whatever the settings say."""

_OF_RUN: WeakKeyDictionary[Run, dict[str, Source]] = WeakKeyDictionary()


def sources_off(home: Home, week: Week | None = None) -> dict[str, str]:
    """How to turn on each source that is off, or that was as good as off in this week."""
    off = {source.name: remedy for kind in SOURCES if (remedy := _remedy(source := kind(home)))}
    if week and wires.Wires.name not in off and (reason := wires.Wires(home).why_unread(week.monday)):
        off[wires.Wires.name] = reason
    return off


def sources_on(job: Job) -> list[Source]:
    """A replay has only those of which its archive holds something."""
    on = [source for kind in SOURCES if not _remedy(source := kind(job.home))]
    if archive := job.archive:
        return [source for source in on if any(map(archive.holds_under, source.settings.addresses()))]
    return on


def sources_of(run: Run) -> dict[str, Source]:
    if run not in _OF_RUN:
        _OF_RUN[run] = {source.name: source for source in sources_on(run.job)}
    return _OF_RUN[run]


def _remedy(source: Source) -> str:
    settings, default = source.settings, type(source.settings)()
    if not settings.enabled:
        terms = "" if default.enabled else ", if its terms allow your use"
        return f"Set sources.{source.name}.enabled to true in settings.yaml{terms}."
    is_public = not set(map(host_of, settings.addresses())).isdisjoint(map(host_of, settings.public_addresses()))
    is_barred = is_public and os.environ.get(PUBLIC_SOURCES) == "off"
    return source.lacks() or (f"Unset {PUBLIC_SOURCES}." if is_barred else "")
