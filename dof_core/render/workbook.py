"""Tables as an xlsx workbook."""

import io
import math
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_range_abs
from xlsxwriter.worksheet import Worksheet

from dof_core.render import palette
from dof_core.render.table import Cell, Column, Link, Table
from dof_core.render.text import plain, safe_link
from dof_core.week import Week

_MAX_LINKS = 65_530
"""Excel's limit for one sheet. Further addresses are written as text."""
_MAX_LINES = 6
_LINE_POINTS = 13.5
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_A4 = 9

_BASE = {"font_name": "Calibri", "font_size": 10, "valign": "top", "font_color": f"#{palette.INK}"}
_RULED = _BASE | {"bottom": 1, "bottom_color": f"#{palette.RULE}"}
_HEADING = _BASE | {"bold": True, "font_color": "#FFFFFF", "bg_color": f"#{palette.NAVY}", "valign": "vcenter"}
_STYLES: dict[str, dict[str, Any]] = {
    # Excel would calculate a general cell that starts with "=" as soon as someone edits it.
    "text": {"quote_prefix": True},
    "prose": {"quote_prefix": True, "text_wrap": True},
    "date": {"num_format": "d mmm yyyy", "align": "left"},
    "number": {"align": "center"},
    "share": {"num_format": "0%", "align": "center"},
    "input": {"num_format": "@", "bg_color": f"#{palette.CREAM}", "text_wrap": True, "align": "left"}
    | {"border": 1, "border_color": f"#{palette.RULE}"},
}
_LINKED = {"font_color": f"#{palette.BLUE}", "underline": 1}
_MARKED = {"bg_color": f"#{palette.WASH}"}


def write_workbook(tables: Sequence[Table], week: Week) -> bytes:
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        # The week stands in for the clock, so that the same rows give the same bytes.
        created = datetime.combine(week.sunday, time.min)
        book.set_properties({"title": f"{tables[0].name}, {week.label}", "author": "DOF", "created": created})
        sheets = [book.add_worksheet(table.name) for table in tables]
        for sheet, table in zip(sheets, tables, strict=True):
            _lay_out(book, sheet, table, week)
            _write_rows(book, sheet, table)
        _add_dropdowns(book, sheets, tables)
    return out.getvalue()


def _lay_out(book: Workbook, sheet: Worksheet, table: Table, week: Week) -> None:
    for n, column in enumerate(table.columns):
        fill = {"bg_color": f"#{palette.AMBER}"} if column.style == "input" else {}
        # The heading shares its cell with the filter button.
        sheet.set_column(n, n, max(column.width, len(column.heading) + 3))
        sheet.write_string(0, n, column.heading, book.add_format(_HEADING | fill))
    sheet.set_row(0, 22)
    sheet.freeze_panes(1, table.frozen_columns)
    sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    sheet.hide_gridlines(2)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.set_landscape()
    sheet.set_paper(_A4)
    sheet.set_margins(left=0.4, right=0.4)
    sheet.fit_to_pages(math.ceil(sum(column.width for column in table.columns) / 260), 0)
    sheet.repeat_rows(0)
    sheet.set_footer(f"&L&8&A, {week.label}&R&8Page &P of &N")


def _write_rows(book: Workbook, sheet: Worksheet, table: Table) -> None:
    def formats(row_style: dict[str, Any]) -> list[tuple[Format, Format]]:
        styles = (_RULED | row_style | _STYLES[column.style] for column in table.columns)
        return [(book.add_format(style), book.add_format(style | _LINKED)) for style in styles]

    usual, marked = formats({}), formats(_MARKED)
    wrapped = [(n, column) for n, column in enumerate(table.columns) if column.style == "prose"]
    links = 0
    for y, row in enumerate(table.rows, start=1):
        row_formats = marked if y <= table.marked_rows else usual
        for x, (cell, (style, link_style)) in enumerate(zip(row, row_formats, strict=True)):
            if isinstance(cell, str):
                _write_text(sheet, y, x, cell, style)
            elif isinstance(cell, Link):
                if links < _MAX_LINKS and safe_link(cell.url):
                    sheet.write_url(y, x, cell.url, link_style, _cell_text(cell.text))
                    links += 1
                else:
                    _write_text(sheet, y, x, cell.text, style)
            elif cell is None:
                sheet.write_blank(y, x, None, style)
            else:
                sheet.write_number(y, x, cell.toordinal() - _EXCEL_EPOCH if isinstance(cell, date) else cell, style)
        if wrapped:
            sheet.set_row(y, 4 + _LINE_POINTS * max(_lines(row[n], column) for n, column in wrapped))


def _write_text(sheet: Worksheet, y: int, x: int, text: str, style: Format) -> None:
    if text := _cell_text(text):
        sheet.write_string(y, x, text, style)
    else:
        sheet.write_blank(y, x, None, style)


def _cell_text(text: str) -> str:
    text = plain(text)
    # XlsxWriter takes a string between these tags for its own rich-text XML, and would not escape it.
    return f"{text} " if text.endswith("</r>") else text


def _lines(cell: Cell, column: Column) -> int:
    text = cell.text if isinstance(cell, Link) else str(cell or "")
    return min(_MAX_LINES, 1 + int(len(text) / (column.width * 1.05)))


def _add_dropdowns(book: Workbook, sheets: Sequence[Worksheet], tables: Sequence[Table]) -> None:
    """Choices live on a hidden sheet: a list written into the rule could hold neither commas nor 256 characters."""
    choices = {column.name: column.choices for table in tables for column in table.columns if column.choices}
    if not choices:
        return
    lists = book.add_worksheet("Lists")
    lists.hide()
    ranges = {}
    for x, (name, values) in enumerate(choices.items()):
        for y, value in enumerate(values):
            lists.write_string(y, x, _cell_text(str(value)))
        ranges[name] = f"=Lists!{xl_range_abs(0, x, len(values) - 1, x)}"
    for sheet, table in zip(sheets, tables, strict=True):
        for x, column in enumerate(table.columns):
            if column.choices or column.hint:
                rule = {"validate": "list", "source": ranges[column.name]} if column.choices else {"validate": "any"}
                sheet.data_validation(1, x, max(1, len(table.rows)), x, rule | {"input_message": column.hint})
