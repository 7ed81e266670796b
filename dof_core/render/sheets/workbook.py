"""Tables as an xlsx workbook."""

import io
import math
import re
from collections.abc import Sequence
from datetime import date, datetime, time
from functools import cache
from itertools import zip_longest
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_range_abs
from xlsxwriter.worksheet import Worksheet

from dof_core.language.display import plain, safe_link
from dof_core.model.week import Week
from dof_core.render import palette
from dof_core.render.sheets.table import Cell, Column, Hyperlink, OutputTable, Style

MAX_LINKS = 65_530
"""Excel's limit for one sheet. Further addresses are written as text."""
ROWS_IN_MEMORY = 40_000
"""More go through a temporary file, top to bottom, which takes a fifth of the memory and a tenth more time."""
_MAX_LINES = 6
_LINE_POINTS = 13.5
_FIRST_EXCEL_DAY = date(1900, 3, 1)
_A4 = 9
# XlsxWriter leaves these unescaped in a plain string, but not when each character is a run of its own.
_LIKE_MARKUP = re.compile(r"^<r>.*</r>$|(?:_x[0-9A-Fa-f]{4}){2}_")

_BASE = {
    "align": "left",
    "font_name": "Calibri",
    "font_size": 10,
    "valign": "top",
    "indent": 1,
    "font_color": f"#{palette.INK}",
}
_RULED = _BASE | {"bottom": 1, "bottom_color": f"#{palette.RULE}"}
_HEADING = _BASE | {"bold": True, "font_color": "#FFFFFF", "bg_color": f"#{palette.NAVY}", "valign": "vcenter"}
_STYLES: dict[str, dict[str, Any]] = {
    # Excel would calculate a general cell that starts with "=" as soon as someone edits it.
    "text": {"quote_prefix": True},
    "prose": {"quote_prefix": True, "text_wrap": True},
    "date": {"num_format": "d mmm yyyy"},
    "number": {"align": "center", "indent": 0},
    "share": {"num_format": "0%", "align": "center", "indent": 0},
    "input": {"num_format": "@", "bg_color": f"#{palette.CREAM}", "text_wrap": True}
    | {"border": 1, "border_color": f"#{palette.RULE}"},
}
_LINKED = {"font_color": f"#{palette.BLUE}", "underline": 1}
_MARKED = {"bg_color": f"#{palette.WASH}"}


def write_workbook(tables: Sequence[OutputTable], week: Week) -> bytes:
    out = io.BytesIO()
    is_large = sum(len(table.rows) for table in tables) > ROWS_IN_MEMORY
    with Workbook(out, {"constant_memory" if is_large else "in_memory": True}) as book:
        # The week stands in for the clock, so that the same rows give the same bytes.
        created = datetime.combine(week.sunday, time.min)
        book.set_properties({"title": f"{tables[0].name}, {week.label}", "author": "DOF", "created": created})
        sheets = [book.add_worksheet(table.name) for table in tables]
        for sheet, table in zip(sheets, tables, strict=True):
            _lay_out(book, sheet, table, week)
            _write_rows(book, sheet, table)
        _add_dropdowns(book, sheets, tables)
    return out.getvalue()


def _lay_out(book: Workbook, sheet: Worksheet, table: OutputTable, week: Week) -> None:
    for n, column in enumerate(table.columns):
        fill = {"bg_color": f"#{palette.AMBER}"} if column.style == "input" else {}
        # The heading shares its cell with the filter button.
        sheet.set_column(n, n, max(column.width, len(column.heading) + 3) + 1)
        sheet.write_string(0, n, column.heading, book.add_format(_HEADING | fill))
    sheet.set_row(0, 22)
    sheet.freeze_panes(1, table.frozen_columns)
    sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    sheet.hide_gridlines(2)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.set_landscape()
    sheet.set_paper(_A4)
    sheet.set_margins(left=0.4, right=0.4)
    sheet.fit_to_pages(math.ceil(sum(column.width for column in table.columns) / 300), 0)
    sheet.repeat_rows(0)
    sheet.set_footer(f"&L&8&A, {week.label}&R&8Page &P of &N")


def _write_rows(book: Workbook, sheet: Worksheet, table: OutputTable) -> None:
    @cache
    def style(name: Style, marked: bool, linked: bool) -> Format:
        return book.add_format(_RULED | (_MARKED if marked else {}) | _STYLES[name] | (_LINKED if linked else {}))

    links = 0
    prose = [(x, column) for x, column in enumerate(table.columns) if column.style == "prose"]
    for y, row in enumerate(table.rows, start=1):
        marked = y <= table.marked_rows
        if prose:
            sheet.set_row(y, 4 + _LINE_POINTS * max(_lines(row[x], column) for x, column in prose))
        for x, (cell, column) in enumerate(zip(row, table.columns, strict=True)):
            url = safe_link(cell.url) if isinstance(cell, Hyperlink) and links < MAX_LINKS else ""
            if url:
                links += 1
                sheet.write_url(y, x, url)
            value = cell.text if isinstance(cell, Hyperlink) else cell
            _write_value(sheet, y, x, value, style(column.style, marked, bool(url)))


def _write_value(sheet: Worksheet, y: int, x: int, value: str | float | date | None, style: Format | None) -> None:
    """Text is always written as a string, so it can never be a formula."""
    if isinstance(value, date) and value >= _FIRST_EXCEL_DAY:
        sheet.write_datetime(y, x, value, style)
    elif isinstance(value, (int, float)):
        sheet.write_number(y, x, value, style)
    elif not (text := plain(str(value or ""))):
        sheet.write_blank(y, x, None, style)
    elif (text[0] == "<" or "_x" in text) and _LIKE_MARKUP.search(text):  # The pattern is slow to rule a text out.
        sheet.write_rich_string(y, x, *text, *filter(None, [style]))
    else:
        sheet.write_string(y, x, text, style)


def _lines(cell: Cell, column: Column) -> int:
    text = cell.text if isinstance(cell, Hyperlink) else str(cell or "")
    return min(_MAX_LINES, 1 + int(len(text) / (column.width * 1.05)))


def _add_dropdowns(book: Workbook, sheets: Sequence[Worksheet], tables: Sequence[OutputTable]) -> None:
    """Choices live on a hidden sheet: a list written into the rule could hold neither commas nor 256 characters."""
    choices = {column.name: column.choices for table in tables for column in table.columns if column.choices}
    if not choices:
        return
    lists = book.add_worksheet("Lists")
    lists.hide()
    for y, row in enumerate(zip_longest(*choices.values(), fillvalue="")):
        for x, value in enumerate(row):
            _write_value(lists, y, x, str(value), None)
    ranges = {}
    for x, (name, values) in enumerate(choices.items()):
        ranges[name] = f"=Lists!{xl_range_abs(0, x, len(values) - 1, x)}"
    for sheet, table in zip(sheets, tables, strict=True):
        for x, column in enumerate(table.columns):
            if column.choices or column.hint:
                rule = {"validate": "list", "source": ranges[column.name]} if column.choices else {"validate": "any"}
                sheet.data_validation(1, x, max(1, len(table.rows)), x, rule | {"input_message": column.hint})
