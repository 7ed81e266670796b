"""The sites that a page lists."""

import re
from collections import defaultdict
from functools import cache

from dof_core.language.wordlists import has, label_of, labels, pattern, word_set
from dof_core.watch.content import Location, plain_key
from dof_core.watch.extract.outline import Line, Outline, join_pieces

_STATE = re.compile(r", ([A-Z]{2})(?: \d{5}|$|,)")
_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]\.?)*")
_PHONE = re.compile(r"^(?:tel|phone|fax|t|f|p)\b|^\+|@", re.IGNORECASE)


@cache
def _countries() -> dict[str, str]:
    return labels("places.countries") | {name.lower(): name for name in word_set("places.other_countries")}


def is_place(text: str) -> bool:
    name = text.lower()
    return name in _countries() or name in labels("places.cities") or name in word_set("places.regions")


def is_address(text: str) -> bool:
    return len(text) < 160 and any(map(str.isdigit, text)) and bool(has("places.streets", text) or _STATE.search(text))


def country_in(text: str) -> str:
    """The last country named, else the one that a state or a well-known city stands for."""
    words = _WORD.findall(text.lower())
    if country := _last_named(words, _countries()):
        return country
    if any(code in word_set("places.us_states") for code in _STATE.findall(text)):
        return "United States"
    return _last_named(words, labels("places.cities"))


def _last_named(words: list[str], countries: dict[str, str]) -> str:
    for end in range(len(words), 0, -1):
        for start in range(max(end - 4, 0), end):
            if country := countries.get(" ".join(words[start:end])):
                return country
    return ""


def read_locations(outline: Outline) -> tuple[Location, ...]:
    lists: dict[object, list[Line]] = defaultdict(list)
    for line in outline.lines:
        if line.zone == "body" and _may_name_site(line):
            lists[line.box.shape, line.inner.tag, line.inner.level].append(line)
    judged = [_sites(outline, heads) for heads in lists.values()]
    # Of countries above cities the longer list wins, and of equal ones the cities.
    best = max(judged, key=lambda sites: (len(sites), sum(site.name != site.country for site in sites)), default=[])
    return tuple({site.key: site for site in best}.values())


def _name(line: Line) -> str:
    return (join_pieces(line.pieces[:1]) if line.is_bold else line.text).strip(" :,-–")


def _may_name_site(line: Line) -> bool:
    name = _name(line)
    if line.index != line.box.start or len(name.split()) > 8 or is_address(name) or _PHONE.search(name):
        return False
    if (
        not plain_key(name)
        or name.endswith(".")
        or has("page.generic", name)
        or pattern("places.regions").fullmatch(name)
    ):
        return False
    if line.box.tag == "td":
        return line.box.parent is not None and line.box.parent.start == line.index
    is_entry = line.box.tag == "li" and line.words <= 3
    return bool(
        is_entry or line.inner.level > 1 or line.is_bold or country_in(name) or has("plans.hints", line.box.classes)
    )


def _sites(outline: Outline, heads: list[Line]) -> list[Location]:
    sites = []
    for head, card in zip(heads, outline.cards(heads, reach=12), strict=True):
        facts = [line.text for line in card if line.words < 25]
        country = country_in(", ".join(facts)) or _country_above(outline, head)
        if country_in(", ".join(facts)) or any(map(is_address, facts)) or (country and head.box.tag == "li"):
            labelled = ", ".join(fact for fact in facts if not is_address(fact))
            sites.append(Location(_name(head), label_of("places.kinds", labelled) or "office", country))
    return sites if len(sites) >= 0.4 * len(heads) else []


def _country_above(outline: Outline, head: Line) -> str:
    above = reversed(outline.lines[max(head.index - 60, 0) : head.index])
    heading = next((line.text for line in above if 0 < line.inner.level < (head.inner.level or 7)), "")
    return _countries().get(heading.lower(), "")
