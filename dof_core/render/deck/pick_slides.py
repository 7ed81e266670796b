"""A vertical's picks, two to a slide."""

from collections.abc import Sequence

from dof_core.language.display import counted, day_text, plain
from dof_core.model.rows import Signal
from dof_core.render import wording
from dof_core.render.deck.fitting import Text, TextRun, Tone, cell
from dof_core.render.deck.shapes import add_slide, add_table, add_text
from dof_core.render.deck.template import Template
from dof_core.render.everyday_names import EverydayNames
from dof_core.render.figures import Vertical
from dof_core.render.report import Report

EVENT_NOTE = "Event ID: "
_PICKS_PER_SLIDE = 2
_MOST_SOURCES = 4
_FOOT = 30.0


def add_pick_slides(template: Template, report: Report, vertical: Vertical, names: EverydayNames) -> None:
    runners_up = [_runner_up(names.retold(signal)) for signal in report.runners_up(vertical.name, 1)]
    body, foot = template.body.above(_FOOT)
    for start in range(0, len(vertical.picks), _PICKS_PER_SLIDE):
        picks = vertical.picks[start : start + _PICKS_PER_SLIDE]
        companies = " and ".join(plain(company, 40) for company in dict.fromkeys(pick.company for pick in picks))
        title = f"{plain(vertical.name, 40)}: {companies}, from {counted(vertical.signals, 'signal')}"
        slide = add_slide(template, title, [line for pick in picks for line in _notes(pick)])
        add_table(slide, template, body, (13, *[87 / len(picks)] * len(picks)), _rows(report, picks))
        if runners_up:
            add_text(slide, template, foot, runners_up)


def _rows(report: Report, picks: Sequence[Signal]) -> list[list[Text]]:
    """Only those in which a pick has something to say."""
    rows: dict[str, list[Text]] = {
        "": [_heading(pick) for pick in picks],
        "What happened": [[[TextRun(wording.headline(pick), 18, bold=True, whole=True)]] for pick in picks],
        "Why it matters": [[*cell(pick.why_it_matters, 15), *_context(report, pick)] for pick in picks],
        "Angle": [_labelled(pick.offering and f"{pick.offering}:", pick.angle, 15) for pick in picks],
        "Owner": [cell(pick.owner, 14) for pick in picks],
        "Analyst's note": [cell(pick.note, 14) for pick in picks],
        "Evidence": [[[TextRun(f"“{said}”" if (said := wording.quote(p)) else "", 12, italic=True)]] for p in picks],
        "Proof": [[_proof(pick), _sources(pick)] for pick in picks],
    }
    return [
        [cell(name, 11, "muted", bold=True), *(text if _has_words(text) else _absent(name) for text in cells)]
        for name, cells in rows.items()
        if any(map(_has_words, cells))
    ]


def _has_words(text: Text) -> bool:
    return any(run.text for paragraph in text for run in paragraph)


def _absent(row: str) -> Text:
    said = {"Angle": "No offering fits.", "Owner": "None named.", "Evidence": "The headline itself."}
    return cell(said.get(row, "–"), 12, "muted")


def _heading(pick: Signal) -> Text:
    facts = [wording.kind_of_signal(pick), f"strength {pick.strength} of 5", plain(pick.amount, 30)]
    facts.append(day_text(pick.published) + " (late)" * pick.late)
    mark = TextRun("Provisional: awaits review" if pick.provisional else "", 11, "alert", bold=True)
    return [
        [TextRun(plain(pick.company, 60), 20, "accent", bold=True), mark],
        [TextRun(" · ".join(filter(None, facts)), 11, "muted")],
    ]


def _labelled(name: str, text: str, size: float) -> Text:
    return [[TextRun(name, size, bold=True), TextRun(text, size)]]


def _context(report: Report, pick: Signal) -> Text:
    return [paragraph for name, text in wording.context(report, pick) for paragraph in _labelled(name, text, 12)]


def _proof(pick: Signal) -> list[TextRun]:
    tone: Tone = "alert" if pick.verification == "single_source" else "ink"
    return [
        TextRun(f"{wording.verification(pick)}.", 11, tone),
        TextRun(f"{wording.HEADLINE_ONLY_NOTE}." * pick.headline_only, 11, "alert", whole=True),
    ]


def _sources(pick: Signal) -> list[TextRun]:
    outlets = wording.outlets(pick)
    line: list[TextRun] = []
    for name, link in list(outlets.items())[:_MOST_SOURCES]:
        line += [TextRun("·" if line else "", 11, "muted"), TextRun(plain(name, 40), 11, link=link)]
    if len(outlets) > _MOST_SOURCES:
        line.append(TextRun(f"and {len(outlets) - _MOST_SOURCES:,} more", 11, "muted"))
    return line


def _runner_up(signal: Signal) -> list[TextRun]:
    cautions = ", ".join(wording.cautions(signal)).lower()
    return [
        TextRun("Runner-up:", 10, "muted", bold=True),
        TextRun(wording.named_headline(signal), 10, "muted", whole=True),
        TextRun(cautions and f"({cautions})", 10, "muted"),
    ]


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
