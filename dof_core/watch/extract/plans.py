"""The plans that a page offers. Each is found from its price, outwards to the nearest line that names it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from dof_core.watch.content import Plan, Price
from dof_core.watch.extract.furniture import is_button
from dof_core.watch.extract.outline import Box, Line, Outline, Piece, join_pieces
from dof_core.watch.extract.plan_names import name_score, plan_name
from dof_core.watch.extract.plan_tables import Tables
from dof_core.watch.extract.prices import money, prices_in
from dof_core.watch.vocabulary import has, pattern

_REACH = 45
_SURE = 3


@dataclass(frozen=True, slots=True)
class _Tag:
    """A line that stands where a price does."""

    line: Line
    prices: tuple[Price, ...]
    is_sum: bool
    """False for "Free" and "Contact us"."""


@dataclass(slots=True)
class _Offer:
    head: Line
    name: str
    tags: list[_Tag] = field(default_factory=list)

    @property
    def is_priced(self) -> bool:
        return any(tag.is_sum for tag in self.tags)

    @property
    def is_known(self) -> bool:
        return has("plans.names", self.name)

    @property
    def shape(self) -> tuple[str, str]:
        return self.head.box.shape


def read_plans(outline: Outline) -> tuple[Plan, ...]:
    tags = {line.index: tag for line in outline.lines if (tag := _tag(outline, line))}
    tables = Tables(outline, {index for index, tag in tags.items() if tag.is_sum})
    offers: dict[int, _Offer] = {}
    for tag in tags.values():
        if head := tables.head_of(tag.line) or _head_of(outline, tag, tags):
            offers.setdefault(head.index, _Offer(head, plan_name(head))).tags.append(tag)
    chosen = _choose(outline, sorted(offers.values(), key=lambda offer: offer.head.index))
    chosen = sorted(chosen + _unpriced(outline, chosen), key=lambda offer: offer.head.index)
    plans: dict[str, Plan] = {}
    for offer, card in zip(chosen, outline.cards([offer.head for offer in chosen], _REACH), strict=True):
        plan = _plan(offer, card)
        if first := plans.get(plan.key):
            plan = Plan(first.name, tuple(dict.fromkeys(first.prices + plan.prices)), first.contact_sales, first.terms)
        plans[plan.key] = plan
    return tuple(plans.values())


def _tag(outline: Outline, line: Line) -> _Tag | None:
    if line.zone in {"chrome", "teaser"} or line.words > 16:
        return None
    text = join_pieces([_with_cents(piece) for piece in line.pieces if not _is_struck(piece.box)])
    following = outline.lines[line.index + 1 : line.index + 4]
    if following and len(text) <= 3 and money().fullmatch(f"{text}1") and following[0].text[0].isdigit():
        text += following.pop(0).text
    if found := money().search(text):
        if len(text[: found.start()].split()) > 5 or text.endswith("?"):
            return None
        prices = prices_in(text, " ".join(after.text for after in following[:2] if after.words < 9))
        return _Tag(line, tuple(prices), True) if prices else None
    if pattern("plans.free").fullmatch(text.strip("!*. ")) and not is_button(line.inner):
        return _Tag(line, (Price(0),), False)
    return _Tag(line, (), False) if line.words <= 5 and has("plans.quote", text) and not _is_feature(line) else None


def _with_cents(piece: Piece) -> Piece:
    is_cents = piece.box.tag == "sup" or "cent" in piece.box.classes.replace("center", "")
    return Piece(f".{piece.text}", piece.box) if is_cents and re.fullmatch(r"\d\d", piece.text) else piece


def _is_struck(box: Box) -> bool:
    return any(
        b.tag in {"s", "del", "strike"} or "line-through" in b.style or (b.classes and has("plans.struck", b.classes))
        for b in islice(box.outwards(), 3)
    )


def _is_feature(line: Line) -> bool:
    """Such as "Custom reports"."""
    return line.text.lower().startswith("custom") and not pattern("plans.custom_price").fullmatch(line.text)


def _head_of(outline: Outline, tag: _Tag, tags: dict[int, _Tag]) -> Line | None:
    at = tag.line.index
    if tag.is_sum and has("plans.names", plan_name(tag.line)):
        return tag.line
    best: tuple[float, Line] | None = None
    for box in tag.line.box.outwards():
        start, end = max(box.start, at - _REACH), min(box.end, at + 4)
        rivals = [i for i in range(start, min(box.end, at + _REACH)) if i != at and _are_alike(tags.get(i), tag)]
        earlier = [i for i in rivals if i < at and _named_between(outline, i, at)]
        is_shared = bool(earlier) or any(i > at and _named_between(outline, at, i) for i in rivals)
        if is_shared and (owner := _split_card_name(outline, box, at, best and best[1])):
            return owner
        if is_shared and best:
            break
        if is_shared:
            start, end = max(earlier, default=start - 1) + 1, at + 1
        for line in outline.lines[start:end]:
            if (line is tag.line and not line.inner.level) or not (score := name_score(line)):
                continue
            # A card starts with its name; in a flat run of plans the nearest name is the right one.
            score += (line.index - at) / 20 if is_shared else (line.index == box.start) - (line.index - start) / 20
            score -= 1.5 * (line.index >= at)
            if best is None or score > best[0]:
                best = score, line
        if is_shared or (best and best[0] >= _SURE + 1) or box.end - box.start > 2 * _REACH:
            break
    if best is None and tag.is_sum and plan_name(tag.line):
        return tag.line
    return best[1] if best else None


def _split_card_name(outline: Outline, box: Box, at: int, nearer: Line | None) -> Line | None:
    """One plan's card may hold several prices, each under a lesser heading."""
    first = outline.lines[box.start]
    if at - box.start > _REACH or not first.inner.level or not _is_plain(plan_name(first)):
        return None
    between = outline.lines[box.start + 1 : at + 1]
    has_peer = any(line.box.tag == first.box.tag or _is_plain(plan_name(line)) for line in [*between, nearer] if line)
    return None if has_peer else first


def _are_alike(other: _Tag | None, tag: _Tag) -> bool:
    return other is not None and (other.line.box.shape == tag.line.box.shape or (other.is_sum and not tag.is_sum))


def _named_between(outline: Outline, first: int, last: int) -> bool:
    return any(name_score(line) >= 2 for line in outline.lines[first + 1 : last])


def _choose(outline: Outline, offers: list[_Offer]) -> list[_Offer]:
    """The page's main list of plans, and those like it; not add-ons, fees or stray sums."""
    offers = [offer for offer in offers if not _is_extra(outline, offer)]
    weights: Counter[tuple[str, str]] = Counter()
    for offer in {(offer.shape, offer.name): offer for offer in offers}.values():
        weights[offer.shape] += 2 * offer.is_known + (2 if offer.is_known else 1) * offer.is_priced
    if not weights or (top := weights.most_common(1)[0])[1] < 2:
        return [offer for offer in offers if offer.is_priced and offer.tags[0].prices[:1] and _is_recurring(offer)]
    main = [offer for offer in offers if offer.shape == top[0] and (offer.is_priced or offer.is_known)]
    if len({offer.name for offer in main if offer.is_known}) > 1:
        main = [offer for offer in main if offer.is_known]
    homes = {_home(offer.head) for offer in main}
    grids = {id(grid) for offer in main if (grid := _grid(offer.head, main))}
    chosen = []
    for offer in offers:
        is_sibling = offer.head.box.tag == top[0][0] and any(id(box) in grids for box in offer.head.box.outwards())
        is_alike = offer.shape == top[0] and _home(offer.head) in homes
        if offer.is_priced:
            is_plan = (
                (is_alike and _is_recurring(offer))
                or is_sibling
                or (offer.is_known and name_score(offer.head) > _SURE + 1)
            )
        else:
            is_plan = (is_sibling and is_alike) or (
                (is_sibling or _is_plain(offer.name)) and name_score(offer.head) > _SURE + 1
            )
        if is_plan or offer in main:
            chosen.append(offer)
    return chosen


def _is_recurring(offer: _Offer) -> bool:
    return any(price.period for tag in offer.tags for price in tag.prices)


def _is_plain(name: str) -> bool:
    return pattern("plans.names").fullmatch(re.sub(r" plan$", "", name, flags=re.IGNORECASE)) is not None


def _home(line: Line) -> tuple[str, ...]:
    return tuple(box.tag for box in islice(line.box.outwards(), 4))


def _grid(head: Line, offers: list[_Offer]) -> Box | None:
    """The smallest box that holds this plan and another."""
    others = [offer.head.index for offer in offers[:50] if offer.head is not head]
    boxes = (box for box in head.box.outwards() if box.end - box.start > 3)
    if not others:
        return next(islice(boxes, 2, None), None)
    return next((box for box in boxes if any(box.start <= index < box.end for index in others)), None)


def _is_extra(outline: Outline, offer: _Offer) -> bool:
    head = offer.head
    above = reversed(outline.lines[max(head.index - _REACH, 0) : head.index])
    section = next((line for line in above if 0 < line.inner.level < (head.inner.level or 7)), None)
    return not _is_plain(offer.name) and section is not None and section.words < 7 and has("plans.extras", section.text)


def _unpriced(outline: Outline, chosen: list[_Offer]) -> list[_Offer]:
    """Plans beside the chosen ones that show nothing where a price would be."""
    grids = {id(grid): grid for offer in chosen[:50] if (grid := _grid(offer.head, chosen))}
    looks = {(offer.shape, _home(offer.head)) for offer in chosen}
    taken = {offer.head.index for offer in chosen}
    lines = {line.index: line for grid in grids.values() for line in outline.within(grid)} if chosen else {}
    found = [
        _Offer(line, name)
        for index, line in lines.items()
        if index not in taken and (line.box.shape, _home(line)) in looks and _is_plain(name := plan_name(line))
    ]
    if chosen:
        return [offer for offer in found if offer.head.inner.level or offer.head.box.classes or offer.head.is_bold]
    named = [line for line in outline.lines if line.zone == "body" and name_score(line) > _SURE + 1]
    plain = [_Offer(line, name) for line in named if _is_plain(name := plan_name(line))]
    return plain if len({offer.name for offer in plain}) > 1 else []


def _plan(offer: _Offer, card: list[Line]) -> Plan:
    tags = sorted(
        offer.tags, key=lambda tag: tag.line.words > 8 or (not tag.is_sum and tag.line.box.tag in {"li", "td"})
    )
    is_quoted = bool(tags) and not tags[0].prices and not (tags[0].line.is_link or is_button(tags[0].line.inner))
    prices = () if is_quoted and not offer.is_priced else tuple(price for tag in tags for price in tag.prices)
    if len(prices) > 1 and prices[1].period and not prices[0].period and prices[0].amount > prices[1].amount:
        prices = prices[1:]  # the first is the list price, struck out by a style sheet
    if not prices and pattern("plans.free").fullmatch(offer.name):
        prices = (Price(0),)
    shown = {offer.head.index, *(tag.line.index for tag in tags)}
    terms = tuple(line.text for line in card if line.index not in shown and line.box.tag == "li" and not line.is_link)
    contact_sales = any(not tag.prices for tag in tags) and (
        not prices or any(has("plans.sales", t.line.text) for t in tags)
    )
    return Plan(offer.name, tuple(dict.fromkeys(prices)), contact_sales, terms)
