"""A week's volumes and spikes, from the ledger's headlines. What was fetched makes no difference to them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from dof_core.catalog import TOPIC_VOLUMES
from dof_core.collect.coverage import TaskOutcome
from dof_core.collect.links import Link, Span
from dof_core.collect.news.search import DEEPER, SECOND_SOURCE, each_day, monthly_start
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import Embed
from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.stories.documents import Document
from dof_core.stories.merge import merge_copies
from dof_core.topics.rows import TopicVolume
from dof_core.topics.spikes import with_spikes
from dof_core.topics.volumes import Observed, Told, count_volumes
from dof_pipeline.collect.coverage import outcomes_by_pair
from dof_pipeline.collect.engine.job import span_of
from dof_pipeline.merging.stories import merge_version
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import links_between
from dof_resources.ledger.collection.news import read_notes, save_notes
from dof_resources.ledger.collection.outcomes import outcomes_of
from dof_resources.ledger.database import Ledger

if TYPE_CHECKING:  # Collecting processes import this module, and need no Polars.
    from dof_resources.storage.tables import Tables

LONGEST_MONTH = timedelta(weeks=5)
"""A monthly topic's rows are all in the week in which it was due."""


def week_volumes(home: Home, week: Week, subjects: Sequence[Subject]) -> list[TopicVolume]:
    if not (topics := [subject for subject in subjects if subject.kind != "account"]):
        return []
    span, settings = span_of(home.ledger, home.settings, week), home.settings.topics.spikes
    looks: dict[str, dict[str, list[TaskOutcome]]] = defaultdict(dict)
    with home.ledger.read() as connection:
        outcomes, _ = outcomes_of(connection, week.monday)
    for (subject_id, source), its_looks in outcomes_by_pair(outcomes, topics).items():
        looks[subject_id][source] = its_looks
    stories = partial(_stories, home.ledger, home.settings.merge, home.embedder.embed, week)
    observed = {
        topic: Observed(days, stories(topic, days[0]), looks[topic.id])
        for topic in topics
        if (days := _days_due(topic, week, span))
    }
    since = week.monday - LONGEST_MONTH - timedelta(days=settings.history_days)
    return with_spikes(count_volumes(observed), stored_volumes(home.tables, since, week.shifted(-1).monday), settings)


def stored_volumes(tables: "Tables", first: date, last: date) -> list[TopicVolume]:
    """The rows of the weeks whose Mondays lie in these days."""
    weeks = (monday for monday in tables.partitions(TOPIC_VOLUMES) if first <= monday <= last)
    return [row for monday in weeks for row in tables.read(TOPIC_VOLUMES, monday)]


def _days_due(topic: Subject, week: Week, span: Span) -> list[date]:
    first = week.monday if topic.is_weekly else monthly_start(week)
    return [day for day in each_day((first, week.sunday)) if span.calls_for(topic.id, day)] if first else []


def _stories(
    ledger: Ledger, settings: MergeSettings, embed: Embed, week: Week, topic: Subject, first: date
) -> list[Told]:
    """The week before is merged too, so that a reprint of its story is not counted as new."""
    with ledger.read() as connection:
        links = links_between(connection, topic.id, first - timedelta(weeks=1), week.sunday)
    copies: dict[str, list[Link]] = defaultdict(list)
    for link in links:
        # A search that follows from a story or a spike would raise the count that started it.
        if link.day and link.found.state != "dropped" and not link.found.source.endswith((SECOND_SOURCE, DEEPER)):
            copies[link.url].append(link)
    documents = [Document(url, same[0].found.hit.title, published=same[0].day) for url, same in copies.items()]
    return [
        Told(
            day=min(link.day for url in urls for link in copies[url] if link.day),
            urls=frozenset(urls),
            sources=frozenset(link.found.source for url in urls for link in copies[url]),
        )
        for urls in _merged(ledger, settings, embed, week, topic, documents)
    ]


def _merged(
    ledger: Ledger, settings: MergeSettings, embed: Embed, week: Week, topic: Subject, documents: Sequence[Document]
) -> list[list[str]]:
    note = f"counted {week.key} {topic.id}"
    key = digest(merge_version(settings), topic, *documents)
    with ledger.read() as connection:
        stored: dict[str, list[list[str]]] = read_notes(connection, [note]).get(note, {})
    if key not in stored:
        stories = merge_copies(topic, documents, embed, settings)
        stored = {key: [[document.url for document in story.documents] for story in stories]}
        with ledger.write() as connection:
            save_notes(connection, [(note, stored)])
    return stored[key]
