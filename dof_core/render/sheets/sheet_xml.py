"""The rows of a sheet that XlsxWriter has laid out, as XML. Writing each cell through it takes far longer."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from html import escape
from itertools import product
from typing import get_args

from xlsxwriter.utility import xl_col_to_name

from dof_core.language.display import plain, safe_link
from dof_core.render.sheets.table import Cell, Hyperlink, OutputTable, Style

Look = tuple[Style, bool, bool]
"""A cell's style, whether its row is marked, and whether it is a link."""
LOOKS: list[Look] = list(product(get_args(Style), (False, True), (False, True)))

MAX_LINKS = 65_530
"""Excel's limit for one sheet. Further addresses are written as text."""
_MAX_LINES = 6
_LINE_POINTS, _ROW_PADDING = 13.5, 3.75
_DAY_ZERO, _FIRST_EXCEL_DAY = date(1899, 12, 30), date(1900, 3, 1)
# Excel reads _x0041_ as "A", unless the underscore is itself written in that way.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_STRINGS = "xl/sharedStrings.xml"
_SCHEMAS = "http://schemas.openxmlformats.org"


class _CellValues(dict[Cell, str]):
    """The end of a cell's XML for each value. Text is always a shared string, so it can never be a formula."""

    def __init__(self, shared_strings: bytes) -> None:
        self.strings = re.findall("<si>.*?</si>", shared_strings.decode())

    def __missing__(self, value: Cell) -> str:
        if isinstance(value, date) and value >= _FIRST_EXCEL_DAY:
            xml = f"><v>{(value - _DAY_ZERO).days}</v></c>"
        elif isinstance(value, int | float):
            xml = f"><v>{value:.16G}</v></c>"
        elif text := plain(str(value or "")):
            xml = f' t="s"><v>{len(self.strings)}</v></c>'
            self.strings.append(f"<si><t>{_LIKE_AN_ESCAPE.sub('_x005F_', escape(text, quote=False))}</t></si>")
        else:
            xml = "/>"
        self[value] = xml
        return xml


def with_rows(parts: Mapping[str, bytes], tables: Sequence[OutputTable]) -> dict[str, bytes]:
    """The workbook's parts, filled. Each sheet comes with its headings, and under them a blank cell for each look."""
    filled, values = dict(parts), _CellValues(parts[_STRINGS])
    for number, table in enumerate(tables, start=1):
        name, links = f"xl/worksheets/sheet{number}.xml", dict[str, str]()
        top, samples, bottom = re.split('(<row r="2".*</row>)', parts[name].decode())
        style_ids = dict(zip(LOOKS, re.findall(r' s="(\d+)"', samples), strict=True))
        size = f'<dimension ref="A1:{xl_col_to_name(len(table.columns) - 1)}{len(table.rows) + 1}"/>'
        sheet = io.BytesIO()
        sheet.write(re.sub("<dimension [^>]*>", size, top).encode())
        sheet.writelines(row.encode() for row in _rows(table, style_ids, values, links))
        if links:
            bottom = bottom.replace("<pageMargins", f"{_hyperlinks(links)}<pageMargins")
            filled[f"xl/worksheets/_rels/sheet{number}.xml.rels"] = _targets(links)
        sheet.write(bottom.encode())
        filled[name] = sheet.getvalue()
    filled[_STRINGS] = _part("sst", "spreadsheetml/2006/main", values.strings)
    return filled


def _rows(
    table: OutputTable, style_ids: Mapping[Look, str], values: _CellValues, links: dict[str, str]
) -> Iterator[str]:
    """Each address is noted in `links`, under its cell."""
    letters = [xl_col_to_name(x) for x in range(len(table.columns))]
    for number, row in enumerate(table.rows, start=2):
        y, is_marked = str(number), number - 1 <= table.marked_rows
        cells, lines = [], 0
        for cell, column, letter in zip(row, table.columns, letters, strict=True):
            value, link = cell, ""
            if isinstance(cell, Hyperlink):
                value = cell.text
                if len(links) < MAX_LINKS and (link := safe_link(cell.url)):
                    links[letter + y] = link
            if column.style == "prose":
                lines = max(lines, 1 + int(len(str(value or "")) / (column.width * 1.05)))
            cells.append(f'<c r="{letter}{y}" s="{style_ids[column.style, is_marked, bool(link)]}"{values[value]}')
        height = f' ht="{_ROW_PADDING + _LINE_POINTS * min(lines, _MAX_LINES)}" customHeight="1"' if lines else ""
        yield f'<row r="{y}"{height}>{"".join(cells)}</row>'


def _hyperlinks(links: Mapping[str, str]) -> str:
    """Excel keeps an address's fragment here, and the rest among the targets."""
    entries = []
    for cell, link in links.items():
        location = f' location="{escape(fragment)}"' if (fragment := link.partition("#")[2]) else ""
        entries.append(f'<hyperlink ref="{cell}" r:id="rId{len(entries) + 1}"{location}/>')
    return f"<hyperlinks>{''.join(entries)}</hyperlinks>"


def _targets(links: Mapping[str, str]) -> bytes:
    kind = f'Type="{_SCHEMAS}/officeDocument/2006/relationships/hyperlink" TargetMode="External"'
    entries = (
        f'<Relationship Id="rId{number}" {kind} Target="{escape(link.partition("#")[0])}"/>'
        for number, link in enumerate(links.values(), start=1)
    )
    return _part("Relationships", "package/2006/relationships", entries)


def _part(root: str, schema: str, entries: Iterable[str]) -> bytes:
    return f'{_DECLARATION}<{root} xmlns="{_SCHEMAS}/{schema}">{"".join(entries)}</{root}>'.encode()
