"""The lines of a pricing page that stand where a price does."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from dof_core.language.money import find_money
from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, Box, Layout, Piece, join_pieces
from dof_core.watch.content import PlanPrice
from dof_core.watch.extract.pricing.prices import prices_in

_SENTENCE_WORDS = 35
_UNFILLED = re.compile(r"[$€£] ?[-–.]{0,3} ?(?:/|per )")
_CENTS = re.compile(r"[.,]\d\d")
_RATE = re.compile(r"[\d.,]{1,9} ?(?:/|per )")


@dataclass(frozen=True, slots=True)
class PriceTag:
    line: Block
    prices: tuple[PlanPrice, ...]
    is_sum: bool
    """False for "Free" and "Contact us"."""
    is_told: bool = False
    """It is a sentence that mentions the sum."""


def find_price_tags(layout: Layout) -> dict[int, PriceTag]:
    tags = {line.index: tag for line in layout.blocks if (tag := _tag(layout, line))}
    if not any(tag.is_sum for tag in tags.values()):
        tags |= {line.index: tag for line in layout.blocks if (tag := _unsigned(layout, line))}
    return dict(sorted(tags.items()))


def _unsigned(layout: Layout, line: Block) -> PriceTag | None:
    """A sum whose currency is drawn by a style sheet or an icon."""
    if line.zone != "body" or not line.text[0].isdigit() or line.box.tag in {"li", "td"}:
        return None
    text = " ".join(one.text for one in layout.blocks[line.index : line.index + 2])
    prices = [replace(price, currency="") for price in prices_in(f"${text}")] if _RATE.match(text) else []
    return PriceTag(line, tuple(prices[:1]), True) if prices and prices[0].period else None


def _tag(layout: Layout, line: Block) -> PriceTag | None:
    if line.words > _SENTENCE_WORDS:
        return None
    text = _shown(line)
    following = layout.blocks[line.index + 1 : line.index + 4]
    # The currency's sign may have a line to itself, before or after the number.
    if following and min(len(text), len(following[0].text)) <= 3 and not find_money(text):
        joined = f"{text}{_shown(following[0])}"
        if (found := find_money(joined)) and found[0].start == 0 and found[0].end > len(text):
            text, following = joined, following[1:]
    if following and text[-1:].isdigit() and _CENTS.fullmatch(following[0].text):
        text, following = text + following[0].text, following[1:]
    if found := find_money(text):
        prices = prices_in(text, " ".join(after.text for after in following[:2] if after.words < 9))
        label = layout.blocks[line.index - 1]
        is_labelled = not label.inner.level and label.words < 8 and label.box.parent is line.box.parent
        is_fee = is_labelled and has("plans.fees", label.text) and all(p.period in ("", "once") for p in prices)
        is_far = len(text[: found[0].start].split()) > 5 or (line.words > 16 and found[0].start > 0)
        if not prices or is_fee or text.endswith("?") or (is_far and not prices[0].period):
            return None
        return PriceTag(
            line, tuple(prices), True, is_far or (text[0].isalpha() and text.endswith(".") and line.words > 5)
        )
    if pattern("plans.free").fullmatch(text.strip("!*. ")) and not line.is_button:
        return PriceTag(line, (PlanPrice(0),), False)
    if _UNFILLED.match(text):
        return PriceTag(line, (), False)
    # "Custom pricing" stands for a price; "Custom reports" is a feature.
    is_feature = text.lower().startswith("custom") and not pattern("plans.custom_price").fullmatch(text)
    is_in_menu = line.box.tag == "li" and line.is_link and not line.is_button
    is_quote = line.words <= 5 and has("plans.quote", text) and not (is_feature or is_in_menu)
    return PriceTag(line, (), False) if is_quote else None


def _shown(line: Block) -> str:
    if not any(map(str.isdigit, line.text)):
        return line.text
    return join_pieces([_with_cents(piece) for piece in line.pieces if not _is_struck(piece.box)])


def _with_cents(piece: Piece) -> Piece:
    is_cents = piece.box.tag == "sup" or has("plans.cents", piece.box.classes)
    return Piece(f".{piece.text}", piece.box) if is_cents and re.fullmatch(r"\d\d", piece.text) else piece


def _is_struck(box: Box) -> bool:
    return any(b.tag in {"s", "del", "strike"} for b in box.outwards()) or any(
        "line-through" in b.attribute("style") or (b.classes and has("plans.struck", b.classes))
        for b in islice(box.outwards(), 3)
    )
