"""A table's rows as worksheet XML.

XlsxWriter takes ten microseconds for a cell, and a large week has half a million. So it lays out each sheet with
specimen rows that fix the styles, and the real rows replace them here, several times faster.
"""

import re
from datetime import date
from functools import lru_cache
from html import escape

from xlsxwriter.utility import xl_col_to_name

from dof_core.language.display import plain, safe_link
from dof_core.render.sheets.table import Cell, Column, Link, Table

SPECIMENS = ((False, False), (False, True), (True, False), (True, True))
"""The rows below the heading, in order: whether each is marked, and whether its cells are links."""

MAX_LINKS = 65_530
"""Excel's limit for one sheet. Further addresses are written as text."""
_MAX_LINES = 6
_LINE_POINTS = 13.5
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_FIRST_EXCEL_DAY = date(1900, 3, 1)
_ESCAPE_LOOKALIKE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_FORMATS = "http://schemas.openxmlformats.org"


def fill_rows(parts: dict[str, bytes], number: int, table: Table) -> None:
    """Put the table's rows, and their links, into sheet `number` of an unpacked workbook."""
    name = f"xl/worksheets/sheet{number}.xml"
    head, _, rest = parts[name].decode().partition('<row r="2"')
    specimens, _, tail = rest.partition("</sheetData>")
    styles = [re.findall(r' s="(\d+)"', row) for row in specimens.split("</row>")[:-1]]
    rows, links = _rows(table, dict(zip(SPECIMENS, styles, strict=True)))

    last_cell = f"{xl_col_to_name(len(table.columns) - 1)}{len(table.rows) + 1}"
    head = re.sub('<dimension ref="[^"]*"', f'<dimension ref="A1:{last_cell}"', head)
    if links:
        anchors = "".join(f'<hyperlink ref="{cell}" r:id="rId{n}"/>' for n, cell in enumerate(links, start=1))
        tail = tail.replace("<pageMargins", f"<hyperlinks>{anchors}</hyperlinks><pageMargins")
        parts[f"xl/worksheets/_rels/sheet{number}.xml.rels"] = _relationships(links).encode()
    parts[name] = "".join((head, *rows, "</sheetData>", tail)).encode()


def _rows(table: Table, styles: dict[tuple[bool, bool], list[str]]) -> tuple[list[str], dict[str, str]]:
    letters = [xl_col_to_name(x) for x in range(len(table.columns))]
    wrapped = [(x, column) for x, column in enumerate(table.columns) if column.style == "prose"]
    # Statuses, verticals and stock phrases come back on every other row.
    content = lru_cache(maxsize=4_096, typed=True)(_content)
    rows, links = [], dict[str, str]()
    for y, row in enumerate(table.rows, start=2):
        marked, number = y - 1 <= table.marked_rows, str(y)
        lines = max((_lines(row[x], column) for x, column in wrapped), default=0)
        xml = [f'<row r="{y}" ht="{4 + _LINE_POINTS * lines}" customHeight="1">' if lines else f'<row r="{y}">']
        for cell, letter, style, linked in zip(row, letters, styles[marked, False], styles[marked, True], strict=True):
            if isinstance(cell, Link):
                if len(links) < MAX_LINKS and (url := safe_link(cell.url)):
                    links[letter + number], style = url, linked
                cell = cell.text
            xml.append(f'<c r="{letter}{number}" s="{style}"{content(cell)}')
        rows.append("".join(xml) + "</row>")
    return rows, links


def _content(value: str | float | date | None) -> str:
    """What follows a cell's place and style. Text is always a string, so it can never be a formula."""
    if isinstance(value, date):
        value = value.toordinal() - _EXCEL_EPOCH if value >= _FIRST_EXCEL_DAY else value.isoformat()
    if isinstance(value, int | float):
        return f"><v>{value}</v></c>"
    if not (text := escape(plain(value or ""), quote=False)):
        return "/>"
    if "_x" in text:
        text = _ESCAPE_LOOKALIKE.sub("_x005F_", text)
    return f' t="inlineStr"><is><t>{text}</t></is></c>'


def _lines(cell: Cell, column: Column) -> int:
    text = cell.text if isinstance(cell, Link) else str(cell or "")
    return min(_MAX_LINES, 1 + int(len(text) / (column.width * 1.05)))


def _relationships(links: dict[str, str]) -> str:
    kind = f"{_FORMATS}/officeDocument/2006/relationships/hyperlink"
    targets = "".join(
        f'<Relationship Id="rId{n}" Type="{kind}" Target="{escape(url)}" TargetMode="External"/>'
        for n, url in enumerate(links.values(), start=1)
    )
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<Relationships xmlns="{_FORMATS}/package/2006/relationships">{targets}</Relationships>'
    )
