"""The plans that a page offers: its best row of cards and those like it, without add-ons, fees or stray sums."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, Layout
from dof_core.watch.content import Plan, PlanPrice
from dof_core.watch.extract.pricing.card_rows import card_rows
from dof_core.watch.extract.pricing.plan_names import Head, choose_heads, find_heads, is_usual_name
from dof_core.watch.extract.pricing.price_tags import PriceTag, find_price_tags

_SHARES = (1, 1, 0.8, 0.4)
"""What the cards of a row count for. A long list is no likelier to be the plans than one of the usual length."""
_WHOLE = 6.5
"""The weight of a card with a price, a button and a list."""
_CLEAR_NAME = 3.5
"""The score of a usual name that the page stresses."""
_CLOSE_LINES = 12
_SECTION_LINES = 60
_SENTENCE_WORDS = 25
_MAX_CARDS = 200
_MAX_PRICES = 1000
"""A page with more is a catalogue; its prices are compared as text."""
_FIGURE = re.compile(r"[\d.,]{1,9} ?%?")


@dataclass(slots=True, eq=False)
class _Offer:
    head: Head
    card: list[Block]
    tags: list[PriceTag]
    is_sold: bool
    """Its card invites to buy, or says what a price is for."""

    @property
    def is_priced(self) -> bool:
        return any(tag.is_sum and not tag.is_told for tag in self.tags)

    @property
    def is_tagged(self) -> bool:
        """Something stands for its price."""
        return any(not tag.is_told and (tag.is_sum or tag.line is not self.head.line) for tag in self.tags)

    @property
    def is_usual(self) -> bool:
        return is_usual_name(self.head.name)

    @property
    def is_described(self) -> bool:
        """Its card lists what it gives, as an add-on's seldom does."""
        return sum(line is not self.head.line and not line.is_link and len(line.text) > 2 for line in self.card) > 3

    @property
    def look(self) -> tuple[object, ...]:
        line = self.head.line
        return line.box.shape, line.box.parent and line.box.parent.shape

    @property
    def weight(self) -> float:
        is_recurring = any(price.period for tag in self.tags for price in tag.prices)
        for_price = 2 + is_recurring if self.is_priced else self.is_tagged
        is_cycle = pattern("plans.cycles").fullmatch(self.head.name) is not None
        return for_price + 1.5 * self.is_sold + 2 * self.is_described + min(self.head.score, 4.5) / 2 - is_cycle


def read_plans(layout: Layout) -> tuple[Plan, ...]:
    tags = find_price_tags(layout)
    plans: dict[str, Plan] = {}
    for offer in _choose(_offer_rows(layout, tags)) if len(tags) <= _MAX_PRICES else ():
        plan = _plan(offer)
        if first := plans.get(plan.key):
            plan = replace(first, prices=tuple(dict.fromkeys(first.prices + plan.prices)))
        plans[plan.key] = plan
    return tuple(plans.values())


def read_sole_plan(layout: Layout) -> tuple[Plan, ...]:
    """A page with one price and no cards names what it sells in its title, as in "Orvik Scan pricing"."""
    title = next((line for line in layout.blocks if line.inner.level == 1 and line.zone == "body"), None)
    sums = [t for t in find_price_tags(layout).values() if t.is_sum and not t.is_told and t.line.zone == "body"]
    if not title or len(sums) != 1 or not 0 < sums[0].line.index - title.index <= _CLOSE_LINES:
        return ()
    name = pattern("plans.sections").sub("", title.text).strip()
    # The page speaks of a product again, and not of "Simple" or "Our".
    is_product = any(f" {name}" in line.text for line in layout.blocks if line is not title)
    return (Plan(name, sums[0].prices),) if name and is_product and not has("plans.never", name) else ()


def _offer_rows(layout: Layout, tags: dict[int, PriceTag]) -> Iterator[list[_Offer]]:
    heads = find_heads(layout)
    cues = {line.index for above, line in pairwise(layout.blocks) if _sells(above, line)}
    marks = cues | set(tags)
    signs = marks | {at for at, head in heads.items() if is_usual_name(head.name)}
    peers: dict[int, list[_Offer]] = {}
    for cards in card_rows(layout, marks):
        if len(cards) > _MAX_CARDS or not any(line.index in signs for card in cards for line in card):
            continue
        cards = [card for card in cards if len(card) > 1 or (card and card[0].index in tags)]
        offers = [
            _Offer(head, card, [tags[b.index] for b in card if b.index in tags], _is_sold(card, head, cues))
            for card, head in zip(cards, choose_heads(cards, heads, tags), strict=True)
            if head and not _is_section(card, head)
        ]
        row = _alike([offer for offer in offers if not _holds_a_row(offer, peers)])
        if _is_for_sale(row) and not (len(row) == 1 and _holds_a_row(row[0], peers, is_alone=True)):
            yield _without_extras(layout, row)
            for offer in row:
                alike = [other for other in row if other.head.line.box.shape == offer.head.line.box.shape]
                if len({other.head.name for other in alike}) > 1:
                    peers[offer.head.line.index] = alike


def _sells(above: Block, line: Block) -> bool:
    if line.words > 7:
        return False
    if line.is_link or line.is_button:
        return has("plans.buy", line.text)
    is_figure = (
        _FIGURE.fullmatch(line.text) and line.box.tag != "td" and above.box.shape != line.box.shape and above.words < 5
    )
    return bool(is_figure or pattern("plans.rates").match(line.text.lstrip("/ ")))


def _is_sold(card: list[Block], head: Head, cues: set[int]) -> bool:
    return any(line.index in cues for line in card if line.index > head.line.index)


def _is_section(card: list[Block], head: Head) -> bool:
    """Whether it is mostly prose, or its heading is the first of several boxes that are all set alike."""
    own = list(islice((box for box in head.line.box.outwards() if box.end - box.start > 1), 1))
    for line in card if head.line.inner.level and own else ():
        if not own[0].start <= line.index < own[0].end and line.box.shape == head.line.box.shape:
            box = next((box for box in line.box.outwards() if box.end - box.start > 1), line.box)
            if box.shape == own[0].shape and box.parent is own[0].parent and line.index == box.start and line.words < 4:
                return True
    return sum(line.words > _SENTENCE_WORDS for line in card) > 3


def _holds_a_row(offer: _Offer, peers: dict[int, list[_Offer]], *, is_alone: bool = False) -> bool:
    """Fees and periods within a card make a row too, but not one of whole offers."""
    places, head = {line.index for line in offer.card}, offer.head
    for place in places & peers.keys():
        inside = [other for other in peers[place] if other.head.line.index in places]
        is_outweighed = sum(other.weight > _WHOLE for other in inside) > 1 or (is_alone and head.score < _CLEAR_NAME)
        if len(inside) > 1 and (place == head.line.index or is_outweighed):
            return True
    return False


def _alike(row: list[_Offer]) -> list[_Offer]:
    """The cards that show a price, and those that are set like them."""
    sure = [offer for offer in row if offer.is_priced] or [offer for offer in row if offer.tags or offer.is_sold] or row
    tags = [offer.head.line.box.tag for offer in sure]

    def belongs(offer: _Offer) -> bool:
        signs = (offer.head.line.box.tag in tags, bool(offer.tags), offer.is_sold, offer.is_described, offer.is_usual)
        is_stray = len(sure) > 2 and tags.count(offer.head.line.box.tag) == 1 and len(set(tags)) == 2
        return sum(signs) > 1 if is_stray or offer not in sure else True

    return [offer for offer in row if belongs(offer)]


def _is_for_sale(row: list[_Offer]) -> bool:
    in_body = all(offer.head.line.zone in {"body", "aside"} for offer in row)
    if len(row) == 1:
        # With no other card to vouch for it, a plan needs a clear name with its price close by.
        lone = row[0]
        is_close = lone.is_tagged and abs(lone.tags[0].line.index - lone.head.line.index) <= _CLOSE_LINES
        return in_body and is_close and lone.head.score > 1 and (lone.is_priced or lone.is_usual)
    priced, usual = sum(offer.is_priced for offer in row), sum(offer.is_usual for offer in row)
    if priced:
        return in_body or priced > 1
    if not (row and in_body):
        return False
    marked = sum(offer.is_tagged or offer.is_sold for offer in row)
    tagged = sum(bool(offer.tags) for offer in row)
    described = sum(offer.is_described for offer in row)
    is_named = usual > 1 and usual * 2 >= len(row) and (marked > 1 or described > 1)
    return is_named or (marked == len(row) and len(row) in {described, tagged} and len({o.look for o in row}) == 1)


def _without_extras(layout: Layout, row: list[_Offer]) -> list[_Offer]:
    def is_extra(head: Block) -> bool:
        above = reversed(layout.blocks[max(head.index - _SECTION_LINES, 0) : head.index])
        section = next((line for line in above if 0 < line.inner.level < (head.inner.level or 7)), None)
        is_short = section and section.words < 7 and not has("plans.sections", section.text)
        return bool(section and is_short and has("plans.extras", section.text))

    if sum(offer.is_usual for offer in row) > 1:
        return row
    return [offer for offer in row if not is_extra(offer.head.line)]


def _weight(row: list[_Offer]) -> float:
    weights = sorted({offer.head.name: offer.weight for offer in row}.values(), reverse=True)
    tags = [offer.head.line.box.tag for offer in row]
    likeness = max(map(tags.count, set(tags))) / len(tags)
    total = sum(share * weight**2 for share, weight in zip(_SHARES, weights, strict=False))
    return total * likeness / (1 + (row[0].head.line.zone in {"chrome", "teaser"}))


def _choose(rows: Iterable[list[_Offer]]) -> list[_Offer]:
    """The best row, with the rows and single cards elsewhere that are set like it or have the usual names."""
    chosen: list[_Offer] = []
    taken: set[int] = set()
    for row in sorted(filter(None, rows), key=_weight, reverse=True):
        row = [offer for offer in row if not any(line.index in taken for line in offer.card)]
        row = _going_with(row, chosen) if chosen else row
        chosen += row
        taken.update(line.index for offer in row for line in offer.card)
    return sorted(chosen, key=lambda offer: offer.head.line.index)


def _going_with(row: list[_Offer], chosen: list[_Offer]) -> list[_Offer]:
    looks, names = {offer.look for offer in chosen}, {offer.head.name for offer in chosen}
    least = min(offer.weight for offer in chosen)
    listed = {line.text for offer in chosen for line in offer.card} - names

    def fits(offer: _Offer) -> bool:
        if not (offer.is_tagged or (offer.is_sold and offer.look in looks)) or offer.head.line.zone == "chrome":
            return False
        if offer.head.name in listed and offer.head.score < _CLEAR_NAME:
            return False  # A feature's value, such as "Unlimited".
        is_twin = offer.look in looks and offer.is_described >= chosen[0].is_described and offer.weight >= least - 3
        is_stressed = offer.head.score >= _CLEAR_NAME and any(tag.line is not offer.head.line for tag in offer.tags)
        is_free = offer.is_sold and any(not price.amount for tag in offer.tags for price in tag.prices)
        is_lone = len(row) == 1 and ((offer.is_usual and is_stressed) or (is_free and offer.head.score > 2))
        return is_twin or is_lone or (offer.is_usual and offer.is_described) or offer.head.name in names

    fitting = [offer for offer in row if fits(offer)] if any(offer.is_tagged for offer in row) else []
    return row if len(fitting) * 2 > len(row) else fitting if len(fitting) * 2 == len(row) else []


def _plan(offer: _Offer) -> Plan:
    def is_small_print(tag: PriceTag) -> bool:
        return tag.line.words > 8 or (not tag.is_sum and tag.line.box.tag in {"li", "td"})

    name = offer.head.name
    tags = sorted((tag for tag in offer.tags if tag.is_sum or tag.line is not offer.head.line), key=is_small_print)
    has_sum = any(tag.is_sum for tag in tags)
    is_quoted = bool(tags) and not tags[0].prices and not has_sum
    prices = () if is_quoted else tuple(dict.fromkeys(price for tag in tags for price in tag.prices))
    if len(prices) > 1 and prices[1].period and not prices[0].period and prices[0].amount > prices[1].amount:
        prices = prices[1:]  # the first is the list price, struck out by a style sheet
    if not prices and pattern("plans.free").fullmatch(name):
        prices = (PlanPrice(0),)
    quotes = [tag.line.text for tag in offer.tags if not tag.prices]
    shown = {offer.head.line.index, *(tag.line.index for tag in tags)}
    terms = tuple(b.text for b in offer.card if b.index not in shown and b.box.tag == "li" and not b.is_link)
    return Plan(name, prices, any(not prices or has("plans.sales", quote) for quote in quotes), terms)
