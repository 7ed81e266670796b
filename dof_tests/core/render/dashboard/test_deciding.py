"""Review on a page that was opened from disk. The tests of the report server cover the other way."""

from dataclasses import replace

from dof_core.render.sheets.review_import import read_review
from dof_core.review.decisions import Decision

ACCEPT, REJECT, CORRECT = (f".buttons button:nth-child({n})" for n in (1, 2, 3))


def fill(page, **values):
    for name, value in values.items():
        field = f"dialog [name={name}]"
        if name == "mode":
            page.click(f"{field}[value={value}]")
        elif page.find(field).tag_name == "select":
            page.choose(field, value)
        else:
            page.find(field).send_keys(value)
    page.click("dialog .primary")


def test_decisions_outlast_a_reload_and_are_saved_as_a_sheet_that_imports(page, shown):
    held = [event for event in shown.to_review if event.status == "held"]
    unjudged = next(event for event in shown.to_review if event.status == "pending")
    change, pick = shown.flagged_changes[0], shown.picks[0]
    page.open("#review")
    assert held[0].evidence in page.find(f"#review-{held[0].event_id}").text
    for event, button in ((held[0], ACCEPT), (held[1], REJECT), (change, ACCEPT), (held[2], REJECT)):
        page.click(f"#review-{event.event_id} {button}")
    page.click(f"#review-{held[2].event_id} .standing button")

    page.click(f"#review-{unjudged.event_id} {ACCEPT}")
    fill(page)
    assert page.find("dialog").is_displayed(), "accepting it needs a category"
    fill(page, category="product")
    page.click(f"#review-{held[3].event_id} {CORRECT}")
    fill(page, mode="reject", reason="another company", other_name="Velmora Foods")
    page.go("picks")
    page.click(f"#pick-{pick.event_id} {CORRECT}")
    fill(page, strength="2", pinned="yes", headline='Ünal "buys", at last', note="=1+1")

    page.driver.refresh()
    assert page.find("#decision-bar p").text == "6 decisions not saved yet."
    page.find("#decision-bar [name=analyst]").send_keys("Ana")
    sheet = page.saved_sheet()
    assert b'"=1+1' not in sheet.read_bytes()
    known = {event.event_id: event for event in (*shown.events, *shown.flagged_changes)}
    read = read_review(sheet.read_bytes(), sheet.name, shown.taxonomy, lambda _: known)
    words = {"strength": 2, "pinned": True, "headline": 'Ünal "buys", at last', "note": "=1+1"}
    wanted = {
        held[0]: {"choice": "accept"},
        held[1]: {"choice": "reject"},
        held[3]: {"choice": "reject", "reason": "another company", "other_name": "Velmora Foods"},
        change: {"choice": "accept"},
        unjudged: {"choice": "accept", "category": "product"},
        pick: {"choice": "accept", **words},
    }
    assert set(read.decisions) == {Decision(event_id=e.event_id, analyst="Ana", **said) for e, said in wanted.items()}
    assert read.unread_edits == []
    assert f"dof review import {sheet.name}" in page.find("#decision-bar p").text


def test_a_saved_decision_leaves_the_bar_once_a_report_shows_it(page, shown):
    saved, unsaved = shown.picks[:2]
    page.open().click(f"#pick-{saved.event_id} {ACCEPT}")
    page.saved_sheet()
    page.click(f"#pick-{unsaved.event_id} {REJECT}")
    page.open(report=replace(shown, decisions=[Decision(event_id=saved.event_id, choice="accept", analyst="Ana")]))
    assert page.find(f"#pick-{saved.event_id} .standing").text == "Accepted (Ana)"
    assert page.find("#decision-bar p").text == "1 decision not saved yet."
