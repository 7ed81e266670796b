"""Tables as an xlsx workbook."""

import io
import math
import re
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs
from xlsxwriter.worksheet import Worksheet

from dof_core.language.display import plain
from dof_core.model.week import Week
from dof_core.render import palette
from dof_core.render.package import pack, unpack
from dof_core.render.sheets.sheet_xml import LOOKS, with_rows
from dof_core.render.sheets.table import OutputTable, Style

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
_STYLES: dict[Style, dict[str, Any]] = {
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
    with Workbook(out, {"in_memory": True}) as book:
        # The week stands in for the clock, so that the same rows give the same bytes.
        created = datetime.combine(week.sunday, time.min)
        book.set_properties({"title": f"{tables[0].name}, {week.label}", "author": "DOF", "created": created})
        sheets = [book.add_worksheet(table.name) for table in tables]
        for sheet, table in zip(sheets, tables, strict=True):
            _lay_out(book, sheet, table, week)
        _add_dropdowns(book, sheets, tables)
    return pack(with_rows(unpack(out.getvalue()), tables))


def _lay_out(book: Workbook, sheet: Worksheet, table: OutputTable, week: Week) -> None:
    for n, column in enumerate(table.columns):
        fill = {"bg_color": f"#{palette.AMBER}"} if column.style == "input" else {}
        # The heading shares its cell with the filter button.
        sheet.set_column(n, n, max(column.width, len(column.heading) + 3) + 1)
        sheet.write_string(0, n, column.heading, book.add_format(_HEADING | fill))
    for n, (style, marked, linked) in enumerate(LOOKS):
        look = _RULED | (_MARKED if marked else {}) | _STYLES[style] | (_LINKED if linked else {})
        sheet.write_blank(1, n, None, book.add_format(look))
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


def _add_dropdowns(book: Workbook, sheets: Sequence[Worksheet], tables: Sequence[OutputTable]) -> None:
    """Choices live on a hidden sheet: a list written into the rule could hold neither commas nor 256 characters."""
    choices = {column.name: column.choices for table in tables for column in table.columns if column.choices}
    if not choices:
        return
    lists = book.add_worksheet("Lists")
    lists.hide()
    ranges = {}
    for x, (name, values) in enumerate(choices.items()):
        for y, text in enumerate(plain(str(value)) for value in values):
            if _LIKE_MARKUP.search(text):
                lists.write_rich_string(y, x, *text)
            else:
                lists.write_string(y, x, text)
        ranges[name] = f"=Lists!{xl_range_abs(0, x, len(values) - 1, x)}"
    for sheet, table in zip(sheets, tables, strict=True):
        for x, column in enumerate(table.columns):
            if column.choices or column.hint:
                rule = {"validate": "list", "source": ranges[column.name]} if column.choices else {"validate": "any"}
                sheet.data_validation(1, x, max(1, len(table.rows)), x, rule | {"input_message": column.hint})
