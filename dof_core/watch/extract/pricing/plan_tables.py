"""Plans in a table: each price is named by the head of its column, or else of its row."""

from collections import defaultdict
from collections.abc import Iterator

from dof_core.language.wordlists import has
from dof_core.reading.dom.layout import Block, Box, Layout
from dof_core.watch.extract.pricing.plan_names import USUAL, name_score, plan_name
from dof_core.watch.extract.pricing.price_tags import PriceTag

Row = list[Box]
_CELL_LINES = 8


def read_tables(layout: Layout, tags: dict[int, PriceTag]) -> dict[int, Block | None]:
    """For each line in a table, the name of its plan; None where its row gives no plan's price."""
    heads: dict[int, Block | None] = {}
    for rows in _tables(layout, tags):
        columns = [_name(layout, cell, tags) for cell in rows[0]]
        firsts = [_name(layout, row[0], tags) for row in rows[1:]]
        priced_rows = sum(any(cell.start in tags for cell in row) for row in rows[1:])
        by_column = _usual(columns[1:]) >= max(_usual(firsts), 1) or (
            sum(map(bool, columns)) > 1 and not _usual(firsts) and (None in firsts or priced_rows < len(firsts))
        )
        for row in rows:
            label = " ".join(line.text for line in layout.blocks[row[0].start : min(row[0].end, row[0].start + 2)])
            is_price_row = row is rows[0] or row[0].start in tags or not label or has("plans.price_rows", label)
            # A heading row often leaves out its empty first cell.
            names = columns[::-1] if by_column else [_name(layout, row[0], tags)] * len(row)
            for cell, head in zip(row[::-1], names, strict=False):
                own = _name(layout, cell, tags)
                # A table may only set whole cards side by side.
                is_card = cell.end - cell.start > _CELL_LINES or (own and own is not head and name_score(own) > USUAL)
                if head and not is_card:
                    heads |= dict.fromkeys(range(cell.start, cell.end), head if is_price_row or not by_column else None)
    return heads


def _tables(layout: Layout, tags: dict[int, PriceTag]) -> Iterator[list[Row]]:
    children: dict[Box, list[Box]] = defaultdict(list)
    for box in layout.boxes:
        if box.parent:
            children[box.parent].append(box)
    tables: dict[Box, list[Row]] = defaultdict(list)
    grids = {}
    for row, cells in children.items():
        if row.tag == "tr" or row.attribute("role") == "row":
            tables[next((box for box in row.outwards() if "table" in {box.tag, box.attribute("role")}), row)].append(
                cells
            )
        elif row.parent and len({c.start for c in cells if c.start in tags and 0 < c.end - c.start <= 2}) >= 3:
            grids[row.parent] = len(cells)
    yield from tables.values()
    # Rows and cells may also be plain boxes.
    for grid, width in grids.items():
        rows = [cells for row in children[grid] if len(cells := children.get(row, [])) in {width - 1, width}]
        if (
            len(rows) > 1
            and all(cell.end - cell.start <= 3 for cell in rows[0])
            and not any(c.start in tags and tags[c.start].is_sum for c in rows[0])
        ):
            yield rows


def _name(layout: Layout, cell: Box, tags: dict[int, PriceTag]) -> Block | None:
    lines = [line for line in layout.blocks[cell.start : min(cell.end, cell.start + 3)] if plan_name(line)]
    return max(lines, key=lambda line: (line.index not in tags, name_score(line)), default=None)


def _usual(heads: list[Block | None]) -> int:
    return sum(head is not None and has("plans.names", plan_name(head)) and head.words < 4 for head in heads)
