"""Plans in a table: each price is named by the head of its column, or else of its row."""

from collections import defaultdict

from dof_core.watch.extract.outline import Box, Line, Outline
from dof_core.watch.extract.plan_names import name_score, plan_name
from dof_core.watch.vocabulary import has

Row = list[Box]


class Tables:
    def __init__(self, outline: Outline, priced: set[int]) -> None:
        self._outline = outline
        self._heads: dict[int, Line] = {}
        cells: dict[Box, Row] = defaultdict(list)
        for box in outline.boxes:
            if box.parent and (box.tag in {"td", "th"} or box.role in {"cell", "columnheader", "rowheader"}):
                cells[box.parent].append(box)
        tables: dict[Box, list[Row]] = defaultdict(list)
        for row, members in cells.items():
            tables[next((box for box in row.outwards() if "table" in {box.tag, box.role}), row)].append(members)
        for rows in tables.values():
            self._read(rows, priced)

    def head_of(self, line: Line) -> Line | None:
        return self._heads.get(line.index)

    def _read(self, rows: list[Row], priced: set[int]) -> None:
        columns = [self._name(cell) for cell in rows[0]]
        firsts = [self._name(row[0]) for row in rows[1:]]
        by_column = _usual(columns[1:]) >= max(_usual(firsts), 1) or (
            sum(map(bool, columns)) > 1 and not _usual(firsts) and any(not name for name in firsts)
        )
        for row in rows:
            # A heading row often leaves out its empty first cell.
            heads = columns[::-1] if by_column else [self._name(row[0])] * len(row)
            for cell, head in zip(row[::-1], heads, strict=False):
                if head and cell.end - cell.start <= 8 and not self._names_itself(cell, head, priced):
                    self._heads |= dict.fromkeys(range(cell.start, cell.end), head)

    def _name(self, cell: Box) -> Line | None:
        lines = [line for line in self._outline.lines[cell.start : min(cell.end, cell.start + 3)] if plan_name(line)]
        return max(lines, key=name_score, default=None)

    def _names_itself(self, cell: Box, head: Line, priced: set[int]) -> bool:
        """A table may only set whole cards side by side."""
        own = self._name(cell)
        return (
            own is not None
            and own is not head
            and name_score(own) > 4
            and not priced.isdisjoint(range(cell.start, cell.end))
        )


def _usual(heads: list[Line | None]) -> int:
    return sum(head is not None and has("plans.names", plan_name(head)) and head.words < 4 for head in heads)
