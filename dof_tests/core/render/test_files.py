import csv
import io
from dataclasses import replace
from datetime import datetime
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from benchmarks.sample_reports import sample_report
from dof_core.alerts import week_picks
from dof_core.language.display import plain, safe_link
from dof_core.model.rows import UNREAD
from dof_core.render.files import render_files
from dof_core.render.read_back import expected_keys, read_back
from dof_core.render.sheets import workbook
from dof_core.render.sheets.table import write_csv
from dof_core.render.sheets.tables import audit_table, signals_table
from dof_core.render.sheets.workbook import write_workbook
from dof_tests.support.report_fixtures import HOSTILE, SHOWN, with_events, with_text

REPORT = sample_report()


@pytest.fixture(scope="module")
def files():
    return render_files(REPORT)


@pytest.fixture(scope="module")
def hostile_files():
    return render_files(with_text(HOSTILE))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode(), newline="")))


def sheet_of(content):
    return load_workbook(io.BytesIO(content)).active


def audit_files(rows):
    report = replace(REPORT, audit=rows)
    table = audit_table(report)
    return report, {"audit.csv": write_csv(table), "audit.xlsx": write_workbook([table], report.week)}


@pytest.mark.parametrize(
    "report",
    [REPORT, sample_report(events=0, urls=0, past_weeks=0, page_changes=0), with_text(HOSTILE)],
    ids=["usual", "empty", "hostile"],
)
def test_every_file_reads_back_as_the_tables(report):
    for name, content in render_files(report).items():
        assert read_back(name, content) == expected_keys(name, report), name


def test_a_large_workbook_holds_the_same_cells_links_and_heights(hostile_files, monkeypatch):
    def held(content):
        sheets = load_workbook(io.BytesIO(content)).worksheets
        cells = [(c.value, c.hyperlink and c.hyperlink.target) for sheet in sheets for row in sheet for c in row]
        # openpyxl leaves the format's own escape in a string that is stored in its cell.
        return str(cells).replace("_x005F_", "_"), [
            [row.height for row in sheet.row_dimensions.values()] for sheet in sheets
        ]

    monkeypatch.setattr("dof_core.render.sheets.workbook.ROWS_IN_MEMORY", 0)
    report = with_text(HOSTILE)
    for name, content in render_files(report).items():
        if name.endswith(".xlsx"):
            assert content != hostile_files[name]
            assert held(content) == held(hostile_files[name]), name
            assert read_back(name, content) == expected_keys(name, report), name


def test_a_lost_row_shows_in_every_file(files):
    lost = REPORT.picks[0].event_id
    fewer = with_events(REPORT, [event for event in REPORT.events if event.event_id != lost])
    fewer = replace(fewer, audit=REPORT.audit[1:], page_events=REPORT.page_events[1:])
    others = [owner.digest_file for owner in REPORT.owners if owner.name != REPORT.picks[0].owner]
    assert (len(files), len(others)) == (13, 2)
    for name, content in files.items():
        assert (read_back(name, content) == expected_keys(name, fewer)) == (name in others), name


@given(st.text(st.characters()))
@example("https://a.example/_x0041_/_x005F_x000D_")
@example("'=1")
@example("000123")
@example("NULL")
@example("é" * 40_000)
def test_no_text_breaks_reconciliation(text):
    report, written = audit_files([replace(REPORT.audit[0], company=text, url=text, title=text)])
    for name, content in written.items():
        assert read_back(name, content) == expected_keys(name, report), name


def test_the_same_rows_in_any_order_give_the_same_bytes(files):
    tables = ("subjects", "signals", "events", "audit", "coverage", "page_events", "history")
    shuffled = {name: Random(2).sample(getattr(REPORT, name), len(getattr(REPORT, name))) for name in tables}
    again = render_files(replace(REPORT, **shuffled))
    assert [name for name in files if files[name] != again[name]] == []


def test_no_file_holds_the_time_of_writing(files):
    packages = [content for name, content in files.items() if name.endswith(("xlsx", "pptx"))]
    for content in packages:
        package = ZipFile(io.BytesIO(content))
        assert {part.date_time[0] for part in package.infolist()} == {1980}
        assert package.read("docProps/core.xml").count(b"2026-12-27T00:00:00Z") == 2
        packages += [package.read(name) for name in package.namelist() if name.endswith(".xlsx")]
    assert len(packages) == 7


def test_signals_are_the_valid_ones_with_picks_first(files):
    rows = csv_rows(files["signals.csv"])
    assert {row["event_id"] for row in rows} == {e.event_id for e in REPORT.events if e.status == "valid"}
    assert [row["pick"] for row in rows] == ["yes"] * 16 + [""] * (len(rows) - 16)


def test_a_pick_judged_on_its_headline_says_so_in_every_file_that_shows_it():
    pick = replace(REPORT.picks[0], flags=("headline_only",))
    report = with_events(REPORT, [pick, REPORT.picks[2]])
    files = render_files(report)
    assert [row["headline_only"] for row in csv_rows(files["signals.csv"])] == ["yes", ""]
    digest = next(owner.digest_file for owner in report.owners if owner.name == pick.owner)
    slide = ZipFile(io.BytesIO(files["deck.pptx"])).read("ppt/slides/slide4.xml")
    for content in (slide, files["crm.csv"], files[digest], files["dashboard.html"].partition(b"<script")[0]):
        assert content.count(b"Judged on its headline alone") == 1
    alert = week_picks(report.week.monday, report.signals)
    assert ["headline only" in line for line in alert.lines] == [True, False]


def test_events_in_another_language_are_counted_as_unread():
    unread = replace(REPORT.to_review[0], status="held", category="none", strength=0, flags=(UNREAD,))
    files = render_files(replace(with_events(REPORT, REPORT.picks[:1]), events=[REPORT.picks[0], unread]))
    summary = ZipFile(io.BytesIO(files["deck.pptx"])).read("ppt/slides/slide3.xml")
    for content in (summary, files["dashboard.html"]):
        assert b"1 event unread, in another language." in content


def test_a_held_event_is_a_signal_only_as_a_provisional_pick():
    held = [event for event in REPORT.events if event.status == "held"]
    report = with_events(REPORT, [replace(event, vertical="Technology") for event in held])
    assert len(held) > 2
    assert [row["pick"] for row in csv_rows(write_csv(signals_table(report)))] == ["provisional"] * 2


def test_workbooks_have_frozen_headings_filters_dates_and_links(files):
    sheet = sheet_of(files["audit.xlsx"])
    names = ["company", "url", "title", "published", "date_source", "window", "status", "reason", "event_id"]
    assert [cell.value for cell in sheet[1]][:9] == list(csv_rows(files["audit.csv"])[0])[:9] == names
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.dimensions) == ("B2", "A1:J401", "A1:J401")
    assert all(cell.hyperlink.target == cell.value for cell in sheet["B"][1:])
    days = {cell.value for cell in sheet["D"][1:]}
    assert days == {None} | {datetime(2026, 12, day) for day in range(21, 28)}


@pytest.mark.parametrize("stem", ["signals", "audit", "review", "page_changes"])
def test_hostile_headlines_are_text_cells(hostile_files, stem):
    cells = [cell for row in sheet_of(hostile_files[f"{stem}.xlsx"]) for cell in row]
    # Excel undoes this escape of its own; openpyxl leaves it in.
    assert set(SHOWN) <= {str(cell.value).replace("_x005F_", "_") for cell in cells}
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]


@pytest.mark.parametrize("stem", ["signals", "audit", "page_changes"])
def test_csv_cells_are_never_formulas(hostile_files, stem):
    cells = {cell for row in csv_rows(hostile_files[f"{stem}.csv"]) for cell in row.values()}
    assert set(SHOWN) <= {cell.removeprefix("'") for cell in cells}
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


@pytest.mark.parametrize("title", ["<r>R&D <b></r>", "{=1+1}", "_x0041_", "007"])
def test_text_that_looks_like_the_formats_own_stays_text(title):
    _, written = audit_files([replace(REPORT.audit[0], title=title)])
    assert sheet_of(written["audit.xlsx"])["C2"].value == title


def test_cells_and_links_past_excels_limits_become_shorter_text(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_LINKS", 2)
    urls = ["https://a.example/" + "x" * 3_000, *(f"https://b.example/{n}" for n in range(3))]
    _, written = audit_files([replace(REPORT.audit[0], url=url, title="😀" * 50_000) for url in urls])
    sheet = sheet_of(written["audit.xlsx"])
    assert [cell.value for cell in sheet["B"][1:]] == urls
    assert [bool(cell.hyperlink) for cell in sheet["B"][1:]] == [False, True, True, False]
    assert len(sheet["C2"].value.encode("utf-16")) // 2 < 32_767


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://a.example/x?b=1&c=%20#top", "https://a.example/x?b=1&c=%20#top"),
        ("HTTP://bücher.example:8080", "HTTP://bücher.example:8080"),
        ('https://a.example/50% "off"#a#b', "https://a.example/50%25%20%22off%22%23a#b"),
        ("javascript:alert(1)//https://a.example", ""),
        ("file:///etc/hosts", ""),
        ("https://bank.example@other.example/", ""),
        ("https://a.example/\n", ""),
        ("https://", ""),
    ],
)
def test_only_web_addresses_are_linked(url, link):
    assert safe_link(url) == link


def test_long_text_is_cut_at_a_word():
    assert plain("Velmora opens a depot in Port Ansel", 24) == "Velmora opens a depot…"
