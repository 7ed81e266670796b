"""Titles, tables and charts on a slide. Colours and fonts are the theme's, so any template keeps its look."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from dof_core.language.display import plain, safe_link
from dof_core.model.week import Week
from dof_core.render.deck.fitting import CELL_PADDING, PARAGRAPH_GAP, Grid, Ruler, Text, TextRun
from dof_core.render.deck.template import TITLES, Area, Template
from dof_core.render.sheets.table import Column, OutputTable
from dof_core.render.sheets.workbook import write_workbook

_TONES = {"accent": MSO_THEME_COLOR.ACCENT_1, "alert": MSO_THEME_COLOR.ACCENT_2}
_NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_RULE = (
    '<a:{side} {xmlns} w="{width}"><a:solidFill><a:schemeClr val="tx1">{tint}</a:schemeClr></a:solidFill></a:{side}>'
)
_FAINT = '<a:satMod val="40000"/><a:lumMod val="20000"/><a:lumOff val="80000"/>'
_MOST_ROW_AIR = 22.0
_GUTTER = 16.0
_TITLE_INSETS = 15.0


def add_title_slide(template: Template, title: str, lines: Sequence[str]) -> None:
    kinds = {shape.placeholder_format.type for shape in template.title_layout.placeholders}
    if not kinds >= {PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.SUBTITLE}:
        add_text(add_slide(template, title), template, template.body, [[TextRun(line, 20)] for line in lines])
        return
    texts = {PP_PLACEHOLDER.CENTER_TITLE: title, PP_PLACEHOLDER.SUBTITLE: "\n".join(lines)}
    for shape in list(template.presentation.slides.add_slide(template.title_layout).placeholders):
        if text := texts.pop(shape.placeholder_format.type, ""):
            shape.text_frame.text = text
        else:
            shape.element.getparent().remove(shape.element)


def add_slide(template: Template, title: str, notes: Sequence[str] = ()) -> Any:
    slide = template.presentation.slides.add_slide(template.layout)
    heading = None
    for shape in list(slide.placeholders):
        if shape.placeholder_format.type in TITLES:
            heading = shape
        else:
            shape.element.getparent().remove(shape.element)
    heading = heading or slide.shapes.add_textbox(*template.place(template.title))
    if abs(Area.of(heading).top - template.title.top * template.scale) > 1:
        heading.left, heading.top, heading.width, heading.height = template.place(template.title)
    [[[[words]]]] = template.ruler.fit(
        [[[[TextRun(title, 20, bold=True)]]]],
        [template.title.width - _TITLE_INSETS],
        template.title.height + CELL_PADDING,
    )
    heading.text_frame.word_wrap = True
    heading.text_frame.text = words.text
    heading.text_frame.paragraphs[0].runs[0].font.size = template.length(words.size)
    _add_furniture(slide, template.layout)
    if notes:
        slide.notes_slide.notes_text_frame.text = "\n".join(map(plain, notes))
    return slide


def add_text(slide: Any, template: Template, box: Area, text: Text) -> None:
    frame = slide.shapes.add_textbox(*template.place(box)).text_frame
    frame.word_wrap = True
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    [[fitted]] = template.ruler.fit([[text]], [box.width], box.height + 2 * CELL_PADDING)
    _write(frame, template, fitted)


def add_table(
    slide: Any,
    template: Template,
    box: Area,
    shares: Sequence[float],
    grid: Grid,
    *,
    numbers: Sequence[int] = (),
    has_heading: bool = True,
) -> float:
    """A table under its heading row, ruled by hairlines. Gives its height; `numbers` are its centred columns."""
    widths = [box.width * share / sum(shares) for share in shares]
    gutters = [0 if x in numbers or x == len(widths) - 1 else _GUTTER for x in range(len(widths))]
    text_widths = [width - gutter for width, gutter in zip(widths, gutters, strict=True)]
    grid = template.ruler.fit(grid, text_widths, box.height)
    heights = template.ruler.row_heights(grid, text_widths)
    air = min(_MOST_ROW_AIR, max(0.0, box.height - sum(heights)) / len(grid))
    # A row grows by itself, so it is given its least likely height and shows no gap where the text ran shorter.
    least = Ruler(template.ruler.breadth * 0.9).row_heights(grid, text_widths)
    table = slide.shapes.add_table(len(grid), len(widths), *template.place(box)).table
    table.horz_banding, table.first_row = False, has_heading
    table._tbl.tblPr[0].text = _NO_TABLE_STYLE
    for column, width in zip(table.columns, widths, strict=True):
        column.width = template.length(width)
    for y, (row, cells) in enumerate(zip(table.rows, grid, strict=True)):
        row.height = template.length(least[y] + air)
        for x, (cell, text) in enumerate(zip(row.cells, cells, strict=True)):
            cell.margin_left, cell.margin_right = 0, template.length(gutters[x])
            cell.margin_top = cell.margin_bottom = template.length(CELL_PADDING + air / 2)
            _write(cell.text_frame, template, text, centred=x in numbers)
            _rule(cell, y, has_heading)
    return sum(heights) + air * len(grid)


def add_bars(slide: Any, template: Template, box: Area, name: str, bars: Sequence[tuple[str, int]], week: Week) -> None:
    bars = [(plain(category, 36), value) for category, value in bars]
    add_text(slide, template, Area(box.left, box.top + 8, box.width, 16), [[TextRun(name, 11, "muted", bold=True)]])
    data = CategoryChartData(number_format="#,##0")
    data.categories = [category for category, _ in bars]
    data.add_series(name, [value for _, value in bars])
    place = Area(box.left, box.top + 24, box.width, min(box.height - 24, 20 + 32 * len(bars)))
    frame = slide.shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *template.place(place), data)
    frame.name = name
    chart = frame.chart
    # The workbook that python-pptx embeds holds the time of its making.
    sheet = OutputTable(name="Sheet1", columns=(Column("item", 28), Column(name, 12, "number")), rows=bars)
    chart.part.chart_workbook.update_from_xlsx_blob(write_workbook([sheet], week))
    chart.has_title = chart.has_legend = False
    chart.font.size = template.length(10)
    chart.font.color.theme_color = MSO_THEME_COLOR.TEXT_1
    chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
    chart.value_axis.minimum_scale = 0
    chart.value_axis.maximum_scale = max(1, *(value for _, value in bars)) * 1.4
    chart.category_axis.reverse_order = True
    chart.category_axis.major_tick_mark = XL_TICK_MARK.NONE
    plot = chart.plots[0]
    plot.gap_width, plot.vary_by_categories, plot.has_data_labels = 60, False, True
    plot.data_labels.show_value = True
    fill = plot.series[0].format.fill
    fill.solid()
    fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1


def _write(frame: Any, template: Template, text: Text, *, centred: bool = False) -> None:
    # An empty cell would take the default 18 points, and stretch its row.
    frame.paragraphs[0]._p.get_or_add_endParaRPr().set("sz", str(template.length(8).centipoints))
    for n, phrases in enumerate(filter(None, text)):
        paragraph = frame.add_paragraph() if n else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.LEFT
        paragraph.space_after = template.length(PARAGRAPH_GAP)
        for place, words in enumerate(phrases):
            if place:
                _add_run(paragraph, template, TextRun(" ", words.size))
            _add_run(paragraph, template, words)


def _add_run(paragraph: Any, template: Template, words: TextRun) -> None:
    run = paragraph.add_run()
    run.text = words.text
    font = run.font
    font.size, font.bold, font.italic = template.length(words.size), words.bold, words.italic
    if link := safe_link(words.link):
        run.hyperlink.address = link
        return
    font.color.theme_color = _TONES.get(words.tone, MSO_THEME_COLOR.TEXT_1)
    if words.tone == "muted":
        font.color.brightness = 0.25


def _rule(cell: Any, row: int, has_heading: bool) -> None:
    """A firm line under the heading and a faint one under each row. Neighbours must agree on the line they share."""
    for side, above in (("lnT", row - 1), ("lnB", row)):
        if above >= 0:
            width, tint = (Pt(0.5), _FAINT) if above or not has_heading else (Pt(1), "")
            line = _RULE.format(side=side, xmlns=nsdecls("a"), width=width, tint=tint)
            cell._tc.get_or_add_tcPr().append(parse_xml(line))


def _add_furniture(slide: Any, layout: Any) -> None:
    """A layout's footer and slide number show only where the slide holds a copy of them."""
    for shape in layout.placeholders:
        kind = shape.placeholder_format.type
        if kind == PP_PLACEHOLDER.SLIDE_NUMBER or (kind == PP_PLACEHOLDER.FOOTER and shape.text_frame.text):
            copy = deepcopy(shape.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(max(other.shape_id for other in slide.shapes) + 1))
            slide.shapes.element.insert_element_before(copy, "p:extLst")
