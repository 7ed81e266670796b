"""The deck: a title, the takeaways, the summary, each vertical's picks, and coverage."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from dof_core.language.display import counted, label, plain
from dof_core.model.rows import Signal
from dof_core.render import wording
from dof_core.render.deck.coverage_slide import add_coverage_slide
from dof_core.render.deck.fitting import Text, TextRun, cell, heading_row
from dof_core.render.deck.pick_slides import add_pick_slides
from dof_core.render.deck.shapes import add_bars, add_slide, add_table, add_text, add_title_slide
from dof_core.render.deck.takeaways import Takeaway, takeaways
from dof_core.render.deck.template import Template, list_notes_master, open_template
from dof_core.render.everyday_names import EverydayNames
from dof_core.render.figures import Figures, Vertical
from dof_core.render.package import pack, unpack
from dof_core.render.report import Report

_VERTICALS_PER_SLIDE = 12
_MOST_BARS = 10
_CLEARANCE = 20.0
"""Left free under a table, which grows where a missing font is replaced by a wider one."""


def render_deck(report: Report, figures: Figures) -> bytes:
    template, names = open_template(report.deck_template), EverydayNames(report.accounts)
    verticals = [replace(v, picks=list(map(names.retold, v.picks))) for v in figures.verticals if v.picks]
    add_title_slide(template, "Deal signals", [wording.week_span(report.week), label(wording.outcome(report))])
    _add_takeaways(template, report, [pick for vertical in verticals for pick in vertical.picks])
    for start in range(0, len(verticals) or 1, _VERTICALS_PER_SLIDE):
        _add_summary(template, report, figures, verticals[start : start + _VERTICALS_PER_SLIDE])
    for vertical in verticals:
        add_pick_slides(template, report, vertical, names)
    add_coverage_slide(template, report, figures, names)

    about = template.presentation.core_properties
    about.title, about.comments = f"Deal signals, {report.week.label}", ""
    about.author = about.last_modified_by = "DOF"
    about.created = about.modified = datetime.combine(report.week.sunday, time.min)
    list_notes_master(template)
    out = io.BytesIO()
    template.presentation.save(out)
    return pack(unpack(out.getvalue()))


def _add_takeaways(template: Template, report: Report, picks: Sequence[Signal]) -> None:
    if not (found := takeaways(report, picks)):
        return
    slide, body = add_slide(template, "What to take from the week"), template.body.above(_CLEARANCE)[0]
    # A narrow slide needs all its width for the words.
    if body.width > body.height * 1.9:
        body, side = body.side_by_side(0.66)
        categories = Counter(label(signal.category) for signal in report.published).most_common(_MOST_BARS)
        add_bars(slide, template, side, "Signals by category", categories, report.week)
    grid = [_takeaway_row(number, takeaway) for number, takeaway in enumerate(found, 1)]
    add_table(slide, template, body, (8, 92), grid, has_heading=False)


def _takeaway_row(number: int, takeaway: Takeaway) -> list[Text]:
    told = [[TextRun(takeaway.claim, 18, bold=True)], [TextRun(takeaway.detail, 14, whole=True)]]
    return [cell(str(number), 18, "accent", bold=True), told]


def _add_summary(template: Template, report: Report, figures: Figures, verticals: Sequence[Vertical]) -> None:
    slide = add_slide(template, f"{wording.week_span(report.week)}: {wording.outcome(report)}")
    empty = [vertical for vertical in figures.verticals if not vertical.picks]
    if not verticals:
        lines = [[TextRun(f"{v.name}:", 14, bold=True), TextRun(wording.no_pick(v), 14)] for v in empty]
        add_text(slide, template, template.body, [*lines, _caveats(report, figures, 14)])
        return
    foot = [_without_picks(empty)] * bool(empty) + [_caveats(report, figures, 10)]
    body, foot_area = template.body.above(template.ruler.height(foot, template.body.width) + _CLEARANCE)
    places = min(2, max(len(vertical.picks) for vertical in verticals))
    grid = [heading_row("Vertical", "Signals", *("First pick", "Second pick")[:places])]
    for vertical in verticals:
        first, *others = map(_pick_in_brief, vertical.picks)
        later = [paragraph for pick in others for paragraph in pick]
        grid.append([cell(vertical.name, 12, bold=True), cell(f"{vertical.signals:,}", 12), *(first, later)[:places]])
    add_table(slide, template, body, (15, 7, *[78 / places] * places), grid, numbers=(1,))
    add_text(slide, template, foot_area.below(_CLEARANCE / 2), foot)


def _pick_in_brief(pick: Signal) -> Text:
    name, rest = wording.split_headline(pick)
    cautions = ", ".join(wording.cautions(pick)).lower()
    mark = TextRun(cautions and f"({cautions})", 10, "alert", whole=True)
    return [[TextRun(plain(name, 60), 12, "accent", bold=True, whole=True), TextRun(rest, 12, whole=True), mark]]


def _without_picks(verticals: Sequence[Vertical]) -> list[TextRun]:
    """Says of each whether nothing happened, or DOF could not look."""
    told = (f"{vertical.name} ({wording.why_no_pick(vertical)})" for vertical in verticals)
    return [TextRun("No pick:", 10, "muted", bold=True), TextRun(f"{'; '.join(told)}.", 10, "muted")]


def _caveats(report: Report, figures: Figures, size: float) -> list[TextRun]:
    warnings = f"{counted(len(report.warnings), 'warning')}: see the last slide." * bool(report.warnings)
    backlog = f" {wording.backlog(report)}." * bool(report.to_review)
    return [
        TextRun(f"{wording.reach(figures)}.{backlog}", size, "muted"),
        TextRun(f"{wording.unseen(report, figures)} {warnings}".strip(), size, "alert", bold=True),
    ]
