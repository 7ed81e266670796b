"""Telling a listing's own lists from the boxes beside them, such as "Most read", which follow no order of time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from dof_core.model.text import squeeze
from dof_core.reading.dom.html import Tree
from dof_core.reading.listings.cards import Card

_SELECTION = re.compile(
    r"most[ _-]?(?:read|viewed|shared|visited)|popular|trending|highlights|featured|pinned|spotlight|related"
    r"|recommended"
    r"|top[ _-](?:stories|news|posts|reads)|editor.{0,3}picks?|best of|from the archives?|(?:may|might) also like"
    r"|meistgelesen|beliebt|plus lus|à la une|más leíd|destacad|più lett|in evidenza|meest gelezen|mais lid"
)
_PERIOD = re.compile(r".{0,24}\d{4}.{0,8}")
_HEADING_CHARS = 60
_LIST_LENGTH = 3


@dataclass(slots=True)
class CardGroup:
    heading: str
    is_after_pager: bool
    cards: list[Card] = field(default_factory=list)


def main_lists(tree: Tree, cards: Sequence[Card], pager: LexborNode | None) -> list[list[Card]]:
    """The lists among a page's cards, in its order. There are none where its headings call every group a selection."""
    groups = [group for group in _groups(tree, cards, pager) if not _names_a_selection(group.heading)]
    lists = [group for group in groups if not group.is_after_pager and not _is_set_apart(group.cards[0])]
    # Class names are weaker evidence than headings: a site may call its only list `featured`.
    if sum(len(group.cards) for group in lists) < min(_LIST_LENGTH, sum(len(group.cards) for group in groups)):
        lists = [group for group in groups if not group.is_after_pager]
    return [group.cards for group in lists]


def _groups(tree: Tree, cards: Sequence[Card], pager: LexborNode | None) -> list[CardGroup]:
    """A heading, the pager or a change of markup starts a new group."""
    by_link = {card.link.box.node.mem_id: card for card in cards}
    holders, titles = {card.box.node.mem_id for card in cards}, {card.title for card in cards}
    groups: list[CardGroup] = []
    heading, is_after_pager, is_parted, count = "", False, True, 0
    for node in tree.css("h2, h3, h4, h5, h6, a, button"):
        if card := by_link.pop(node.mem_id, None):
            if is_parted or not _continues(groups[-1], card):
                groups.append(CardGroup(heading, is_after_pager))
            groups[-1].cards.append(card)
            heading, is_parted, count = "", False, count + 1
        elif pager and node.mem_id == pager.mem_id:
            is_after_pager = count >= _LIST_LENGTH
            is_parted = is_after_pager or not groups
        elif node.tag not in {"a", "button"} and not _is_within(node, holders):
            text = squeeze(node.text()[: 4 * _HEADING_CHARS])
            is_period = _PERIOD.fullmatch(text) and not _names_a_selection(text)
            if 0 < len(text) <= _HEADING_CHARS and text not in titles and not is_period:
                heading, is_parted = text, True
    return groups


def _continues(group: CardGroup, card: Card) -> bool:
    last = group.cards[-1]
    if _names_a_selection(group.heading) and last.box.parent is not card.box.parent:
        return False
    return last.link.path == card.link.path and _is_set_apart(last) == _is_set_apart(card)


def _is_set_apart(card: Card) -> bool:
    around = islice(card.box.above(), 3)
    return any(
        box.tag == "aside" or _names_a_selection(f"{box.attributes.get('class')} {box.attributes.get('id')}"[:300])
        for box in around
        if box.tag not in {"main", "body"}
    )


@lru_cache(maxsize=4096)
def _names_a_selection(names: str) -> bool:
    return bool(_SELECTION.search(names.lower()))


def _is_within(node: LexborNode | None, holders: set[int]) -> bool:
    for _ in range(8):
        if node is None or node.mem_id in holders:
            break
        node = node.parent
    return node is not None and node.mem_id in holders
