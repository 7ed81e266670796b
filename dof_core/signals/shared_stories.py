"""One story that belongs to several accounts, such as a deal between two of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from dof_core.model.rows import JudgedEvent
from dof_core.model.text import fold
from dof_core.names.forms import without_legal_form

SPENDING_ROLES = {"buyer", "customer", "investor"}
"""The side that has the budget, and so the one to call."""


def other_sides(events: Sequence[JudgedEvent], aliases: Mapping[str, Sequence[str]]) -> dict[str, list[JudgedEvent]]:
    """For each event's id, the events of other accounts that tell the same story. `aliases` is by subject id."""
    sides: dict[str, dict[str, JudgedEvent]] = defaultdict(dict)
    for one, other in (*_by_document(events), *_by_counterparty(events, aliases)):
        if one.subject_id != other.subject_id:
            sides[one.event_id][other.event_id] = other
            sides[other.event_id][one.event_id] = one
    return {event.event_id: list(sides[event.event_id].values()) for event in events}


def _by_document(events: Sequence[JudgedEvent]) -> Iterator[tuple[JudgedEvent, JudgedEvent]]:
    sharing: dict[str, dict[str, JudgedEvent]] = defaultdict(dict)
    for event in events:
        own_word = _words(event.company)[:1]
        keys = [copy.url for copy in event.copies]
        # Many companies head a release "Quarterly results", so a release's title counts only where it names its own.
        keys += [fold(c.title) for c in event.copies if not c.official or set(own_word) <= set(_words(c.title))]
        for key in filter(None, keys):
            sharing[key][event.event_id] = event
    for group in sharing.values():
        yield from combinations(group.values(), 2)


def _by_counterparty(
    events: Sequence[JudgedEvent], aliases: Mapping[str, Sequence[str]]
) -> Iterator[tuple[JudgedEvent, JudgedEvent]]:
    """Events of one category in which each account is the other's counterparty."""

    def names(event: JudgedEvent) -> list[list[str]]:
        return [_words(without_legal_form(name)) for name in (event.company, *aliases.get(event.subject_id, ()))]

    def parties(event: JudgedEvent) -> list[list[str]]:
        listed = (_words(without_legal_form(name)) for name in event.counterparties)
        return [party for party in listed if party not in names(event)]

    def names_the_other(event: JudgedEvent, other: JudgedEvent) -> bool:
        pairs = ((party, name) for party in parties(event) for name in names(other) if party and name)
        return any(party[: len(name)] == name[: len(party)] for party, name in pairs)  # "Cisco", "Cisco Systems".

    by_first_words: dict[tuple[str, str, str], list[JudgedEvent]] = defaultdict(list)
    for event in (event for event in events if event.counterparties):
        for own, party in {(name[0], party[0]) for name in names(event) for party in parties(event) if name and party}:
            for other in by_first_words[event.category, party, own]:
                if names_the_other(event, other) and names_the_other(other, event):
                    yield event, other
            by_first_words[event.category, own, party].append(event)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in {"the", "and"}]
