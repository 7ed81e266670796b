"""A listing page to its article links. They are found by the page's repeated structure, with no rule for any site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

from dof_core.model.hits import Hit
from dof_core.model.urls import canonical_url, host_of
from dof_core.reading.article.walls import find_unfilled_list, find_wall
from dof_core.reading.dates.datetext import DateStyle, site_date_style
from dof_core.reading.dom import roles
from dof_core.reading.dom.furniture import settle_listing
from dof_core.reading.dom.html import Tree, base_url, cut_short, declared_language, parse_html, tab_title
from dof_core.reading.dom.layout import Box
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.listings.boxes import main_lists
from dof_core.reading.listings.cards import Card, cards_of, is_invitation
from dof_core.reading.listings.links import PageLink, find_links
from dof_core.reading.listings.paging import PAGE_NUMBER, find_anchors, find_feeds, find_load_more, find_next_pages
from dof_core.reading.listings.sections import inline_items
from dof_core.reading.problems import Problem

_NO_ARTICLE = re.compile(
    r"/(?:login|signin|signup|cdn-cgi|share|sharer|intent|sharearticle)(?:[/?.]|$)|[?&](?:share|replytocom)="
    r"|\.(?:jpe?g|png|gif|svg|webp|zip|mp[34]|ics|xml|rss|atom)(?:\?|$)|^https?://[^/]+/?(?:index\.html?)?$",
    re.IGNORECASE,
)
# Some sites file their stories under such addresses too, so links with long titles are let through.
_INDEX = re.compile(
    r"/(?:tags?|categor(?:y|ies)|kategorie|authors?|topics?|labels?|search|feed|rss|subscribe|contact(?:-us)?"
    r"|privacy(?:-policy)?|terms)(?:[/?.]|$)|[?&](?:tags?|category|cat|author|topic)="
    r"|^https?://[^/]+(?:/[\w-]{1,15}){0,2}/(?:19|20)\d\d(?:/\d\d?){0,2}/?(?:index\.html?)?$",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"\d{4}")


@dataclass(frozen=True, slots=True)
class Listing:
    items: tuple[Hit, ...] = ()
    """In the page's order."""
    next_pages: tuple[str, ...] = ()
    feeds: tuple[str, ...] = ()
    problem: Problem | None = None
    lists: tuple[tuple[int, ...], ...] = ()
    """The places of the items that follow the order of time, for each list. The rest stand in boxes."""
    has_button: bool = False
    """It offers to load more."""
    title: str = ""


def read_listing(body: bytes, url: str, content_type: str = "") -> Listing:
    return read_parsed_listing(parse_html(body, content_type), url)


def read_parsed_listing(tree: Tree | Problem, url: str) -> Listing:
    if isinstance(tree, Problem):
        return Listing(problem=tree)
    layout, base, title = lay_out(tree, "links"), base_url(tree, url), tab_title(tree)[:300]
    wall = find_wall(tree, layout)
    settle_listing(layout)
    style = site_date_style((block.text for block in layout.blocks), declared_language(tree), url)
    cards = _entries(find_links(layout, base), url, style)
    items = tuple(Hit(card.link.url, card.title, card.stamp) for card in cards)
    anchors = find_anchors(tree, base)
    feeds = find_feeds(tree, anchors, base)
    wall = wall or (None if items else find_unfilled_list(tree, layout))
    if wall and (not items or wall.kind in {"bot_check", "soft_404"}):
        return Listing(feeds=feeds if wall.kind == "script_shell" else (), problem=wall, title=title)
    next_pages, button = find_next_pages(tree, anchors, url, items), find_load_more(tree)
    pager = next((anchor.node for anchor in reversed(anchors) if anchor.url in next_pages), button)
    place = {card: index for index, card in enumerate(cards)}
    lists = tuple(tuple(place[card] for card in some) for some in main_lists(tree, cards, pager))
    cut = cut_short(tree)
    if not (items or cut) and (items := inline_items(tree, layout, url)):
        lists = (tuple(range(len(items))),)
    return Listing(items, next_pages, feeds, cut, lists, has_button=button is not None, title=title)


def _entries(links: list[PageLink], url: str, style: DateStyle) -> list[Card]:
    own = canonical_url(url)
    groups: dict[object, list[PageLink]] = {}
    for link in links:
        if _may_be_article(link) and canonical_url(link.url) != own:
            groups.setdefault((link.path, link.shape, is_invitation(link.text)), []).append(link)
    runs = list(_runs(list(groups.values()), url, style))
    sure = [cards for cards in runs if _is_dated_run(cards)]
    dated = sum(map(len, sure))
    titled = [cards for cards in runs if _is_titled_run(cards) and not _is_dated_run(cards)]
    sure += [cards for cards in titled if dated < 2 or _is_main_run(cards, dated, url)]
    if not sure:
        sure = [
            cards for cards in runs if _is_filed_under(cards[0], url) and (cards[0].is_headed or _words(cards[0]) > 3)
        ]
    folders = {_folder(card.link.url) for cards in sure for card in cards}
    firsts = {cards[0] for cards in sure}
    alike = [cards for cards in runs if cards[0] not in firsts and _is_alike(cards, folders, url)]
    order = {link: index for index, link in enumerate(links)}
    return sorted(_one_each([card for cards in (*sure, *alike) for card in cards]), key=lambda card: order[card.link])


def _runs(groups: list[list[PageLink]], url: str, style: DateStyle) -> Iterator[list[Card]]:
    """The cards of each group that could add something: an entry's picture and button repeat its title's link."""
    titled: set[str] = set()
    for group in sorted(groups, key=lambda group: -min(len(group[0].text), 30)):
        is_menu = all(0 < len(link.text) < 12 and link.text.isascii() and not _is_promising(link) for link in group)
        if not is_menu and not titled.issuperset(link.url for link in group):
            cards = [card for card in cards_of(group, style) if _fits(card, url)]
            if cards and median(map(_words, cards)) < 4:
                cards = [card for card in cards if not _INDEX.search(card.link.url)]
            if cards and _is_dated_run(cards):
                titled.update(card.link.url for card in cards if card.is_own_title and card.is_headed)
            if cards:
                yield cards


def _is_promising(link: PageLink) -> bool:
    return link.box.level > 0 or is_invitation(link.text) or any(map(str.isdigit, link.text))


def _may_be_article(link: PageLink) -> bool:
    box: Box | None = link.box
    while box and box.within & roles.CHROME:
        if box.tag in {"nav", "footer"} and not (box.parent and box.parent.tag in {"article", "li"}):
            return False
        box = box.parent
    is_label = len(link.text.encode()) < 20 and _INDEX.search(link.url) and not is_invitation(link.text)
    return not (is_label or _NO_ARTICLE.search(link.url) or PAGE_NUMBER.search(link.url) or _is_in_prose(link))


def _is_in_prose(link: PageLink) -> bool:
    """A link within a sentence."""
    if link.box.level or not link.text:
        return False
    node = link.box.node
    if link.box.parent and link.box.parent.tag in {"em", "strong", "b", "i", "span", "u"}:
        node = link.box.parent.node
    before, after = (((side and side.text_content) or "").strip() for side in (node.prev, node.next))
    leads_in = len(before.split()) > 1 and before[-1].isalpha() and before.split()[-1].islower()
    return leads_in or (
        len(after.split()) > 2 and after.lstrip(", ")[:1].islower() and not after.startswith(("by ", "on "))
    )


def _fits(card: Card, url: str) -> bool:
    """In a box named like a menu, an entry needs a date, or a long title under the listing's own address."""
    if card.title and card.link.box.within & roles.CHROME:
        return card.shows_date or (card.is_repeated and _words(card) > 5 and _is_filed_under(card, url))
    return bool(card.title)


def _words(card: Card) -> int:
    """Chinese and Japanese have no spaces; two characters make about one word."""
    return len(card.title) // 2 if " " not in card.title and max(card.title) > "\u2e80" else len(card.title.split())


def _is_dated_run(cards: list[Card]) -> bool:
    dated = sum(card.shows_date for card in cards)
    is_titled = median(map(_words, cards)) >= 4 or sum(card.is_headed for card in cards) * 2 > len(cards)
    return (
        dated * 2 > len(cards)
        and is_titled
        and not all(card.link.box.within & roles.BYLINE and not card.is_headed for card in cards)
    )


def _is_titled_run(cards: list[Card]) -> bool:
    words = median(map(_words, cards))
    slugs = sum(_has_slug(card.link.url) for card in cards)
    return len(cards) > 1 and (words >= 6 or (words >= 4 and slugs * 2 >= len(cards)))


def _has_slug(url: str) -> bool:
    """Whether the address names one story, by several words or a number."""
    path = url.split("/", 3)[-1]
    return path.count("-") + path.count("_") >= 3 or bool(_NUMBER.search(path))


def _is_main_run(cards: list[Card], dated: int, url: str) -> bool:
    """Undated entries beside a smaller box of dated ones, such as events."""
    is_aside = cards[0].link.box.within & roles.ELSEWHERE
    return not is_aside and (_is_filed_under(cards[0], url) or len(cards) > 2 * dated)


def _is_filed_under(card: Card, url: str) -> bool:
    section = canonical_url(url).partition("?")[0]
    return section.count("/") > 2 and canonical_url(card.link.url).startswith(f"{section}/")


def _folder(url: str) -> tuple[str, str, int]:
    """Where an address is filed: its host, first step and depth."""
    _, _, host, *steps = canonical_url(url).partition("?")[0].split("/")
    return host, _DIGITS.sub("0", steps[0]) if len(steps) > 1 else "", len(steps)


def _is_alike(cards: list[Card], folders: set[tuple[str, str, int]], url: str) -> bool:
    """A featured entry, or an undated box of them, filed where the others are."""

    def fits(card: Card) -> bool:
        folder = _folder(card.link.url)
        is_slug = _has_slug(card.link.url)
        is_filed = folder in folders and (bool(folder[1]) or is_slug)
        return is_filed and (_words(card) >= 4 or (card.is_headed and is_slug))

    is_press = len(cards) > 2 and _is_titled_run(cards) and all(host_of(c.link.url) != host_of(url) for c in cards)
    return sum(map(fits, cards)) * 2 > len(cards) or (is_press and len({host_of(c.link.url) for c in cards}) > 1)


def _one_each(cards: list[Card]) -> list[Card]:
    """One card for each address, and one address for each entry: its title's, not its picture's or its PDF's."""
    by_url: dict[str, Card] = {}
    taken: dict[Box, str] = {}
    lists: set[Box] = set()
    ranked = sorted(cards, key=lambda c: (not c.is_own_title, not c.is_headed, not c.shows_date, -min(_words(c), 5)))
    for card in ranked:
        key = canonical_url(card.link.url) + card.link.url.partition("#")[2]
        is_view_all = not card.is_own_title and card.box in lists
        if is_view_all or _holder(card.link.box, taken) not in {None, key}:
            continue
        first = by_url.setdefault(key, card)
        if card.stamp and not first.stamp:
            by_url[key] = replace(first, stamp=card.stamp)
        if card.is_repeated or card.box.tag in {"article", "li"}:
            taken.setdefault(card.box, key)
        lists.update(card.link.box.above())
    return list(by_url.values())


def _holder(box: Box | None, taken: dict[Box, str]) -> str | None:
    while box and box not in taken:
        box = box.parent
    return taken[box] if box else None
