"""People on a leadership page."""

from collections.abc import Iterator
from itertools import islice

from dof_core.watch.content import Person
from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding

_NO_DEPARTURE = "A name that leaves a page is not a departure."


def executives(change: Difference, context: Context) -> Iterator[Finding]:
    return islice(_executives(change), context.settings.limits.people_events)


def team(change: Difference, context: Context) -> Iterator[Finding]:
    people = change.people
    if people.count >= context.settings.leadership_people or (people.count and not any(_executives(change))):
        parts = {"newly listed": people.added, "no longer listed": people.removed, "retitled": people.altered}
        before = (*people.removed, *(old for old, _ in people.altered))
        after = (*people.added, *(new for _, new in people.altered))
        names = tuple(dict.fromkeys(person.name for person in (*after, *before)))
        counts = ", ".join(f"{len(listed)} {how}" for how, listed in parts.items() if listed)
        yield Finding(
            subtype="LEADERSHIP_CHANGE",
            entity="; ".join(sorted(names)),
            title=f"People listed changed ({counts}): {', '.join(names[:4])}",
            summary=f"The page's list of people changed. {_NO_DEPARTURE if people.removed else ''}",
            before="\n".join(map(_entry, before)),
            after="\n".join(map(_entry, after)),
            entities=names,
        )


def _executives(change: Difference) -> Iterator[Finding]:
    people = change.people
    holders = {person.title.casefold(): person for person in people.removed}
    for person in (person for person in people.added if person.rank):
        earlier = holders.get(person.title.casefold())
        yield Finding(
            subtype="NEW_EXECUTIVE",
            entity=person.name,
            title=f"{person.name} is newly listed as {person.title}",
            summary=f"The page listed {earlier.name} in this role before. {_NO_DEPARTURE}"
            if earlier
            else "The name was not on the page at the previous look. The page does not say when the role began.",
            before=_entry(earlier) if earlier else "",
            after=_entry(person),
            entities=(person.name, earlier.name) if earlier else (person.name,),
        )
    for person in (person for person in people.removed if person.rank):
        yield Finding(
            subtype="EXECUTIVE_NO_LONGER_LISTED",
            entity=person.name,
            title=f"{person.name} is no longer listed as {person.title}",
            summary=f"{_NO_DEPARTURE} Only the page was observed to change.",
            before=_entry(person),
        )
    for old, new in people.altered:
        if old.rank or new.rank:
            yield Finding(
                subtype="EXECUTIVE_TITLE_CHANGE",
                entity=new.name,
                title=f"{new.name} is now listed as {new.title}",
                summary=f"The title listed before was {old.title}.",
                before=_entry(old),
                after=_entry(new),
            )


def _entry(person: Person) -> str:
    return f"{person.name}, {person.title}" if person.title else person.name
