"""The sites that a page lists."""

import re
from collections import defaultdict

from dof_core.language.places import country_in, country_named, is_address
from dof_core.language.wordlists import has, label_of, pattern
from dof_core.reading.dom.layout import Block, Layout, join_pieces
from dof_core.watch.content import Location, plain_key

_PHONE = re.compile(r"^(?:tel|phone|fax|t|f|p)\b|^\+|@", re.IGNORECASE)


def read_locations(layout: Layout) -> tuple[Location, ...]:
    lists: dict[object, list[Block]] = defaultdict(list)
    for line in layout.blocks:
        if line.zone == "body" and _may_name_site(line):
            lists[line.box.shape, line.inner.tag, line.inner.level].append(line)
    judged = [_sites(layout, heads) for heads in lists.values()]
    # Of countries above cities the longer list wins, and of equal ones the cities.
    best = max(judged, key=lambda sites: (len(sites), sum(site.name != site.country for site in sites)), default=[])
    return tuple({site.key: site for site in best}.values())


def _name(line: Block) -> str:
    return (join_pieces(line.pieces[:1]) if line.is_bold else line.text).strip(" :,-–")


def _may_name_site(line: Block) -> bool:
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


def _sites(layout: Layout, heads: list[Block]) -> list[Location]:
    sites = []
    for head, card in zip(heads, layout.cards(heads, reach=12), strict=True):
        facts = [line.text for line in card if line.words < 25]
        country = country_in(", ".join(facts)) or _country_above(layout, head)
        if country_in(", ".join(facts)) or any(map(is_address, facts)) or (country and head.box.tag == "li"):
            labelled = ", ".join(fact for fact in facts if not is_address(fact))
            sites.append(Location(_name(head), label_of("places.kinds", labelled) or "office", country))
    return sites if len(sites) >= 0.4 * len(heads) else []


def _country_above(layout: Layout, head: Block) -> str:
    above = reversed(layout.blocks[max(head.index - 60, 0) : head.index])
    heading = next((line.text for line in above if 0 < line.inner.level < (head.inner.level or 7)), "")
    return country_named(heading)
