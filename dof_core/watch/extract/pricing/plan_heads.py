"""The line that names each price: found from the price outwards, to the edge of its card."""

from collections import Counter

from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, Box, Layout
from dof_core.watch.extract.pricing.plan_names import USUAL, is_usual_name, name_score, plan_name
from dof_core.watch.extract.pricing.plan_tables import read_tables
from dof_core.watch.extract.pricing.price_tags import PriceTag

REACH = 45
"""Lines that may lie between a plan's name and its price."""


def name_tags(layout: Layout, tags: dict[int, PriceTag]) -> list[tuple[Block, PriceTag]]:
    finder = _Finder(layout, tags)
    in_tables = read_tables(layout, tags)

    def named(tag: PriceTag) -> list[tuple[Block, PriceTag]]:
        head = in_tables[tag.line.index] if tag.line.index in in_tables else finder.head_of(tag)
        return [(head, tag)] if head else []

    sums = [pair for tag in tags.values() if tag.is_sum for pair in named(tag)]
    # "Free" or "Custom" above a sum is that plan's name, not a price.
    heads = {head.index for head, _ in sums}
    words = [pair for tag in tags.values() if not tag.is_sum and tag.line.index not in heads for pair in named(tag)]
    return sorted(sums + words, key=lambda pair: pair[1].line.index)


class _Finder:
    def __init__(self, layout: Layout, tags: dict[int, PriceTag]) -> None:
        self._lines = layout.blocks
        self._tags = tags
        self._sum_shapes = {tag.line.box.shape for tag in tags.values() if tag.is_sum}
        self._repeats = Counter(line.text for line in layout.blocks)
        self._scores: dict[int, float] = {}

    def head_of(self, tag: PriceTag) -> Block | None:
        at = tag.line.index
        name = plan_name(tag.line)
        if name and name != tag.line.text and (has("plans.names", name) or tag.line.inner.level or tag.line.is_bold):
            return tag.line
        best: tuple[float, Block] | None = None
        for box in tag.line.box.outwards():
            start, end = max(box.start, at - REACH), min(box.end, at + 4)
            rivals = [i for i in range(start, min(box.end, at + REACH)) if i != at and self._is_rival(i, tag)]
            if rivals or (best and self._has_peer(best[1], box)):
                if owner := self._split_card_name(box, at, best and best[1]):
                    return owner
                if best:
                    break
                start, end = max((i for i in rivals if i < at), default=start - 1) + 1, at + 1
            for line in self._lines[start:end]:
                if line is not tag.line and (score := self._score(line)):
                    # A card starts with its name; in a flat run of plans the nearest name is the right one.
                    if rivals:
                        score += (line.index - at) / 20
                    else:
                        score += 1.3 * (line.index == box.start) - (line.index - start) / 20
                    # Plain words further below a price are what it buys: "Unlimited", "Standard".
                    is_plain = not (line.inner.level or line.is_bold)
                    score -= 1.5 * (line.index > at) + 2 * (is_plain and line.index > at + 1)
                    best = max(best or (score, line), (score, line), key=lambda pair: pair[0])
            if rivals or (best and best[0] >= USUAL) or box.end - box.start > 2 * REACH:
                break
        return tag.line if self._names_itself(tag, best) else best and best[1]

    def _names_itself(self, tag: PriceTag, best: tuple[float, Block] | None) -> bool:
        if tag.is_sum:
            return best is None and bool(plan_name(tag.line))
        if self._score(tag.line) <= USUAL:
            return False
        if best is None:
            return True
        is_in_place_of_sum = tag.line.box.shape in self._sum_shapes
        return not is_in_place_of_sum and (best[1].index > tag.line.index or best[0] < 2.5)

    def _score(self, line: Block) -> float:
        if line.index not in self._scores:
            score = name_score(line)
            if 0 < score <= USUAL and not has("plans.names", line.text):
                # What every card says is no card's name.
                score = max(score - min(0.4 * (self._repeats[line.text] - 1), 1.2), 0.1)
            self._scores[line.index] = score
        return self._scores[line.index]

    def _is_rival(self, index: int, tag: PriceTag) -> bool:
        """Another plan's price: a line like this one, with a name between the two."""
        other = self._tags.get(index)
        if not other or not (other.line.box.shape == tag.line.box.shape or (other.is_sum and not tag.is_sum)):
            return False
        first, last = sorted((index, tag.line.index))
        return any(self._score(line) >= 0.5 and line.index not in self._tags for line in self._lines[first + 1 : last])

    def _has_peer(self, head: Block, box: Box) -> bool:
        """Whether the box holds another card: a heading like this one with its own price."""
        if not head.inner.level:
            return False
        for line in self._lines[max(box.start, head.index - REACH) : min(box.end, head.index + REACH)]:
            if line is not head and line.box.shape == head.box.shape and self._score(line):
                cards = [b for b in line.box.outwards() if not b.start <= head.index < b.end]
                if cards and any(
                    index in self._tags for index in range(line.index + 1, min(cards[-1].end, line.index + REACH))
                ):
                    return True
        return False

    def _split_card_name(self, box: Box, at: int, nearer: Block | None) -> Block | None:
        """One plan's card may hold several prices, each under a lesser heading."""
        first = self._lines[box.start]
        is_cycle = nearer and self._repeats[nearer.text] > 1 and pattern("plans.cycles").fullmatch(nearer.text)
        is_named = is_usual_name(name := plan_name(first)) or (is_cycle and name and first.inner.level > 1)
        if not 0 < at - box.start <= REACH or not first.inner.level or not is_named:
            return None
        between = [line for line in (*self._lines[box.start + 1 : at], nearer) if line and line is not first]
        has_peer = any(line.box.tag == first.box.tag or is_usual_name(plan_name(line)) for line in between)
        return None if has_peer else first
