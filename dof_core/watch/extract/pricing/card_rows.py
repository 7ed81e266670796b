"""Every way in which a page's lines could be a row of cards, one for each plan. Most of them are something else."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import pairwise

from dof_core.language.wordlists import has
from dof_core.reading.dom.layout import Block, Box, Layout

CardRow = list[list[Block]]

_CARD_LINES = 150


def card_rows(layout: Layout, marks: Container[int]) -> Iterator[CardRow]:
    """Inner ones first. `marks` has the places of the lines that show a price or invite to buy."""
    children: dict[Box, list[Box]] = defaultdict(list)
    for box in layout.boxes:
        # Empty cells hold a column's place. Elements within one line are no cards.
        if box.parent and (box.end > box.start or box.tag not in {"a", "span", "i", "hr", "br"}):
            siblings = children[box.parent]
            if not siblings or siblings[-1].end <= box.start:
                siblings.append(box)
    for box in reversed(layout.boxes):
        parts = [part for part in children.get(box, ()) if part.end > part.start]
        if box.end - box.start < 2 or (len(parts) == 1 and parts[0].start == box.start and parts[0].end == box.end):
            if box.tag == "table" and parts:
                yield _columns(layout, _table_rows(box, children), marks)
            continue
        yield [_lines(layout, part.start, part.end) for part in parts]
        yield from _runs(layout, box, parts, marks)
        if box.tag != "tbody":
            rows = _table_rows(box, children) if box.tag == "table" else [_cells(part, children) for part in parts]
            yield _columns(layout, rows, marks)
        if box.end - box.start <= _CARD_LINES and box.tag != "tbody":
            yield [_lines(layout, box.start, box.end)]


def _lines(layout: Layout, start: int, end: int) -> list[Block]:
    return layout.blocks[start : min(end, start + _CARD_LINES)]


def _runs(layout: Layout, box: Box, parts: list[Box], marks: Container[int]) -> Iterator[CardRow]:
    """Cards without a box of their own: each runs from its heading to the next."""
    heads: dict[tuple[str, int], list[int]] = defaultdict(list)
    for part in parts:
        line = layout.blocks[part.start]
        is_above_price = line.words < 5 and part.end in marks and part.start not in marks
        if part.end - part.start == 1 and (line.inner.level or line.is_bold or is_above_price):
            heads[part.tag, line.inner.level].append(part.start)
    for (_, level), starts in heads.items():
        cards = [_lines(layout, start, end) for start, end in pairwise((*starts, box.end))]
        ends = [
            next((n for n, b in enumerate(card) if 0 < b.inner.level < (level or 7) and n > 1), None) for card in cards
        ]
        yield [card[:end] for card, end in zip(cards, ends, strict=True)]


def _table_rows(table: Box, children: dict[Box, list[Box]]) -> list[list[Box]]:
    return [children.get(row, []) for part in children[table] for row in children.get(part, ()) if row.tag == "tr"]


def _cells(row: Box, children: dict[Box, list[Box]]) -> list[Box]:
    cells = children.get(row, [])
    while len(cells) == 1:
        cells = children.get(cells[0], [])
    return cells


def _columns(layout: Layout, rows: list[list[Box]], marks: Container[int]) -> CardRow:
    """A table's columns, without the prices of single features. Rows and cells may also be plain boxes."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    # A heading row often leaves out its empty first cell.
    rows = [row for row in rows if len(row) > 1 and len(row) in {width - 1, width}]
    has_cards = any(c.end - c.start > 2 and layout.blocks[c.start].inner.level for row in rows[1:] for c in row[1:])
    if len(rows) < 2 or has_cards:
        return []
    columns: CardRow = [[] for _ in range(width)]
    for row in rows:
        label = " ".join(line.text for line in layout.blocks[row[0].start : min(row[0].end, row[0].start + 2)])
        is_priced = row is rows[0] or not label or row[0].start in marks or has("plans.price_rows", label)
        for column, cell in zip(reversed(columns), reversed(row), strict=False):
            column += (line for line in _lines(layout, cell.start, cell.end) if is_priced or line.index not in marks)
    return columns if any(line.index in marks for line in columns[0]) else columns[1:]
