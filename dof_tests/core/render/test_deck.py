import io
from dataclasses import replace

import pymupdf
import pytest
from pptx import Presentation
from pptx.util import Pt

from benchmarks.sample_reports import sample_report
from dof_core.inputs.settings.report import ReportSettings
from dof_core.language.display import day_text
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject
from dof_core.render.deck.slides import render_deck
from dof_core.render.everyday_names import everyday_name
from dof_core.render.figures import count_week
from dof_core.render.package import pack, unpack
from dof_core.render.wording import named_headline
from dof_tests.support.report_fixtures import HOSTILE, SHOWN, through_libreoffice, with_events, with_text

REPORT = sample_report()
LONG = [
    "Extraordinarily Wide Words Make A Long Headline " * 60,
    "W" * 3_000,
    "東京の新工場を建設する計画" * 200,
    "Short",
] * 4


def deck(report):
    return render_deck(report, count_week(report))


def slides(report):
    return list(Presentation(io.BytesIO(deck(report))).slides)


def text_of(slide):
    return "".join(run.text for run in slide.element.xpath(".//a:t"))


def links_of(slide):
    return {relation.target_ref for relation in slide.part.rels.values() if relation.is_external}


def team_template():
    """4:3, with a sample slide and a footer, saved as a .potx."""
    presentation = Presentation()
    presentation.slides.add_slide(presentation.slide_layouts[0]).shapes.title.text = "Sample slide"
    presentation.slide_layouts[5].placeholders[2].text = "Norrin Advisory"
    out = io.BytesIO()
    presentation.save(out)
    parts = unpack(out.getvalue())
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"presentation.main", b"template.main")
    return pack(parts)


def tables_of(slide):
    tables = (shape.table for shape in slide.shapes if shape.has_table)
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]


def test_a_title_takeaways_the_week_each_vertical_then_coverage():
    title, takeaways, week, *verticals, coverage = slides(REPORT)
    assert (title.slide_layout.name, title.shapes.title.text) == ("Title Slide", "Deal signals")
    assert "21 to 27 Dec 2026" in text_of(title)
    assert 3 <= len(tables_of(takeaways)[0]) <= 5
    assert week.shapes.title.text == "21 to 27 Dec 2026: 16 picks from 51 signals across 24 accounts"
    assert "3 events not judged yet" in text_of(week)
    assert [slide.shapes.title.text.partition(":")[0] for slide in verticals] == list(REPORT.taxonomy.verticals)
    for n, pick in enumerate(REPORT.picks):
        slide = verticals[n // 2]
        assert pick.headline in text_of(week)
        for words in (pick.headline, pick.why_it_matters, pick.evidence, pick.owner, day_text(pick.published)):
            assert words in text_of(slide)
        assert {copy.link for copy in pick.copies} <= links_of(slide)
    [funnel] = [shape.chart for shape in coverage.shapes if shape.has_chart]
    assert funnel.series[0].values == (400, 215, 90, 51, 16)
    assert [row[0] for row in tables_of(coverage)[1][1:]] == [
        "Company newsrooms",
        "World news (GDELT)",
        "Press release wires",
    ]


def test_the_takeaways_are_counted_from_the_picks():
    first, second, third = (replace(pick, verification="high", strength=3) for pick in REPORT.picks[:6:2])
    sells = {"category": "acquisition", "offering": "Integration", "fit": 2, "angle": "Call the CFO."}
    events = [
        replace(first, **sells),
        replace(second, **sells | {"strength": 5}),
        replace(third, category="product", verification="single_source"),
    ]
    _, takeaways, _, vertical, *_ = slides(replace(with_events(REPORT, events), history=()))
    assert [row[1].partition("\n")[0] for row in tables_of(takeaways)[0]] == [
        f"Start with {second.company.removesuffix(' Holdings')}",
        "2 openings for Integration",
        "Check 1 pick before calling",
    ]
    assert ["Angle", "Integration: Call the CFO."] in tables_of(vertical)[0]
    unfitted = [replace(event, offering="", fit=0) for event in events]
    assert "Acquisition news gives 2 of the 3 picks" in text_of(slides(with_events(REPORT, unfitted))[1])


def test_twelve_verticals_fit_one_summary_with_whole_headlines():
    names = tuple(f"Industry {n}" for n in range(12))
    report = sample_report(accounts=200, events=300)
    tail = " after a long review by its board of directors"
    events = [
        replace(e, vertical=names[n % 12], headline=e.headline + tail, flags=("headline_only",))
        for n, e in enumerate(report.events)
    ]
    report = with_events(replace(report, taxonomy=report.taxonomy.model_copy(update={"verticals": names})), events)
    summary = text_of(slides(report)[2])
    assert len(report.picks) == 24
    assert [pick for pick in report.picks if f"{pick.headline} (headline only)" not in summary] == []


def test_no_row_is_empty_and_a_vertical_without_a_pick_is_a_footnote():
    report = with_events(REPORT, [replace(REPORT.picks[0], evidence=REPORT.picks[0].headline)])
    _, _, week, vertical, coverage = slides(replace(report, page_events=()))
    rows = [row for slide in (week, vertical, coverage) for table in tables_of(slide) for row in table[1:]]
    assert [row for row in rows if {"", "0"} & set(row)] == []
    assert len(tables_of(week)[0]) == 2
    assert "Technology (no signal" in text_of(week)


def test_an_empty_week_tells_quiet_from_unseen():
    report = sample_report(accounts=2, events=0, urls=0)
    rows = [replace(row, state="quiet" if row.subject_id == "account-0" else "failed") for row in report.coverage]
    _, week, coverage = slides(replace(report, coverage=rows))
    assert "no signal, and 1 account read in full." in text_of(week)
    assert "no signal, but 1 of 1 account not read in full." in text_of(week)
    assert f"Not reached: {report.subjects[1].name.removesuffix(' Holdings')}" in text_of(coverage)


def test_a_provisional_pick_is_marked():
    _, _, week, vertical, _ = slides(with_events(REPORT, [next(e for e in REPORT.events if e.status == "held")]))
    assert "provisional" in text_of(week)
    assert "Provisional" in text_of(vertical)


@pytest.mark.parametrize(
    ("name", "website", "aliases", "said"),
    [
        ("Dr. Ing. h.c. K. Velmora AG", "velmora.example", (), "Velmora"),
        ("Norrin.com, Inc.", "", (), "Norrin"),
        ("The Norrin Group", "thenorringroup.example", (), "Norrin"),
        ("Norrin Hotels & Resorts", "norrinhotels.example", (), "Norrin Hotels"),
        ("Norrin Bank", "bank.norrin.com", (), "Norrin Bank"),
        ("The Norrin Co.", "", (), "Norrin"),
        ("Quillon Technologies, Inc.", "quillon.example", (), "Quillon"),
        ("Quillon Energy AG", "quillon-energy.example", (), "Quillon Energy"),
        ("United Freight Holdings, Inc.", "united.example", (), "United Freight"),
        ("Fairhaven Motoren und Getriebe Werke Aktiengesellschaft", "fmwgroup.example", ("FMW",), "FMW"),
        ("Elmford Imperial Bank of Commerce", "eibc.example", (), "EIBC"),
        ("Elmford Imperial Bank of Commerce", "", ("Elm Pay",), "Elmford Imperial Bank of Commerce"),
    ],
)
def test_everyday_names(name, website, aliases, said):
    assert everyday_name(Subject(name=name, website=website and f"https://{website}/", aliases=aliases)) == said


def test_slides_use_everyday_names_unless_two_accounts_would_share_one():
    names = ("Dr. Ing. h.c. K. Velmora AG", "Norrin & Co., Inc.", "Norrin KGaA")
    accounts = [replace(a, name=name) for a, name in zip(REPORT.subjects, names, strict=False)]
    accounts[0] = replace(accounts[0], website="https://velmora.example/")
    why = "Dr. Ing. h.c. K. Velmora's new chief will review suppliers."
    events = [
        replace(pick, subject_id=a.id, company=a.name, why_it_matters=why)
        for a, pick in zip(accounts, REPORT.picks[::2], strict=False)
    ]
    velmora, *namesakes = slides(replace(with_events(REPORT, events), subjects=accounts))[3:6]
    assert "Velmora's new chief" in text_of(velmora)
    assert "Ing." not in text_of(velmora)
    assert all(name in slide.shapes.title.text for name, slide in zip(names[1:], namesakes, strict=True))


@pytest.mark.parametrize(
    ("company", "headline", "shown"),
    [
        ("Velmora Logistics plc", "Velmora opens a depot", "Velmora opens a depot"),
        ("Velmora Logistics", "Velmora Logistics: a site is listed", "Velmora Logistics: a site is listed"),
        ("Velmora Logistics", "Meet our new chief", "Velmora Logistics: Meet our new chief"),
        ("Velmora", "The Velmora Company opens a depot", "The Velmora Company opens a depot"),
        ("Velmora", "Velmora's depot opens", "Velmora's depot opens"),
        ("General Freight", "General counsel quits", "General Freight: General counsel quits"),
    ],
)
def test_a_headline_names_its_company_once(company, headline, shown):
    assert named_headline(replace(REPORT.picks[0], company=company, headline=headline)) == shown


def test_a_page_change_as_a_pick_says_what_the_page_said_before():
    change = REPORT.page_events[0]
    event = replace(REPORT.events[0], event_id=change.event_id, status="valid", evidence=change.after)
    text = text_of(slides(with_events(REPORT, [event]))[3])
    assert change.after in text
    assert f"Page before: {change.before}" in text


def test_more_picks_than_two_get_more_slides():
    report = with_events(replace(REPORT, settings=ReportSettings(picks_per_vertical=3)), REPORT.events)
    text = "".join(map(text_of, slides(report)))
    assert len(report.picks) > 16
    assert all(pick.evidence in text for pick in report.picks)


def test_hostile_headlines_are_text():
    shown = slides(with_text(HOSTILE))
    text = "".join(map(text_of, shown))
    assert [headline for headline in SHOWN if headline not in text] == []
    assert not any(map(links_of, shown))


def test_a_teams_template_keeps_its_size_and_footer_and_loses_its_samples():
    presentation = Presentation(io.BytesIO(deck(replace(REPORT, deck_template=team_template()))))
    assert (presentation.slide_width, len(presentation.slides)) == (Pt(720), 12)
    title, *others = presentation.slides
    assert "Sample slide" not in text_of(title)
    for slide in others:
        assert slide.slide_layout.name == "Title Only"
        assert "Norrin Advisory" in text_of(slide)
        assert "Sample slide" not in text_of(slide)


@pytest.mark.parametrize("content", [b"", b"not a deck", pack({"word/document.xml": b"<a/>"})])
def test_a_file_that_is_no_template_is_refused(content):
    with pytest.raises(BadInput, match=r"deck template cannot be read.*report\.deck_template"):
        deck(replace(REPORT, deck_template=content))


@pytest.mark.parametrize("template", [None, team_template()], ids=["own", "4:3"])
def test_long_text_stays_on_the_slide_and_clear_of_other_text(tmp_path, template):
    (tmp_path / "deck.pptx").write_bytes(deck(replace(with_text(LONG), deck_template=template)))
    pages = list(pymupdf.open(stream=through_libreoffice(tmp_path / "deck.pptx", "pdf")))
    assert len(pages) == 12
    inset = pymupdf.Rect(1, 3, -1, -3)
    for page in pages:
        blocks = page.get_text("dict", clip=pymupdf.INFINITE_RECT())["blocks"]
        lines = [pymupdf.Rect(line["bbox"]) + inset for block in blocks for line in block.get("lines", [])]
        assert len(lines) > (10 if page.number else 2)
        assert all(line in page.rect for line in lines), page.number
        assert not any(one.intersects(other) for n, one in enumerate(lines) for other in lines[:n]), page.number


def test_the_notes_master_is_listed():
    presentation = Presentation(io.BytesIO(deck(REPORT)))
    (key,) = presentation.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert presentation.part.related_part(key) is presentation.notes_master.part
