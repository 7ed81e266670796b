"""One entry of a listing: the element that holds a link with its title and date."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from dof_core.model.dates import Stamp
from dof_core.model.text import squeeze
from dof_core.reading.article.headline import MAX_CHARS
from dof_core.reading.dates.datelines import is_in_range, is_sentence, label_in, label_of, opens_story
from dof_core.reading.dates.datetext import DateStyle, find_dates, parse_date
from dof_core.reading.dom import roles
from dof_core.reading.dom.layout import HEADINGS, Box
from dof_core.reading.listings.links import PageLink

_LONE_CARD_CHARS = 900
_PIECE_CHARS = 100
_TEXT_CHARS = 8_000
_SIBLINGS = 4
_TITLES = "h1, h2, h3, h4, h5, h6, [class*=title i], [class*=headline i], [class*=heading i]"
_INVITATION = re.compile(
    r"\W*(?:(?:read|learn|find out|see|view|show|continue|keep|watch|listen|download|open|click|full|more)"
    r"(?: (?:more|the|this|full|now|on|here|all|reading|story|article|post|blog|press|news|release|details|pdf|"
    r"video|articles|posts|stories|releases|entire|announcement))*"
    r"|(?:read more|continue reading|learn more)\b.*|details|pdf\b.{0,15}|html|link|permalink|weiter(?:lesen)?|"
    r"mehr(?: \w+)?|"
    r"zur? \w+|lire (?:la suite|plus|l.article)|en savoir plus|(?:leer|ver) más|leggi(?: \w+){0,2}|(?:leia|saiba) mais|"
    r"lees (?:meer|verder)|läs mer|подробнее|читать далее|詳細.{0,4}|続きを読む|阅读.{0,2}|查看.{0,2}|더보기|"
    r"\d+ comments?)?\W*",
    re.IGNORECASE,
)
# A title that names one of these gives the day on which it takes place.
_OCCASION = re.compile(
    r"\b(?:webcast|webinar|live ?stream|call|meeting|meetup|[ae]gm|conference|summit|workshop|"
    r"(?:investor|markets) day)\b",
    re.IGNORECASE,
)
_DATE_EDGE = " -–—|:·•,"

Shown = tuple[bool, Stamp | None]
"""Whether a date is shown, and the date if it can be read."""


@dataclass(slots=True, eq=False)
class Card:
    link: PageLink
    box: Box
    is_repeated: bool
    title: str = ""
    is_headed: bool = False
    """Its title is set as a heading."""
    is_own_title: bool = False
    """The link's own words are the title."""
    stamp: Stamp | None = None
    shows_date: bool = False
    """True also where the date cannot be read."""


def cards_of(group: list[PageLink], style: DateStyle) -> list[Card]:
    """Links of one shape, each with the largest element that holds no other of them."""
    links = list({link.url: link for link in reversed(group)}.values())[::-1]
    holders = Counter(box for link in links for box in link.box.above())
    cards = []
    for link in links:
        box = link.box
        for above in link.box.above():
            if holders[above] > 1 or above.tag in {"body", "main"} or (len(links) == 1 and not _is_small(above, link)):
                break
            box = above
            if box.tag == "article":
                break
        cards.append(_titled(Card(link, box, len(links) > 1 and box.links <= 12), style))
    edges = {card.box.node.mem_id for card in cards}
    for card in cards:
        if not card.title and card.is_repeated:
            headings = (_heading_text(node) for node in _siblings(card.box.node, edges, "prev"))
            card.title = next((text for text in headings if text and not _is_date(text, style)), "")
            card.is_headed = bool(card.title)
        _date(card, style)
    if len(cards) > 1 and not any(card.shows_date for card in cards):
        dates = _dates_from_headings(cards, style) or _dates_from_siblings(cards, edges, style)
        for card, found in zip(cards, dates, strict=False):
            card.shows_date, card.stamp = found
    return cards


def is_invitation(text: str) -> bool:
    """Words such as "Read more", which say nothing of where they lead."""
    return bool(_INVITATION.fullmatch(text[:MAX_CHARS]))


def _is_small(box: Box, link: PageLink) -> bool:
    """Whether it could be a single entry, and is not a section with others in it."""
    most = _LONE_CARD_CHARS + len(link.text)
    if box.links > 12 or len(squeeze(box.node.text(skip_empty=True)[:_TEXT_CHARS])) > most:
        return False
    return len(box.node.css("h1, h2, h3, h4")) <= 1 or box.tag in {"article", "li"}


def _pieces(node: LexborNode) -> list[str]:
    return [
        text
        for piece in node.text(separator="\0", skip_empty=True)[:_TEXT_CHARS].split("\0")
        if (text := squeeze(piece))
    ]


def _titled(card: Card, style: DateStyle) -> Card:
    link = card.link
    anchor = link.box.node
    is_telling = not is_invitation(link.text) and not _is_date(link.text, style)
    if is_telling and link.box.level:
        has_parts = anchor.css_first("br, small, time, div")
        title, card.is_headed = link.text if has_parts else squeeze(anchor.text()[:_TEXT_CHARS]), True
    elif is_telling and (title := _heading_in(anchor, style)):
        card.is_headed = True
    elif is_telling:
        title = _main_piece(anchor, style)
        card.is_headed = bool((link.box.role | (link.box.parent.role if link.box.parent else 0)) & roles.TITLE)
    elif title := _heading_in(card.box.node, style):
        card.is_headed = True
    else:
        image = anchor.css_first("img[alt]")
        named = anchor.attrs.get("title") or anchor.attrs.get("aria-label") or ""
        title = _main_piece(card.box.node, style) or squeeze(named or (image and image.attrs.get("alt")) or "")
    card.is_own_title = is_telling
    card.title = title[:MAX_CHARS]
    return card


def _date(card: Card, style: DateStyle) -> None:
    """A date at the title's edge is the entry's only where it shows no other. An occasion's day never is."""
    card.shows_date, card.stamp = _date_in(card.box.node, card.title, style)
    is_in_title = card.stamp and any(mention.day == card.stamp.day for mention in find_dates(card.title, style))
    bare = _without_date(card.title, style)
    if bare != card.title and (is_in_title or not card.shows_date):
        card.title = bare
        card.shows_date, card.stamp = _date_in(card.box.node, bare, style)
    elif is_in_title and _OCCASION.search(card.title):
        card.stamp = None


def _heading_in(node: LexborNode, style: DateStyle) -> str:
    found = [
        (title.tag in HEADINGS, squeeze(title.text()[:_TEXT_CHARS])) for title in node.css(_TITLES)[:6] if title != node
    ]
    fit = [(real, text) for real, text in found if not is_invitation(text) and not _is_date(text, style)]
    # A short label such as "Press release" is often a heading too.
    return max(fit, key=lambda pair: (len(pair[1]) > 20, pair[0]), default=(False, ""))[1]


def _main_piece(node: LexborNode, style: DateStyle) -> str:
    """The first run of text that is long enough for a title, else the longest."""
    if not node.css_first("div, p, span, time, br, td, small"):
        return "" if is_invitation(text := squeeze(node.text())) else text
    if len(node.text()) > _TEXT_CHARS:
        return ""
    node = node.clone()
    node.unwrap_tags(["sup", "sub", "em", "i", "abbr"])
    node.merge_text_nodes()
    pieces = [piece for piece in _pieces(node)[:12] if not is_invitation(piece) and not _is_date(piece, style)]
    return next((piece for piece in pieces if len(piece) > 24), max(pieces, key=len, default=""))


def _is_date(text: str, style: DateStyle) -> bool:
    is_short = len(text) < 45 and any(len(text) - (m.end - m.start) < 14 for m in find_dates(text, style))
    return is_short and not _OCCASION.search(text)


def _without_date(title: str, style: DateStyle) -> str:
    """As in "4 May 2026 – Acme opens a plant"."""
    for mention in find_dates(title, style):
        before, after = title[: mention.start], title[mention.end :]
        if not before.strip("[( ") and (after[:1] in "])" or after.lstrip()[:1] in _DATE_EDGE or after[1:2].isupper()):
            return after.lstrip(_DATE_EDGE + "])")
        if not after.strip("]) ") and before.rstrip().endswith(tuple("-–—|([")) and not _OCCASION.search(before):
            return before.rstrip(_DATE_EDGE + "[(")
    return title


def _date_in(node: LexborNode, title: str, style: DateStyle) -> Shown:
    """The date outside its title and summary."""
    pieces = _pieces(node)[:60]
    rest = [piece.replace(title, "|") if title else piece for piece in pieces if len(piece) < 15 or piece not in title]
    line = " ".join(
        "|" if len(p) > _PIECE_CHARS or (len(p) > 45 and is_sentence(p, False) and " by " not in p) else p for p in rest
    )
    line = line.replace(" ,", ",")
    written, previous = None, 0
    for mention in find_dates(line, style):
        if label_of(line, mention, previous) in {"none", "published"} and not is_in_range(line, mention):
            written = mention
            break
        previous = mention.end
    for time in node.css("time[datetime]")[:3]:
        stamp = parse_date(time.attrs.get("datetime") or "", "listing", style)
        is_edit = roles.role_of(time.attributes) & roles.MODIFIED or label_in(time.text()[:30]) == "modified"
        if stamp and not is_edit and not (previous and not written):
            shown = written.day if written and written.day and abs((written.day - stamp.day).days) == 1 else stamp.day
            return True, Stamp(shown, stamp.rung, stamp.moment, stamp.confidence)
    if not written:
        openings = (piece[:200] for piece in rest if len(piece) > 45)
        written = next((m for text in openings for m in find_dates(text, style)[:1] if opens_story(text, m)), None)
    return bool(written), written.stamp("listing") if written else None


def _dates_from_siblings(cards: list[Card], edges: set[int], style: DateStyle) -> list[Shown]:
    """Where entries have no element of their own, the dates stand all before their links or all after them."""

    def beside(card: Card, direction: str) -> Shown:
        found = (_date_in(node, card.title, style) for node in _siblings(card.box.node, edges, direction))
        return next((shown for shown in found if shown[0]), (False, None))

    direction = "prev" if beside(cards[0], "prev")[0] else "next"
    dates = [beside(card, direction) for card in cards]
    return dates if sum(shown for shown, _ in dates) * 2 > len(cards) else []


def _dates_from_headings(cards: list[Card], style: DateStyle) -> list[Shown]:
    """Where each day is a heading over its entries."""
    dates: list[Shown] = []
    passed: set[int] = set()
    for card in cards:
        starts = [box.node for box in (card.box, *islice(card.box.above(), 2)) if box.node.mem_id not in passed]
        headings = (_heading_text(node) for start in starts for node in _siblings(start, passed, "prev"))
        if text := next((text for text in headings if _is_date(text, style)), ""):
            dates.append((True, parse_date(text, "listing", style)))
        elif dates:
            dates.append(dates[-1])
        else:
            break
        passed.update(start.mem_id for start in starts)
    return dates if len(set(dates)) > 1 else []


def _heading_text(node: LexborNode) -> str:
    return squeeze(node.text()[:MAX_CHARS]) if node.tag in HEADINGS else ""


def _siblings(start: LexborNode, edges: set[int], direction: str) -> Iterator[LexborNode]:
    """The nearest nodes on one side, as far as the next entry."""
    node: LexborNode | None = start
    for _ in range(2 * _SIBLINGS):
        node = getattr(node, direction)
        if not node or node.mem_id in edges or node.tag in {"hr", "h1", "ul", "ol", "nav", "footer"}:
            return
        if not node.is_empty_text_node:
            yield node
