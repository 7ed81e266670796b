import json

import pytest
from openpyxl import load_workbook
from selectolax.lexbor import LexborHTMLParser

from dof_core.catalog import CLASSIFIED_EVENTS
from dof_tests.support.command_fixtures import report_bytes, report_rows


@pytest.fixture
def sheet(reported, week):
    return reported.reports.of(week.monday) / "review.xlsx"


@pytest.fixture
def picks(reported, week):
    return [row for row in report_rows(reported, week, "signals.csv") if row["pick"]]


def fill(source, target, **cells_by_event):
    book = load_workbook(source)
    for sheet in book.worksheets[:2]:
        headings = [cell.value for cell in sheet[1]]
        for row in sheet.iter_rows(min_row=2):
            for heading, value in cells_by_event.get(row[headings.index("Event ID")].value, {}).items():
                row[headings.index(heading)].value = value
    book.save(target)
    return target


def events_of(home, week):
    return {event.event_id: event for event in home.tables.read(CLASSIFIED_EVENTS, week.monday)}


def test_decisions_rebuild_the_week_last_and_export(dof, reported, week, sheet, picks, fictional_web, tmp_path):
    rejected, corrected = picks[0]["event_id"], picks[1]["event_id"]
    cells = {rejected: {"Decision": "Reject", "Analyst": "Ana"}, corrected: {"Category": "product", "Strength": 2}}
    filled = fill(sheet, tmp_path / "filled.xlsx", **cells)
    fictional_web.clear_requests()
    assert "Newly stored: 2" in dof("review", "import", filled, home=reported).out
    assert not fictional_web.requests()
    signals = {row["event_id"]: row for row in report_rows(reported, week, "signals.csv")}
    assert rejected not in signals
    assert (signals[corrected]["category"], signals[corrected]["strength"]) == ("product", "2")
    assert "Rejected by Ana" in dof("why", rejected, home=reported).out

    rebuilt = report_bytes(reported, week)
    assert "Newly stored: 0" in dof("review", "import", filled, home=reported).out
    dof("run", "--week", week.label, home=reported)
    assert report_bytes(reported, week) == rebuilt
    assert [folder.name for folder in (reported.reports.root / "revisions" / week.key).iterdir()] == ["1"]

    dof("review", "export", tmp_path / "labels.jsonl", home=reported)
    labels = [json.loads(line) for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
    assert {row["id"]: row["category"] for row in labels} == {rejected: "none", corrected: "product"}
    assert "F1" in dof("score", "classify", tmp_path / "labels.jsonl", home=reported).out.upper()


@pytest.mark.both_ledgers
def test_two_events_marked_as_one_keep_both_sources_and_conflicts_go_back(dof, reported, week, sheet, tmp_path):
    events = [event for event in events_of(reported, week).values() if event.status == "valid"]
    one, other = next(
        (a, b) for a in events for b in events if a.subject_id == b.subject_id and a.event_id < b.event_id
    )
    cells = {one.event_id: {"Decision": "accept"}, other.event_id: {"Decision": "reject"}}
    dof("review", "import", fill(sheet, tmp_path / "1.xlsx", **cells), home=reported)
    cells = {one.event_id: {"Same as": other.event_id}}
    dof("review", "import", fill(sheet, tmp_path / "2.xlsx", **cells), home=reported)
    after = events_of(reported, week)
    assert other.event_id not in after
    assert {copy.url for copy in after[one.event_id].copies} == {copy.url for copy in one.copies + other.copies}
    assert "conflicting_decisions" in after[one.event_id].flags
    assert f"merged into {one.event_id}" in dof("why", other.event_id, home=reported).out
    decided = LexborHTMLParser(report_bytes(reported, week)["dashboard.html"]).css("#decided + table tbody tr")
    assert sorted(row.id for row in decided) == [f"decided-{one.event_id}", f"decided-{other.event_id}"]
    assert f"same as “{other.title}”" in decided[0].parent.text()

    cells = {one.event_id: {"Decision": "accept", "Strength": 5}}
    dof("review", "import", fill(sheet, tmp_path / "3.xlsx", **cells), home=reported)
    assert events_of(reported, week)[one.event_id].status == "valid"


def test_a_bad_cell_imports_nothing_and_unimported_edits_outlive_a_rebuild(dof, reported, week, sheet, picks, tmp_path):
    cells = {picks[0]["event_id"]: {"Decision": "reject"}, picks[1]["event_id"]: {"Strength": 9}}
    edits = fill(sheet, sheet, **cells).read_bytes()
    assert "Strength" in dof("review", "import", sheet, home=reported, expect=2).err
    dof("rebuild", "--week", week.label, home=reported)
    assert sheet.read_bytes() == edits
    assert not any(event.decided_by for event in events_of(reported, week).values())

    with (reported.path / "settings.yaml").open("a") as settings:
        settings.write("report: {picks_per_vertical: 1, picks_per_account: 2}\n")
    (lock := sheet.with_name("~$review.xlsx")).touch()
    assert "is open in a spreadsheet" in dof("rebuild", "--week", week.label, home=reported, expect=1).err
    assert sheet.read_bytes() == edits
    lock.unlink()
    kept = reported.reports.root / "revisions" / week.key / "1" / "review.xlsx"
    assert str(kept) in dof("rebuild", "--week", week.label, home=reported).out
    assert kept.read_bytes() == edits
