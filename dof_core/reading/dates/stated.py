"""The dates that a page states for machines: JSON-LD and meta tags."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from dof_core.model.dates import Stamp
from dof_core.reading.dates.datetext import DateStyle, parse_date
from dof_core.reading.dom.facts import PageFacts
from dof_core.reading.dom.html import Tree

# In order of trust, as they read once everything but letters is dropped.
_META_NAMES = (
    r"\w*(?:first|original)publi(?:shed|cation|sh)(?:date|time|at)?",
    r"(?:og)?articlepublished(?:time|at)?|ogpublishedtime|datepublished",
    r"(?!last)\w*(?:pub|publish|published|publishing|publication|release|post|display)(?:date|time|datetime|dateutc)"
    r"|published(?:at)?|dc(?:terms|date)?issued|\w*datepublished",
    r"(?:dc|dcterms|sailthru|citation|article)?date|(?:dc|dcterms|dcdate|article|date)?created|\w*creationdate|pdate"
    r"|\w*(?:created?date|articledate|pubday|upload(?:ed|date))",
)
_META_RANK = re.compile("|".join(f"({names})" for names in _META_NAMES))
_NOT_LETTERS = re.compile("[^a-z]")
_CARRIED = re.compile(rb'datePublished(?:\\{1,3}"|&quot;): ?(?:\\{1,3}"|&quot;)([\w:+. ,-]{8,40})')
_EDIT_NAMES = ("article:modified_time", "og:updated_time", "datemodified", "last-modified", "dcterms.modified")


def stated_stamps(facts: PageFacts, style: DateStyle) -> Iterator[Stamp | None]:
    in_json = (*facts.stated("datePublished"), *facts.stated("dateCreated"))
    yield next(filter(None, (parse_date(text, "json_ld", style) for text in in_json)), None)
    ranked = sorted(
        (match.lastindex or 0, index, content)
        for index, (name, content) in enumerate(facts.meta.items())
        if len(name) < 60 and (match := _META_RANK.fullmatch(_NOT_LETTERS.sub("", name)))
    )
    yield next(filter(None, (parse_date(content, "meta", style) for *_, content in ranked)), None)


def carried_stamp(tree: Tree, style: DateStyle) -> Stamp | None:
    """JSON-LD that a framework carries as a string, to put on the page later. With two dates, neither is sure."""
    source = tree.raw_html
    texts = set(_CARRIED.findall(source)) if b"schema.org" in source else set()
    return parse_date(texts.pop().decode(), "json_ld", style) if len(texts) == 1 else None


def is_restamped(stated: Sequence[Stamp], shown: Sequence[Stamp], edited: set[date]) -> bool:
    """Site builders write the day of the last edit into both dates of their JSON-LD, while the byline stays.

    Any lone stated date is taken for an edit where both a `<time>` and the words of the byline are days earlier.
    """
    if len(stated) != 1 or stated[0].rung == "url":
        return False
    is_an_edit = stated[0].rung == "json_ld" and stated[0].day in edited
    return len(shown) > (0 if is_an_edit else 1) and all((stated[0].day - stamp.day).days > 1 for stamp in shown)


def edit_days(facts: PageFacts, style: DateStyle) -> set[date]:
    """The days on which the page says that it was edited."""
    texts = (*facts.stated("dateModified"), *(facts.meta[name] for name in _EDIT_NAMES if name in facts.meta))
    return {stamp.day for text in texts if (stamp := parse_date(text, "meta", style))}
