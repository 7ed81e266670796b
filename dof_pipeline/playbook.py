"""The home's playbook: applied to a week's events, or tried on past weeks without publishing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_core.model.embedding import Embed
from dof_core.model.rows import JudgedEvent, Signal
from dof_core.model.subjects import Subject
from dof_core.playbook.file import Playbook
from dof_core.playbook.fit import apply_playbook, without_fit
from dof_core.signals.ranking import rank
from dof_pipeline.embedded import headline_embedder
from dof_pipeline.subjects import subjects_of_week
from dof_resources.encoder import encode
from dof_resources.home import Home


@dataclass(frozen=True, slots=True)
class PlaybookTrial:
    monday: date
    published: list[Signal]
    tried: list[Signal]


def with_playbook(
    embed: Embed, playbook: Playbook | None, subjects: Sequence[Subject], events: Sequence[JudgedEvent]
) -> list[JudgedEvent]:
    if playbook is None:
        return list(events)
    return apply_playbook(events, playbook, subjects, embed, encode)


def try_playbook(home: Home, playbook: Playbook, mondays: Sequence[date]) -> Iterator[PlaybookTrial]:
    """It publishes nothing and asks no LLM: the triggers are matched locally."""
    for monday in mondays:
        accounts = [subject for subject in subjects_of_week(home.ledger, monday) if subject.kind == "account"]
        events = list(map(without_fit, home.tables.published.read(CLASSIFIED_EVENTS, monday)))
        with headline_embedder(home.embedder, home.storage, monday) as embed:
            fitted = with_playbook(embed, playbook, accounts, events)
        tried = rank(fitted, home.taxonomy.verticals, home.settings.report, accounts, playbook.min_strength)
        yield PlaybookTrial(monday, home.tables.published.read(RANKINGS, monday), tried)
