"""Which stored event each of today's stories is, so that ids and decisions stay attached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from dof_core.model.hashing import digest


@dataclass(frozen=True, slots=True, order=True)
class KnownEvent:
    serial: int
    """Lower is older."""
    event_id: str
    anchor: str
    """The canonical document when the id was given. If a story splits, the id follows this one."""
    alias_of: str = ""


@dataclass(frozen=True, slots=True)
class Identity:
    event: KnownEvent
    stories: tuple[int, ...]
    """Indexes of the stories that it covers: several, where an analyst marked them as one."""
    aliases: tuple[KnownEvent, ...]


def identify_stories(
    subject_id: str,
    stories: Sequence[Sequence[str]],
    known: Mapping[str, KnownEvent],
    members: Mapping[str, str],
    same: Iterable[tuple[str, str]],
    serial: int,
    retold: Iterable[tuple[str, str]] = (),
) -> list[Identity]:
    """`stories` are lists of URLs, the canonical one first; `members` gives a URL's stored event.

    `same` pairs the events that an analyst marked as one, and `retold` the URLs that tell one event.
    """
    story_of = {url: index for index, urls in enumerate(stories) for url in urls}
    votes: dict[str, Counter[int]] = defaultdict(Counter)
    for url in sorted(story_of.keys() & members.keys()):
        votes[survivor(members[url], known)][story_of[url]] += 1
    home_of = {event_id: counted.most_common(1)[0][0] for event_id, counted in votes.items()}
    home_of |= {event.event_id: story_of[event.anchor] for event in known.values() if event.anchor in story_of}

    events = dict(known)
    for index in sorted(set(range(len(stories))) - set(home_of.values())):
        event_id = digest(subject_id, min(stories[index]), size=6)
        while event_id in events:
            event_id = digest(event_id, size=6)
        events[event_id], home_of[event_id] = KnownEvent(serial, event_id, stories[index][0]), index

    by_story: dict[int, set[str]] = defaultdict(set)
    for event_id, index in home_of.items():
        by_story[index].add(event_id)
    families = {event_id: frozenset(ids) for ids in by_story.values() for event_id in ids}

    def event_at(url: str) -> str:
        return min(by_story[story_of[url]]) if url in story_of else survivor(members.get(url, ""), known)

    again = [(event_at(one), event_at(other)) for one, other in retold]
    for pair in sorted([*same, *again]):
        if all(event_id in events for event_id in pair):
            joined = frozenset().union(*(families.get(event_id, {event_id}) for event_id in pair))
            families |= dict.fromkeys(joined, joined)

    identities = []
    for family in set(families.values()):
        oldest, *others = sorted(events[event_id] for event_id in family)
        if covered := sorted({home_of[event_id] for event_id in family if event_id in home_of}):
            identities.append(Identity(oldest, tuple(covered), tuple(others)))
    return sorted(identities, key=lambda identity: identity.event.event_id)


def survivor(event_id: str, known: Mapping[str, KnownEvent]) -> str:
    """The id that stands for this one now. An alias always points to an older id, so this ends."""
    while event_id in known and known[event_id].alias_of:
        event_id = known[event_id].alias_of
    return event_id
