"""Every news source, and which of them a home uses."""

import os
from weakref import WeakKeyDictionary

from dof_core.inputs.settings import Settings
from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources import bing_news, gdelt, gdelt_doc, google_news, newsdata, sec, serper, wires
from dof_pipeline.collect.news.sources.source import Source
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.keys import Keys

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


def sources_off(settings: Settings, keys: Keys) -> dict[str, str]:
    """How to turn on each source that is off."""
    return {kind.name: remedy for kind in SOURCES if (remedy := _remedy(kind(settings.sources), settings, keys))}


def sources_off_in(week: Week, settings: Settings, keys: Keys, ledger: Ledger) -> dict[str, str]:
    """With those that were as good as off in this week."""
    off, polled = sources_off(settings, keys), wires.Wires(settings.sources)
    if polled.name not in off and (reason := polled.why_unread(ledger, week.monday)):
        off[polled.name] = reason
    return off


def sources_on(job: Job) -> list[Source]:
    """A replay has only those of which its archive holds something."""
    off = sources_off(job.settings, job.keys)
    on = [kind(job.settings.sources) for kind in SOURCES if kind.name not in off]
    if archive := job.archive:
        return [source for source in on if any(map(archive.holds_under, source.settings.addresses()))]
    return on


def sources_of(run: Run) -> dict[str, Source]:
    if run not in _OF_RUN:
        _OF_RUN[run] = {source.name: source for source in sources_on(run.job)}
    return _OF_RUN[run]


def _remedy(source: Source, settings: Settings, keys: Keys) -> str:
    own, default = source.settings, type(source.settings)()
    if not own.enabled:
        terms = "" if default.enabled else ", if its terms allow your use"
        return f"Set sources.{source.name}.enabled to true in settings.yaml{terms}."
    is_public = not set(map(host_of, own.addresses())).isdisjoint(map(host_of, own.public_addresses()))
    is_barred = is_public and os.environ.get(PUBLIC_SOURCES) == "off"
    return source.lacks(settings, keys) or (f"Unset {PUBLIC_SOURCES}." if is_barred else "")
