"""Labelled weeks as merging sees them, and how well a merge agrees with their events."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from dof_core.model.hits import Channel
from dof_core.model.subjects import Subject
from dof_core.stories.documents import Document, Story
from training.weeks import Row, read_accounts, read_spans


class Label(NamedTuple):
    telling: str
    """`report`, `mention` or `none`."""
    event: Row


class LabelledBatch(NamedTuple):
    """One company's documents in one span, in order of date."""

    span: str
    subject: Subject
    labels: dict[Document, Label]


def read_batches(folder: Path) -> Iterator[LabelledBatch]:
    accounts = read_accounts(folder)
    for span in read_spans(folder):
        told = {
            (event["company"], key): Label(telling, event)
            for telling in ("mention", "report")
            for event in span.events
            for key in event[f"{telling}s"]
        }
        labels: dict[str, dict[Document, Label]] = defaultdict(dict)
        for row in sorted(span.headlines.values(), key=lambda row: (row["published"][:10], row["host"], row["id"])):
            url, day = f"https://{row['host']}/n/{row['id']}", date.fromisoformat(row["published"][:10])
            for company in row["companies"]:
                is_own = row["own"] == company
                channel: Channel = "newsroom" if is_own else "news"
                document = Document(url, row["title"], row["text"], day, "", channel, is_own)
                labels[company][document] = told.get((company, row["id"]), Label("none", {}))
        yield from (LabelledBatch(span.name, accounts[company], found) for company, found in sorted(labels.items()))


def count_errors(batch: LabelledBatch, stories: Sequence[Story]) -> Counter[str]:
    """A story is of the event that most of its reports tell. An event that no story is of has been lost."""
    counts, stories_of = Counter[str](), Counter[str]()
    homes = {}
    for story in stories:
        labels = [batch.labels[document] for document in story.documents]
        if reports := [label.event["id"] for label in labels if label.telling == "report"]:
            event = max(reports, key=reports.count)
            stories_of[event] += 1
            homes |= dict.fromkeys(story.documents, event)
            days = [(one.published, bool(batch.labels[one].event)) for one in story.documents if one.published]
            counts["dated early"] += min(days)[0] < min(day for day, tells in days if tells)
            counts["led by comment"] += labels[0].telling != "report"
    events = {label.event["id"] for label in batch.labels.values() if label.telling == "report"}
    mentions = {one: label.event["id"] for one, label in batch.labels.items() if label.telling == "mention"}
    counts.update(
        {
            "events": len(events),
            "repeats": stories_of.total() - len(stories_of),
            "lost": len(events) - len(stories_of),
            "mentions": len(mentions),
            "mentions joined": sum(homes.get(one) == event for one, event in mentions.items()),
        }
    )
    return counts
