"""A page's title, and where it stands on the page."""

import re
from dataclasses import dataclass

from dof_core.reading.dom import roles
from dof_core.reading.dom.facts import PageFacts
from dof_core.reading.dom.layout import HEADINGS, Block, Layout
from dof_core.reading.text import without_markup, words

MAX_CHARS = 300
_SECTION = re.compile(
    r"(?:(?:latest|company|our|corporate) )?(?:news(?: ?room)?|press|media|blog|investor relations|presse|aktuelles)"
    r"(?: (?:releases?|details?|cent[er]{2}|room|archive))*|pressemitteilung(?:en)?|communiqués? de presse",
    re.IGNORECASE,
)
_FIRMS = ("Inc.", "Corp.", "Co.", "Ltd.")
_CONTACT = re.compile(r"@|\d{3}\W\d{4}|^\d+ |\b\d{5}\b|(?i:^exhibit|for immediate release)")
_SEPARATOR = re.compile(r" +(?:[|–—·•»«/-]|::|>>?) +|｜")


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    position: int | None
    """The index of its block, where the page shows it."""


def find_headline(layout: Layout, facts: PageFacts) -> Headline:
    """The heading that best agrees with the titles that the page states."""
    given = (facts.meta.get("og:title"), next(facts.stated("headline"), ""), facts.tab_title)
    stated = [without_markup(title[: 2 * MAX_CHARS]) for title in given if title]
    site = words(facts.meta.get("og:site_name", ""))
    bare = [cut for title in stated if not _SECTION.fullmatch(cut := _without_site(title, site))]
    known = [found for title in {*stated, *bare} if (found := words(title)) and found != site]
    lengths = {len(title) for title in bare}
    first_article = next((box.start for box in layout.boxes if box.tag == "article"), None)
    best, best_score = None, 0.45
    for position, block in enumerate(layout.blocks):
        box = block.box
        is_heading = box.tag in HEADINGS
        if block.continues or not (is_heading or box.role & roles.TITLE or len(block.text) in lengths):
            continue
        text = _whole(layout, position)
        if len(text) > MAX_CHARS or not (own := words(text)) or own == site or _SECTION.fullmatch(text):
            continue
        agreement = max(
            (len(own & title) / len(own | title) for title in known if len(title) > 1 or title == own), default=0
        )
        score = agreement + (0.5 if box.tag == "h1" else 0.15 if is_heading else -0.1) - _doubt(block, agreement)
        score += 0.32 * (is_heading and not block.linked and position == first_article)
        if score > best_score:
            best, best_score = Headline(text, position), score
    if best and (best_score > 0.6 or not bare):
        return best
    title = next(filter(None, bare), "")[:MAX_CHARS]
    # Some sites give every page one title. A lone heading then says more.
    if best and len(best.text.split()) > 3:
        return best
    if not best and len(title.split()) < 3 and (line := _first_line(layout)):
        return line
    return Headline(title or next(iter(stated), "")[:MAX_CHARS], best.position if best else None)


def _first_line(layout: Layout) -> Headline | None:
    """For a page whose title is only its section's or its file's name, as with filings."""
    for position, block in enumerate(layout.blocks[:40]):
        if block.box.role & roles.FURNITURE:
            continue
        if len(block.text) > MAX_CHARS or (block.text.endswith(".") and len(block.text) > 120):
            break
        is_label = block.linked or (block.text.endswith((":", ".")) and not block.text.endswith(_FIRMS))
        if len(block.text.split()) >= 4 and not is_label and not _CONTACT.search(block.text):
            return Headline(block.text, position)
    return None


def _whole(layout: Layout, position: int) -> str:
    block = layout.blocks[position]
    if block.box.tag not in HEADINGS:
        return block.text
    lines = layout.blocks[position : min(block.box.end, position + 4)]
    return " ".join(line.text for line in lines if line is block or line.extras < len(line.text))


def _doubt(block: Block, agreement: float) -> float:
    around = block.box.parent
    in_masthead = around and around.tag == "header" and around.parent and around.parent.tag == "body"
    is_logo = (block.linked or (in_masthead and len(block.text.split()) < 6)) and agreement < 0.5
    roles_around = block.box.role | (block.box.parent.role if block.box.parent else 0)
    return 0.2 * bool(is_logo) + 0.02 * bool(block.linked) + 0.2 * bool(roles_around & (roles.ELSEWHERE | roles.HIDDEN))


def _without_site(title: str, site: frozenset[str]) -> str:
    parts = _SEPARATOR.split(title)
    if len(parts) == 1:
        return title
    if words(parts[0]) == site or (len(parts[0]) * 2 < len(parts[-1]) and words(parts[-1]) != site):
        return title[title.index(parts[1], len(parts[0])) :]
    is_site = words(parts[-1]) == site or len(parts[-1].split()) <= 4
    return title[: list(_SEPARATOR.finditer(title))[-1].start()] if is_site else title
