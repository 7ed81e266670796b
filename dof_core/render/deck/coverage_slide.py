"""The last slide: how much was read, and what was not."""

from dataclasses import replace

from dof_core.language.display import label, plain
from dof_core.model.text import some_names
from dof_core.render import wording
from dof_core.render.coverage import Gap, gaps_by_warning, source_name
from dof_core.render.deck.fitting import Grid, Text, TextRun, cell, heading_row
from dof_core.render.deck.shapes import add_bars, add_slide, add_table, add_text
from dof_core.render.deck.template import Template
from dof_core.render.everyday_names import EverydayNames
from dof_core.render.figures import STATES, Figures
from dof_core.render.report import Report

_MOST_WARNINGS = 4


def add_coverage_slide(template: Template, report: Report, figures: Figures, names: EverydayNames) -> None:
    slide = add_slide(template, f"Coverage: {wording.reach(figures)}", [f"Warning: {w}" for w in report.warnings])
    left, right = template.body.side_by_side(0.42)
    chart = replace(left, height=left.height * 0.5)
    add_bars(slide, template, chart, "From URLs to picks", figures.funnel, report.week)
    if counts := _other_counts(report, figures):
        grid = [heading_row("Also this week", ""), *([cell(name, 11), cell(count, 11)] for name, count in counts)]
        add_table(slide, template, left.below(left.height * 0.54), (7, 3), grid, numbers=(1,))
    used = 0.0
    if figures.sources:
        sources = _sources(figures)
        states = len(sources[0]) - 1
        upper = replace(right, height=min(right.height * 0.62, 30 * len(sources)))
        used = add_table(slide, template, upper, (3.4, *[1.3] * states), sources, numbers=range(1, states + 1))
    add_text(slide, template, right.below(used + 14), _gaps(report, figures, names))


def _other_counts(report: Report, figures: Figures) -> list[tuple[str, str]]:
    counts = {
        "To review": len(report.to_review),
        "Not judged yet": figures.unjudged,
        "Unread, in another language": len(report.unread),
        "Changes on company pages": len(report.page_changes),
    }
    cost = [("Model and search cost", wording.dollars(figures.dollars))] if figures.dollars else []
    return [(name, f"{count:,}") for name, count in counts.items() if count] + cost


def _sources(figures: Figures) -> Grid:
    states = [state for state in STATES if any(counts[state] for counts in figures.sources.values())]
    grid = [heading_row("Accounts by source", *map(label, states))]
    for source, counts in figures.sources.items():
        grid.append(
            [cell(source_name(source), 11), *(cell(f"{counts[s]:,}" if counts[s] else "–", 11) for s in states)]
        )
    return grid


def _gaps(report: Report, figures: Figures, names: EverydayNames) -> Text:
    """A warning about a source is said again in plain names; the notes have it word for word."""
    gaps = gaps_by_warning(report.coverage, report.snapshots)
    warnings = list(dict.fromkeys(_gap_text(gaps[text], names) if text in gaps else text for text in report.warnings))
    unreached = (plain(names.of(a.name), 40) for a in report.accounts if figures.reach[a.id] == "unreached")
    lines = [
        ("Not reached:", some_names(unreached)),
        *(("Warning:", warning) for warning in warnings[:_MOST_WARNINGS]),
        ("More warnings:", "in the notes and the dashboard" * (len(warnings) > _MOST_WARNINGS)),
        ("Sources not used:", ", ".join(sorted(map(source_name, report.sources_off)))),
    ]
    return [[TextRun(name, 11, bold=True), TextRun(text, 11)] for name, text in lines if text]


def _gap_text(gap: Gap, names: EverydayNames) -> str:
    return f"{gap.title} ({some_names(plain(names.of(status.company), 40) for status in gap.subjects.values())})."
