"""What each slide says."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from dof_core.language.display import counted, day_text, label, plain
from dof_core.model.rows import Signal
from dof_core.model.text import some_names
from dof_core.render import wording
from dof_core.render.deck.fitting import Paragraph, Text, TextRun
from dof_core.render.deck.shapes import add_bars, add_slide, add_table, add_text
from dof_core.render.deck.template import Area, Template, open_template
from dof_core.render.figures import STATES, Figures, Vertical
from dof_core.render.package import pack, unpack
from dof_core.render.report import Report

EVENT_NOTE = "Event ID: "
_VERTICALS_PER_SLIDE = 10
_PICKS_PER_SLIDE = 2
_MOST_BARS = 10
_MOST_SOURCES = 4
_FOOT = 30.0
_GUTTER = 24.0


def render_deck(report: Report, figures: Figures) -> bytes:
    template = open_template(report.deck_template)
    for start in range(0, len(figures.verticals) or 1, _VERTICALS_PER_SLIDE):
        _week_slide(template, report, figures, figures.verticals[start : start + _VERTICALS_PER_SLIDE])
    for vertical in figures.verticals:
        for start in range(0, len(vertical.picks), _PICKS_PER_SLIDE):
            _vertical_slide(template, report, vertical, vertical.picks[start : start + _PICKS_PER_SLIDE])
    _coverage_slide(template, report, figures)

    about = template.presentation.core_properties
    about.title, about.comments = f"Deal signals, {report.week.label}", ""
    about.author = about.last_modified_by = "DOF"
    about.created = about.modified = datetime.combine(report.week.sunday, time.min)
    out = io.BytesIO()
    template.presentation.save(out)
    return pack(unpack(out.getvalue()))


def _week_slide(template: Template, report: Report, figures: Figures, verticals: Sequence[Vertical]) -> None:
    title = f"{wording.week_span(report.week)}: {wording.outcome(report)}"
    slide = add_slide(template, title)
    body, foot = _above_foot(template.body)
    categories = Counter(label(signal.category) for signal in report.published).most_common(_MOST_BARS)
    # A narrow slide needs all its width for the picks.
    if categories and body.width > body.height * 1.9:
        body, side = _side_by_side(body, 0.76)
        add_bars(slide, template, side, "Signals by category", categories, report.week)
    grid = [_heading("Vertical", "Signals", "First pick", "Second pick")]
    for vertical in verticals:
        picks = [_pick_in_brief(pick) for pick in vertical.picks] or [_cell(wording.no_pick(vertical), 10, muted=True)]
        first, second, *_ = (*picks, [])
        grid.append([[[TextRun(vertical.name, 11, bold=True)]], _cell(f"{vertical.signals:,}", 11), first, second])
    add_table(slide, template, body, (18, 9, 38, 35), grid, numbers=(1,))
    add_text(slide, template, foot, [_caveats(report, figures)])


def _pick_in_brief(pick: Signal) -> Text:
    name, rest = wording.split_headline(pick)
    mark = TextRun("(provisional)" if pick.provisional else "", 10, "alert")
    return [[TextRun(plain(name, 40), 11, "accent", bold=True), TextRun(rest, 11), mark]]


def _caveats(report: Report, figures: Figures) -> Paragraph:
    alarms = [
        f"{counted(figures.unjudged, 'event')} not judged yet." if figures.unjudged else "",
        f"{counted(len(report.warnings), 'warning')}: see the last slide." if report.warnings else "",
    ]
    plain_facts = f"{wording.reach(figures)}. {counted(len(report.to_review), 'event')} to review."
    return [TextRun(plain_facts, 10, "muted"), TextRun(" ".join(alarms).strip(), 10, "alert", bold=True)]


def _vertical_slide(template: Template, report: Report, vertical: Vertical, picks: Sequence[Signal]) -> None:
    names = " and ".join(plain(company, 40) for company in dict.fromkeys(pick.company for pick in picks))
    title = f"{plain(vertical.name, 40)}: {names}, from {counted(vertical.signals, 'signal')}"
    slide = add_slide(template, title, [line for pick in picks for line in _notes(pick)])
    rows: dict[str, list[Text]] = {
        "": [_pick_heading(pick) for pick in picks],
        "What happened": [[[TextRun(wording.headline(pick), 15, bold=True)]] for pick in picks],
        "Why it matters": [_cell(pick.why_it_matters, 13) for pick in picks],
        "Angle": [_angle(pick) for pick in picks],
        "Analyst's note": [_cell(pick.note, 12) for pick in picks],
        "Evidence": [[[TextRun(pick.evidence and f"“{pick.evidence}”", 12, italic=True)]] for pick in picks],
        "Context": [_context(report, pick) for pick in picks],
        "Date and proof": [_proof(pick) for pick in picks],
        "Sources": [_sources(pick) for pick in picks],
    }
    grid = [
        [[[TextRun(name, 10, "muted", bold=True)]], *cells]
        for name, cells in rows.items()
        if any(words.text for cell in cells for paragraph in cell for words in paragraph)
    ]
    body, foot = _above_foot(template.body)
    add_table(slide, template, body, (12, *[88 / len(picks)] * len(picks)), grid)
    if runners_up := vertical.passed_over[:2]:
        lines = [
            [
                TextRun("Runner-up", 9, "muted", bold=True),
                TextRun(plain(wording.named_headline(signal), 130), 9, "muted"),
            ]
            for signal in runners_up
        ]
        add_text(slide, template, foot, lines)


def _pick_heading(pick: Signal) -> Text:
    facts = [wording.kind_of_signal(pick), f"strength {pick.strength} of 5", plain(pick.amount, 30)]
    facts.append(pick.owner and f"owner {plain(pick.owner, 30)}")
    mark = TextRun("Provisional: awaits review" if pick.provisional else "", 11, "alert", bold=True)
    return [
        [TextRun(plain(pick.company, 60), 15, "accent", bold=True), mark],
        [TextRun(" · ".join(filter(None, facts)), 11, "muted")],
    ]


def _angle(pick: Signal) -> Text:
    return [[TextRun(pick.offering and f"{pick.offering}:", 12, bold=True), TextRun(pick.angle, 12)]]


def _context(report: Report, pick: Signal) -> Text:
    return [[TextRun(name, 11, bold=True), TextRun(text, 11)] for name, text in wording.context(report, pick)]


def _proof(pick: Signal) -> Text:
    alone = pick.verification == "single_source"
    return [
        [
            TextRun(f"{day_text(pick.published)}{' (late)' if pick.late else ''} ·", 11),
            TextRun(wording.verification(pick), 11, "alert" if alone else "ink"),
        ]
    ]


def _sources(pick: Signal) -> Text:
    sources = wording.sources(pick)
    line: list[TextRun] = []
    for name, link in sources[:_MOST_SOURCES]:
        line += [TextRun("·" if line else "", 11, "muted"), TextRun(plain(name, 40), 11, link=link)]
    if more := len(sources[_MOST_SOURCES:]):
        line.append(TextRun(f"and {more:,} more", 11, "muted"))
    return [line]


def _notes(pick: Signal) -> list[str]:
    """In full, for the presenter: the slide may have had to shorten them."""
    lines = {
        "Pick": wording.named_headline(pick),
        "Summary": pick.summary,
        "Why it matters": pick.why_it_matters,
        "Angle": wording.angle(pick),
        "Analyst's note": pick.note,
        "Evidence": pick.evidence,
        "Why it won": pick.standing,
    }
    return [*(f"{name}: {text}" for name, text in lines.items() if text), EVENT_NOTE + pick.event_id, ""]


def _coverage_slide(template: Template, report: Report, figures: Figures) -> None:
    slide = add_slide(template, f"Coverage: {wording.reach(figures)}", [f"Warning: {w}" for w in report.warnings])
    left, right = _side_by_side(template.body, 0.42)
    add_bars(
        slide, template, replace(left, height=left.height * 0.5), "From URLs to picks", figures.funnel, report.week
    )
    counts = {
        "Events not judged yet": f"{figures.unjudged:,}",
        "Events to review": f"{len(report.to_review):,}",
        "Changes on company pages": f"{len(report.page_changes):,}",
        "Model and search cost": wording.dollars(figures.dollars),
    }
    grid = [_heading("Also this week", ""), *([_cell(name, 11), _cell(count, 11)] for name, count in counts.items())]
    add_table(slide, template, _below(left, left.height * 0.54), (7, 3), grid, numbers=(1,))

    grid = [_heading("Accounts by source", *map(label, STATES))]
    for source, states in figures.sources.items():
        grid.append([_cell(source, 10), *(_cell(f"{states[s]:,}" if states[s] else "–", 10) for s in STATES)])
    upper = replace(right, height=min(right.height * 0.62, 30 * len(grid)))
    used = add_table(slide, template, upper, (3, 1.2, 1.2, 1.2, 1.5, 1.2), grid, numbers=range(1, 6))
    add_text(slide, template, _below(right, used + 14), _gaps(report, figures))


def _gaps(report: Report, figures: Figures) -> Text:
    unreached = [plain(account.name, 40) for account in report.accounts if figures.reach[account.id] == "unreached"]
    lines = [
        ("Not reached:", some_names(unreached)),
        ("Sources off:", ", ".join(sorted(report.sources_off))),
        *(("Warning:", warning) for warning in report.warnings[:3]),
        ("More warnings:", "in the notes and the dashboard" if report.warnings[3:] else ""),
    ]
    return [[TextRun(name, 11, bold=True), TextRun(text, 11)] for name, text in lines if text]


def _heading(*names: str) -> list[Text]:
    return [[[TextRun(name, 11, "muted", bold=True)]] for name in names]


def _cell(text: str, size: float, *, muted: bool = False) -> Text:
    return [[TextRun(text, size, "muted" if muted else "ink")]]


def _below(box: Area, points: float) -> Area:
    return replace(box, top=box.top + points, height=box.height - points)


def _above_foot(box: Area) -> tuple[Area, Area]:
    return replace(box, height=box.height - _FOOT - 4), _below(box, box.height - _FOOT + 4)


def _side_by_side(box: Area, share: float) -> tuple[Area, Area]:
    width = box.width * share
    return replace(box, width=width), replace(box, left=box.left + width + _GUTTER, width=box.width - width - _GUTTER)
