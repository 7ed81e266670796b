"""Which topics share a query, so that it fits the service and a loud member never crowds out a quiet one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from math import inf

from dof_core.collect.news.search import Limits, any_of
from dof_core.model.subjects import Subject
from dof_core.names.forms import search_names

MOST_DEPTH = 4
"""A shared query gets the pages of this many members at most. Far down, a service stops short without saying so."""
FILL = 0.75
"""Of an answer's room, so that an ordinary swing in volume does not fill it."""

Members = tuple[Subject, ...]


def searched_together(subjects: Iterable[Subject], limits: Limits) -> list[Members]:
    """Accounts come first and alone. So do topics where a service takes no dates, as old news would fill its answer."""
    alone, groups = [], defaultdict(list)
    for subject in sorted(subjects, key=lambda subject: subject.kind != "account"):
        if subject.kind == "account" or not limits.keeps_dates:
            alone.append((subject,))
        else:
            groups[subject.group].append(subject)
    return [*alone, *map(tuple, groups.values())]


def phrases_of(members: Iterable[Subject]) -> list[str]:
    """A phrase that holds a shorter one of the same topic would find nothing more."""
    kept = []
    for member in members:
        padded = {f" {phrase.casefold()} ": phrase for phrase in search_names(member)}
        kept += [phrase for key, phrase in padded.items() if not any(other in key for other in padded.keys() - {key})]
    return kept


def depth_of(members: Sequence[Subject], limits: Limits) -> int:
    """Turning a page costs less than asking again."""
    return min(len(members), MOST_DEPTH) if limits.has_pages else 1


def packed(members: Iterable[Subject], expected: Mapping[str, float], limits: Limits) -> list[Members]:
    """As few queries as fit the length allowed and the results `expected` of each member."""
    queries: list[list[Subject]] = []
    lengths: list[int] = []
    loads: list[float] = []
    for member in sorted(members, key=lambda member: (-expected.get(member.id, 0), member.id, member.name)):
        length, load = len(any_of(phrases_of([member]))), expected.get(member.id, 0)
        # One that fills its own answer would take any number of pages from a shared one.
        load = inf if load >= limits.results else load
        for place, query in enumerate(queries):
            longer = lengths[place] + len(" OR ") + length
            room = FILL * limits.results * depth_of([*query, member], limits)
            if longer <= limits.query_characters and loads[place] + load <= room:
                query.append(member)
                lengths[place], loads[place] = longer, loads[place] + load
                break
        else:
            queries.append([member])
            lengths.append(length)
            loads.append(load)
    return list(map(tuple, queries))


def shares(members: Members, named: Sequence[Set[str]]) -> dict[str, float]:
    """How many of an answer's results each member brought. One that names none of them may be anyone's."""
    ids = {member.id for member in members}
    counts = dict.fromkeys(ids, 0.0)
    for names in named:
        for subject_id in (owners := ids & names or ids):
            counts[subject_id] += 1 / len(owners)
    return counts


def split(members: Members, brought: Mapping[str, float]) -> tuple[Members, Members]:
    """A full answer may hide anyone's news, so all are asked for again: the loudest apart from the rest."""
    ordered = sorted(members, key=lambda member: (-brought[member.id], member.id))
    half, taken, count = sum(brought.values()) / 2, 0.0, 0
    while count < len(ordered) - 1 and (not count or taken < half):
        taken, count = taken + brought[ordered[count].id], count + 1
    return tuple(ordered[:count]), tuple(ordered[count:])
