"""Which line of each card names its plan. The cards of a row are set alike, so they decide together."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from dof_core.language.money import find_money
from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, Layout, join_pieces
from dof_core.watch.extract.pricing.price_tags import PriceTag

_OPENING_LINES = 8
_NAME_WORDS = 8
_SEAT_SHARES = (0.5, 0.25, 0.75)
_FEATURE = re.compile(r"^[<>+]|%|^(?i:unlimited|custom|free|advanced|basic|premium|standard|community|team) [a-z]")
_TAIL = re.compile(r"\s*[:|–—]|\s-\s")
_BRACKET = re.compile(r"\s*\(([^()]*)\)?")


@dataclass(frozen=True, slots=True)
class Head:
    line: Block
    name: str
    score: float
    """How much it looks like a plan's name, seen alone."""


class _Seat(NamedTuple):
    """Three ways to say where a line stands in its card."""

    from_price: int
    by_tag: tuple[str, int]
    by_shape: tuple[tuple[str, str], int]


def find_heads(layout: Layout) -> dict[int, Head]:
    """The lines that could name a plan, by their place."""
    heads = (_head(layout, line) for line in layout.blocks if line.words <= 2 * _NAME_WORDS and not _is_button(line))
    return {head.line.index: head for head in heads if head}


def is_usual_name(name: str) -> bool:
    return pattern("plans.names").fullmatch(name.lower().removesuffix(" plan")) is not None


def choose_heads(cards: Sequence[list[Block]], heads: dict[int, Head], tags: dict[int, PriceTag]) -> list[Head | None]:
    """For each card, the line that looks most like a name and stands where the other cards' names do."""
    repeats = Counter(text for card in cards for text in {line.text for line in card})
    everywhere = {text for text, count in repeats.items() if count > max(len(cards) / 2, 1)}
    seated = [list(_seats(card, tags)) for card in cards]
    sums = {seat.by_shape for card in seated for line, seat in card if _is_sum(line, tags)}
    said = "\n".join(repeats)
    options = [list(_options(card, heads, tags, sums, everywhere, said)) for card in seated]
    votes: dict[object, float] = defaultdict(float)
    for score, _, seat in chain(*options):
        for place in seat:
            votes[place] += max(score, 0)

    def backed(score: float, seat: _Seat) -> float:
        others = sum(share * (votes[place] - max(score, 0)) for share, place in zip(_SEAT_SHARES, seat, strict=True))
        return score + others / max(len(cards) - 1, 1)

    best = (max(own, key=lambda option: backed(option[0], option[2]), default=None) for own in options)
    return [option[1] if option and backed(option[0], option[2]) > 0.5 else None for option in best]


def _options(
    card: list[tuple[Block, _Seat]],
    heads: dict[int, Head],
    tags: dict[int, PriceTag],
    sums: Container[object],
    everywhere: set[str],
    said: str,
) -> Iterator[tuple[float, Head, _Seat]]:
    """A card's possible names, scored by their place in it. What every card says names none of them."""
    level, passed, is_below_price = 0, 0, False
    for line, seat in card:
        is_below_price = is_below_price or _is_sum(line, tags)
        if not (head := heads.get(line.index)):
            continue
        is_far_below = is_below_price and seat.from_price not in {0, 1}
        # "Free" or "Custom" is a price where the other cards have their sums.
        is_word = line.index in tags and not _is_sum(line, tags)
        if is_word and head.name == line.text and (seat.by_shape in sums or is_far_below):
            continue
        score = head.score - 1.5 * (0 < level < line.inner.level)
        score += -0.3 * min(passed, 6) - 2 * is_far_below - 2 * is_word if passed else 1
        if line.text in everywhere and len(head.name) <= len(line.text):
            score -= 4
        else:
            score += len(head.name) > 2 and f" {head.name}" in said  # as in "Everything in Orchard"
            if head.score > 0:
                level, passed = level or line.inner.level, passed + 1
        yield score, head, seat


def _seats(card: list[Block], tags: dict[int, PriceTag]) -> Iterator[tuple[Block, _Seat]]:
    """Of the lines that open a card or lead to its price."""
    price = next((place for place, line in enumerate(card) if line.index in tags), 0)
    counts: Counter[object] = Counter()
    for place, line in enumerate(card[: max(_OPENING_LINES, min(price, 4 * _OPENING_LINES) + 2)]):
        tag, shape = line.box.tag, line.box.shape
        counts.update((tag, shape))
        yield line, _Seat(place - price, (tag, counts[tag]), (shape, counts[shape]))


def _is_sum(line: Block, tags: dict[int, PriceTag]) -> bool:
    return line.index in tags and tags[line.index].is_sum


def _head(layout: Layout, line: Block) -> Head | None:
    above = layout.blocks[line.index - 1]
    if not (name := _name_in(line)) or (line.continues and _goes_on(above, line)):
        return None
    for below in layout.blocks[line.index + 1 : line.index + 2]:
        name = f"{name} {below.text}" if below.continues and _goes_on(line, below) else name
    if not has("plans.names", name) and any(has(f"plans.{kind}", name) for kind in ("quote", "sections", "extras")):
        return None
    if not line.inner.level and has("plans.ribbons", line.box.classes) and not is_usual_name(name):
        return None
    is_hinted = any(_is_hint(box.classes) for box in islice(line.inner.outwards(), 2))
    stress = max(2 * (line.inner.level > 0), 1.5 * is_hinted, line.is_bold) + (is_hinted and line.inner.level > 0) / 2
    is_listed = line.box.tag == "li" and line.box.parent and line.box.start > line.box.parent.start
    if not stress and name == line.text and is_listed:
        return None
    score = stress + _wording(name) - 1.2 * bool(not stress and _FEATURE.search(name) and not is_usual_name(name))
    return Head(line, name, score) if score > -1 else None


def _is_button(line: Block) -> bool:
    """A whole card may be a button too."""
    return line.is_button and not any(
        box.end - box.start > 1 for box in line.inner.outwards() if box.tag in {"a", "button"}
    )


def _goes_on(line: Block, below: Block) -> bool:
    """Whether a heading breaks its name over two lines."""
    is_one_heading = line.inner.level > 0 and line.inner is below.inner and line.words + below.words < 5
    return (
        is_one_heading and not is_usual_name(line.text) and _name(below.text) == below.text and _wording(below.text) > 0
    )


@lru_cache(maxsize=8192)
def _is_hint(classes: str) -> bool:
    return has("plans.hints", classes)


@lru_cache(maxsize=8192)
def _wording(name: str) -> float:
    if is_usual_name(name):
        return 2.5
    words = name.split()
    score = 0.5 + has("plans.names", name) + name.lower().endswith(" plan") / 2 - 0.5 * max(len(words) - 2, 0)
    if pattern("plans.cycles").fullmatch(name) or name[0].isdigit():
        return score - 1
    is_phrase = "," in name or (name[0].islower() and len(words) > 1) or words[0].lower() == "for"
    return score - 2.2 * has("plans.never", name) - is_phrase


def _name_in(line: Block) -> str:
    """Without a badge or a price beside it."""
    pieces = [piece for piece in line.pieces if not _is_badge(piece.text.strip())]
    first, whole = _name(join_pieces(pieces[:1])), _name(join_pieces(pieces))
    added = len(whole.split()) - len(first.split())
    has_remark = added > 2 or (added > 1 and has("plans.names", first))
    return first if first and (not whole or has_remark) else whole


@lru_cache(maxsize=8192)
def _is_badge(text: str) -> bool:
    return len(text.split()) < 4 and (
        has("plans.badges", text) or bool(pattern("plans.stickers").fullmatch(text.rstrip("%!")))
    )


@lru_cache(maxsize=8192)
def _name(text: str) -> str:
    if found := find_money(text):
        text = text[: found[0].start]
    elif text.endswith((":", "?", "!")):
        return ""
    text = _BRACKET.sub(
        lambda aside: "" if _wording(f"x{aside[1]}") < -1 or has("plans.remarks", aside[1]) else aside[0], text
    )
    name, *rest = _TAIL.split(text, maxsplit=1)
    # "Desk - Small" is one name; in "Pro - for growing teams" the rest is a remark.
    if rest and is_usual_name(rest[0].strip()) and not (is_usual_name(name) or has("plans.quote", rest[0])):
        name = text
    name = re.sub(r"^\W+", "", name.strip(" *†®™-,"))
    if name.endswith(".") and " " in name:
        return ""
    name = name.removesuffix(".")
    is_lead_in = (found and has("plans.never", name)) or name.endswith((" at", " on", " is", " to", " with", " of"))
    if is_lead_in or text.startswith("/") or not any(map(str.isalpha, name)) or len(name.split()) > _NAME_WORDS:
        return ""
    is_label = _is_badge(name) or pattern("plans.labels").fullmatch(name)
    return "" if is_label or len(pattern("plans.cycles").findall(name)) > 1 else name
