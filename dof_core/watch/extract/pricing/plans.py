"""The plans that a page offers: its main list of named prices, without add-ons, fees or stray sums."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice

from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, Box, Layout
from dof_core.watch.content import Plan, PlanPrice
from dof_core.watch.extract.pricing.plan_heads import REACH, name_tags
from dof_core.watch.extract.pricing.plan_names import USUAL, is_usual_name, name_score, plan_name
from dof_core.watch.extract.pricing.price_tags import PriceTag, find_price_tags

_USUAL_COUNT = 4
_MAX_PRICES = 1000
"""A page with more is a catalogue; its prices are compared as text."""


@dataclass(slots=True, eq=False)
class _Offer:
    head: Block
    name: str
    tags: list[PriceTag] = field(default_factory=list)
    is_described: bool = False
    """Its card lists what it gives, as an add-on's seldom does."""

    @property
    def weight(self) -> float:
        for_price = self.is_priced * (1 + (self.is_known or self.is_recurring))
        return 2 * self.is_known + for_price + 1.5 * self.is_described

    @property
    def is_priced(self) -> bool:
        return any(tag.is_sum for tag in self.tags)

    @property
    def is_recurring(self) -> bool:
        return any(price.period for tag in self.tags for price in tag.prices)

    @property
    def is_known(self) -> bool:
        return has("plans.names", self.name) if self.is_priced else is_usual_name(self.name)

    @property
    def look(self) -> tuple[object, ...]:
        return _look(self.head)


def read_plans(layout: Layout) -> tuple[Plan, ...]:
    tags = find_price_tags(layout)
    offers: dict[int, _Offer] = {}
    for head, tag in name_tags(layout, tags) if len(tags) <= _MAX_PRICES else ():
        offers.setdefault(head.index, _Offer(head, plan_name(head))).tags.append(tag)
    listed = [offers[index] for index in sorted(offers) if not _is_extra(layout, offers[index])]
    for offer, card in zip(listed, layout.cards([offer.head for offer in listed], REACH), strict=True):
        offer.is_described = bool(offer.head.inner.level) and sum(line.box.tag == "li" for line in card) > 1
    chosen = _one_in_each_card(layout, _choose(_without_asides(listed))) or _usual_names(layout)
    chosen = sorted(chosen + _unpriced(layout, chosen), key=lambda offer: offer.head.index)
    plans: dict[str, Plan] = {}
    for offer, card in zip(chosen, layout.cards([offer.head for offer in chosen], REACH), strict=True):
        plan = _plan(offer, card)
        if first := plans.get(plan.key):
            plan = replace(first, prices=tuple(dict.fromkeys(first.prices + plan.prices)))
        plans[plan.key] = plan
    return tuple(plans.values())


def _choose(offers: list[_Offer]) -> list[_Offer]:
    by_shape: dict[tuple[str, str], list[float]] = defaultdict(list)
    for offer in {(offer.head.box.shape, offer.name): offer for offer in offers}.values():
        by_shape[offer.head.box.shape].append(offer.weight)
    # A long list is no likelier to be the plans than one of the usual length.
    weights = {shape: sum(sorted(listed)[-_USUAL_COUNT:]) for shape, listed in by_shape.items()}
    shape, weight = max(weights.items(), key=lambda pair: pair[1], default=(("", ""), 0))
    if weight < 2 or (len(offers) == 1 and not offers[0].is_priced):
        return []
    main = [offer for offer in offers if offer.head.box.shape == shape and (offer.is_priced or offer.is_known)]
    main = main or [offer for offer in offers if offer.head.box.shape == shape and offer.is_described]
    if len({offer.name for offer in main if offer.is_known}) > 1:
        main = [offer for offer in main if offer.is_known]
    looks = {offer.look for offer in main}
    grids = _grids(main)

    def is_plan(offer: _Offer) -> bool:
        is_sibling = offer.head.box.tag == shape[0] and not grids.isdisjoint(offer.head.box.outwards())
        is_stressed = name_score(offer.head) > USUAL - (offer.is_priced and offer.head.inner.level > 0) / 2
        if offer.is_priced:
            return is_sibling or (offer.look in looks and offer.is_recurring) or (offer.is_known and is_stressed)
        return (is_sibling and (offer.look in looks or is_stressed)) or (offer.is_known and is_stressed)

    return [offer for offer in offers if offer in main or is_plan(offer)]


def _without_asides(offers: list[_Offer]) -> list[_Offer]:
    """Beside plans with price tags, a heading over a sentence that mentions a sum is no plan."""

    def is_aside(offer: _Offer) -> bool:
        in_sentences = all(tag.line.text[0].isalpha() and tag.line.text.endswith(".") for tag in offer.tags)
        return in_sentences and not (offer.is_described or is_usual_name(offer.name))

    tagged = [offer for offer in offers if not is_aside(offer)]
    return tagged if sum(offer.is_priced for offer in tagged) > 1 else offers


def _one_in_each_card(layout: Layout, offers: list[_Offer]) -> list[_Offer]:
    """Where the recurring prices' names are set alike, so is each card's; its fees and features are no plans."""
    recurring = [offer for offer in offers if offer.is_recurring]
    if len(recurring) < 2 or len({offer.look for offer in recurring}) > 1:
        return offers
    look, grids = recurring[0].look, _grids(recurring)
    kept: dict[int, _Offer] = {}
    for offer in offers:
        card = next((box for box in offer.head.box.outwards() if box.parent in grids), None)
        above = layout.blocks[max(card.start, offer.head.index - REACH) : offer.head.index] if card else []
        own = next((line for line in above if _look(line) == look and plan_name(line)), None)
        if own and offer.look != look:
            kept.setdefault(own.index, _Offer(own, plan_name(own), offer.tags))
        else:
            kept[offer.head.index] = offer
    return list(kept.values())


def _look(line: Block) -> tuple[object, ...]:
    return line.box.shape, *(box.tag for box in islice(line.box.outwards(), 4))


def _grids(offers: list[_Offer]) -> set[Box]:
    """For each plan, the smallest box that holds another too."""
    heads = [offer.head for offer in offers[:50]]
    grids: set[Box] = set()
    for head in heads:
        boxes = [box for box in head.box.outwards() if box.end - box.start > 1]
        shared = (
            box for box in boxes if any(box.start <= other.index < box.end for other in heads if other is not head)
        )
        grids.update(islice(shared, 1) if len(heads) > 1 else [box for box in boxes if box.end - box.start > 3][1:2])
    return grids


def _is_extra(layout: Layout, offer: _Offer) -> bool:
    head = offer.head
    above = reversed(layout.blocks[max(head.index - REACH, 0) : head.index])
    section = next((line for line in above if 0 < line.inner.level < (head.inner.level or 7)), None)
    if section is None or is_usual_name(offer.name):
        return False
    return section.words < 7 and has("plans.extras", section.text)


def _usual_names(layout: Layout) -> list[_Offer]:
    """Where scripts fill in every price, plans are known by their usual names alone."""
    lines = (line for line in layout.blocks if line.words <= 3 and line.zone == "body")
    found = [
        _Offer(line, name) for line in lines if is_usual_name(name := plan_name(line)) and name_score(line) > USUAL
    ]
    return found if len({offer.name for offer in found}) > 1 else []


def _unpriced(layout: Layout, chosen: list[_Offer]) -> list[_Offer]:
    """Plans beside the chosen ones that show nothing where a price would be."""
    looks = {offer.look for offer in chosen}
    taken = {offer.head.index for offer in chosen} | {tag.line.index for offer in chosen for tag in offer.tags}
    grids = _grids(chosen)
    seats = {_seat(offer.head, grids) for offer in chosen} - {None}
    found = []
    for line in layout.blocks:
        if line.words > 4 or line.index in taken or _look(line) not in looks or grids.isdisjoint(line.box.outwards()):
            continue
        is_styled = line.inner.level or line.box.classes or line.is_bold
        if is_styled and (name := plan_name(line)) and (is_usual_name(name) or _seat(line, grids) in seats):
            found.append(_Offer(line, name))
    return found


def _seat(line: Block, grids: set[Box]) -> tuple[object, ...] | None:
    """Where a heading stands in its card, if the cards have a class to be known by."""
    card = next((box for box in line.box.outwards() if box.parent in grids), None)
    if not (card and card.classes and line.inner.level and card.end - card.start > 2):
        return None
    return card.shape, line.index - card.start


def _plan(offer: _Offer, card: list[Block]) -> Plan:
    def is_small_print(tag: PriceTag) -> bool:
        return tag.line.words > 8 or (not tag.is_sum and tag.line.box.tag in {"li", "td"})

    tags = sorted(offer.tags, key=is_small_print)
    is_quoted = bool(tags) and not tags[0].prices and not offer.is_priced
    prices = () if is_quoted else tuple(dict.fromkeys(price for tag in tags for price in tag.prices))
    if len(prices) > 1 and prices[1].period and not prices[0].period and prices[0].amount > prices[1].amount:
        prices = prices[1:]  # the first is the list price, struck out by a style sheet
    if not prices and pattern("plans.free").fullmatch(offer.name):
        prices = (PlanPrice(0),)
    quotes = [tag.line.text for tag in tags if not tag.prices]
    shown = {offer.head.index, *(tag.line.index for tag in tags)}
    terms = tuple(line.text for line in card if line.index not in shown and line.box.tag == "li" and not line.is_link)
    return Plan(offer.name, prices, any(not prices or has("plans.sales", quote) for quote in quotes), terms)
