import csv
import io
import re
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook
from pptx import Presentation

from benchmarks.sample_reports import TAXONOMY, sample_report
from dof_core.model.errors import BadInput
from dof_core.render.deck.slides import render_deck
from dof_core.render.figures import count_week
from dof_core.render.sheets.review_import import read_review
from dof_core.render.sheets.review_sheet import review_tables
from dof_core.render.sheets.tables import signals_table
from dof_core.render.sheets.workbook import write_workbook
from dof_core.review.decisions import Decision
from dof_tests.support.report_fixtures import HOSTILE, through_libreoffice, with_events, with_text

REPORT = sample_report(events=40)
KNOWN = {event.event_id: event for event in (*REPORT.events, *REPORT.flagged_changes)}
FIRST, SECOND, THIRD = (event.event_id for event in REPORT.to_review[:3])
PICK = REPORT.picks[-1].event_id
EDITS = {
    FIRST: {"Decision": " ACCEPT ", "Analyst": "Chloé", "Headline": "Our own words", "Sum": "€5m", "Pin": "Yes"},
    SECOND: {"Category": "Product", "Vertical": "energy and utilities", "Strength": 4},
    THIRD: {"Same as": f" {FIRST.upper()}"},
    PICK: {"Reason": "Old News", "Note": "Old news, again"},
}
DECISIONS = sorted(
    [
        Decision(event_id=FIRST, choice="accept", analyst="Chloé", headline="Our own words", amount="€5m", pinned=True),
        Decision(event_id=SECOND, choice="accept", category="product", vertical="Energy & Utilities", strength=4),
        Decision(event_id=THIRD, same_as=FIRST),
        Decision(event_id=PICK, choice="reject", reason="old news", note="Old news, again"),
    ],
    key=lambda decision: decision.event_id,
)


def workbook(report=REPORT):
    return load_workbook(io.BytesIO(write_workbook(review_tables(report), report.week)))


def filled(edits, report=REPORT):
    book = workbook(report)
    for sheet in book.worksheets[:2]:
        headings = [cell.value for cell in sheet[1]]
        for row in sheet.iter_rows(min_row=2):
            for heading, value in edits.get(row[headings.index("Event ID")].value, {}).items():
                row[headings.index(heading)].value = value
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def as_workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


def as_csv(rows, encoding="utf-8-sig", delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def read_whole(content):
    return read_review(content, "review.xlsx", TAXONOMY, lambda _: KNOWN)


def read(content):
    sheet = read_whole(content)
    assert sheet.unread_edits == []
    return sheet.decisions


def refusal(content):
    with pytest.raises(BadInput) as error:
        read(content)
    return str(error.value)


@pytest.fixture(scope="module")
def rows():
    return [list(row) for row in filled(EDITS).active.values]


def test_the_first_sheet_has_what_waits_then_the_picks_with_evidence(rows):
    listed = [row[rows[0].index("Event ID")] for row in rows[1:]]
    waiting = {event.event_id for event in REPORT.events if event.status in {"held", "pending"}}
    assert set(listed[: len(waiting)]) == waiting
    assert {pick.event_id for pick in REPORT.picks} <= set(listed)
    assert rows[1][rows[0].index("Evidence")] == REPORT.to_review[0].evidence


def test_dropdowns_come_from_the_taxonomy():
    verticals = tuple(f"Mining, metals and materials {n}" for n in range(30))
    book = workbook(replace(REPORT, taxonomy=TAXONOMY.model_copy(update={"verticals": verticals})))
    offered = {
        book.active.cell(1, next(iter(rule.sqref)).min_col).value: [
            cell.value for (cell,) in book["Lists"][rule.formula1.partition("!")[2]]
        ]
        for rule in book.active.data_validations.dataValidation
        if rule.type == "list"
    }
    assert offered == {
        "Decision": ["accept", "reject"],
        "Category": list(TAXONOMY.categories),
        "Vertical": list(verticals),
        "Strength": ["1", "2", "3", "4", "5"],
        "Reason": ["another company", "old news", "not for us"],
        "Pin": ["yes", "no"],
        "Outcome": ["contacted", "meeting", "opportunity", "none"],
    }


def test_stored_decisions_show_but_an_untouched_file_decides_nothing():
    book = workbook(replace(REPORT, decisions=DECISIONS))
    assert "accepted, pinned, reworded (Chloé)" in {value for row in book.active.values for value in row}
    assert read(saved(book)) == []


def test_a_filled_workbook_gives_its_decisions():
    assert read(saved(filled(EDITS))) == DECISIONS


def test_any_other_event_can_be_decided_on_the_second_sheet():
    rejected = next(event.event_id for event in REPORT.events if event.status == "rejected")
    assert read(saved(filled({rejected: {"Category": "product"}}))) == [
        Decision(event_id=rejected, choice="accept", category="product")
    ]


def test_category_none_rejects_and_a_name_alone_decides_nothing():
    edits = {FIRST: {"Category": "None"}, SECOND: {"Analyst": "Ben"}}
    assert read(saved(filled(edits))) == [Decision(event_id=FIRST, choice="reject")]


REARRANGEMENTS = {
    "sorted": lambda rows: [rows[0], *reversed(rows[1:])],
    "heading sorted in": lambda rows: rows[::-1],
    "columns moved": lambda rows: [row[::-1] for row in rows],
    "extra columns": lambda rows: [
        ["Mine" if n == 0 else n, *row, None if n else "Note"] for n, row in enumerate(rows)
    ],
    "title above": lambda rows: [["Week 52"], [None] * 5 + ["Decision due Friday"], [], *rows],
    "empty rows": lambda rows: [line for row in rows for line in (row, [])],
    "headings retyped": lambda rows: [[f" {name.upper().replace(' ', '_')} " for name in rows[0]], *rows[1:]],
    "pasted twice": lambda rows: rows + rows,
}


@pytest.mark.parametrize("save", [as_workbook, as_csv, lambda rows: as_csv(rows, "cp1252", ";")])
@pytest.mark.parametrize("how", REARRANGEMENTS)
def test_a_rearranged_file_gives_the_same_decisions(rows, how, save):
    assert read(save(REARRANGEMENTS[how](rows))) == DECISIONS


def test_a_file_saved_by_libreoffice_gives_the_same_decisions(tmp_path):
    book = filled(EDITS)
    book.active.row_dimensions[2].hidden = True
    book.save(tmp_path / "review.xlsx")
    assert read(through_libreoffice(tmp_path / "review.xlsx", "xlsx")) == DECISIONS


def test_every_bad_cell_is_named():
    message = refusal(
        saved(
            filled(
                {
                    FIRST: {"Decision": "maybe", "Strength": 3.5, "Same as": FIRST},
                    SECOND: {"Category": "gossip", "Vertical": "Space", "Same as": "nothing"},
                    THIRD: {"Decision": "accept", "Event ID": None},
                    PICK: {"Decision": "reject"},
                }
            )
        )
    )
    assert message.startswith("review.xlsx has 7 bad cells, so nothing was imported.")
    for place in ("2, column G (Decision): 'maybe'", "2, column J", "2, column K", "3, column H", "3, column I"):
        assert f"sheet Review, row {place}" in message
    assert "row 3, column K (Same as): 'nothing' is no event" in message
    assert "row 4, column N (Event ID)" in message


def test_one_event_decided_in_two_ways_is_refused():
    rows = [["Event ID", "Decision"], [FIRST, "accept"], [], [FIRST, "reject"]]
    assert "row 4, column A (Event ID): this event is decided differently in row 2" in refusal(as_csv(rows))


def test_two_columns_of_one_name_must_agree():
    rows = [["Event ID", "Decision", "decision"], [FIRST, "accept", "reject"]]
    assert "row 2, column B (Decision): two columns have this heading" in refusal(as_csv(rows))


def test_a_sheet_that_lost_its_ids_is_not_passed_over():
    book = filled(EDITS)
    book.active.delete_cols(14)
    assert "sheet Review, row 1: the heading Event ID is missing" in refusal(saved(book))


def test_the_signals_workbook_is_not_taken_for_decisions():
    assert "no sheet with the headings" in refusal(write_workbook([signals_table(REPORT)], REPORT.week))


def test_a_picks_row_has_every_word_of_its_slide():
    told = {"angle": "Call the CIO.", "offering": "Hosting", "fit": 2, "amount": "$4 million"}
    report = with_events(REPORT, [replace(event, **told) for event in REPORT.events])
    row = next(row for row in workbook(report).active.values if report.picks[0].event_id in row)
    slide = Presentation(io.BytesIO(render_deck(report, count_week(report)))).slides[3]
    table = next(shape.table for shape in slide.shapes if shape.has_table)
    said = set(re.findall(r"[^\W\d]+", " ".join(line.cells[1].text for line in table.rows).lower()))
    labels = {"of", "dec"}
    assert len(said) > 40
    assert said - labels <= set(re.findall(r"[^\W\d]+", " ".join(map(str, row)).lower()))


def test_an_edit_that_is_not_read_is_named_and_decides_nothing():
    sheet = read_whole(saved(filled({FIRST: {"Evidence": "Mine", "Published": "2020-01-01"}})))
    assert sheet.decisions == []
    assert [edit.split(":")[0] for edit in sheet.unread_edits] == [
        "review.xlsx, sheet Review, row 2, column C (Evidence)",
        "review.xlsx, sheet Review, row 2, column AC (Published)",
    ]


def test_odd_characters_are_no_edit():
    report = with_text([*HOSTILE, "Łódź 東京 “opens”  twice"])
    assert read(saved(workbook(report))) == []
    rows = [
        [str(cell or "").encode("cp1252", "replace").decode("cp1252") for cell in row]
        for row in workbook(report).active.values
    ]
    assert read(as_csv(rows, "cp1252")) == []


def test_a_sheet_of_the_first_release_is_read_and_its_reworded_headline_named():
    rows = [["Headline", "Decision", "Event ID", "Already decided", "Reason"]]
    rows += [[KNOWN[FIRST].title, "accept", FIRST, "", "as Ben said"], ["Mine", "", SECOND, "", ""]]
    sheet = read_whole(as_csv(rows))
    assert sheet.decisions == [Decision(event_id=FIRST, choice="accept")]
    assert [edit.split(", ")[2][:19] for edit in sheet.unread_edits] == ["column E (Reason): ", "column A (Headline)"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Decision": "accept"}, "column H (Category): this event is no signal yet, so accepting it needs a category"),
        ({"Pin": "yes"}, "needs a category"),
        ({"Decision": "reject", "Pin": "yes"}, "(Pin): a rejected event cannot be pinned"),
        ({"Decision": "accept", "Category": "product", "Reason": "old news"}, "(Reason): a reason is for a rejection"),
        ({"Outcome": "won"}, "(Outcome): 'won' is not one of: contacted"),
    ],
)
def test_an_impossible_decision_is_named(cells, message):
    rejected = next(event.event_id for event in REPORT.events if event.status == "rejected")
    assert message in refusal(saved(filled({rejected: cells})))
