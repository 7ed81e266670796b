from selectolax.lexbor import LexborHTMLParser

from dof_core.catalog import CLASSIFIED_EVENTS
from dof_tests.assets.test_review import fill
from dof_tests.support.command_fixtures import report_bytes, report_rows


def test_pins_rewrites_notes_rules_and_outcomes_reach_the_reports(dof, reported, week, fictional_web, tmp_path):
    earlier = week.shifted(-1)
    dof("run", "--week", earlier.label, home=reported)
    signals = report_rows(reported, earlier, "signals.csv")
    pinned = next(row for row in reversed(signals) if not row["pick"])["event_id"]
    dropped = next(row for row in signals if row["pick"])
    words = {"Headline": "Our own headline", "Sum": "€2 million", "Why it matters": "Ours.", "Note": "Ben knows them"}
    cells = {pinned: words | {"Pin": "yes", "Analyst": "Ana", "Evidence": "?"}, dropped["event_id"]: {"Reason": "old"}}
    sheet = fill(reported.reports.of(earlier.monday) / "review.xlsx", tmp_path / "filled.xlsx", **cells)
    assert "(Evidence): your edit was not read" in dof("review", "import", sheet, home=reported).out

    row = next(row for row in report_rows(reported, earlier, "signals.csv") if row["event_id"] == pinned)
    assert [row[name] for name in ("headline", "amount", "why_it_matters", "note")] == list(words.values())
    assert (row["pick"], row["standing"]) == ("yes", "Pinned by Ana.")
    later = report_bytes(reported, week)["dashboard.html"].decode()
    assert "Our own headline" in later
    assert dropped["url"] not in later

    assert dropped["event_id"] in dof("review", "rules", home=reported).out
    assert "is no learned rule" in dof("review", "forget", "nothing", home=reported, expect=2).err
    dof("outcome", pinned, "Meeting", home=reported)
    page = LexborHTMLParser(report_bytes(reported, week)["dashboard.html"])
    [table] = [table for table in page.css("table") if "Opportunity" in table.text()]
    name, _, *counts = (cell.text() for cell in table.css("tbody th, tbody td"))
    assert (name.lower(), counts) == (row["category"], ["0", "0", "1", "0", "100%"])
    dof("review", "forget", dropped["event_id"], home=reported)
    assert dropped["event_id"] not in dof("review", "rules", home=reported).out
    assert dropped["event_id"] not in {row["event_id"] for row in report_rows(reported, earlier, "signals.csv")}


def test_a_pasted_story_is_reported_without_a_request(dof, reported, week, fictional_web):
    company = report_rows(reported, week, "accounts.csv")[0]["company"]
    title, url = f"{company} to acquire Zephrine Robotics for $900 million", "https://paywall.example/story"
    story = ("add", url, "--company", company, "--title", title, "--text", f"{title}, it said today.\nIt pays in cash.")
    assert "needs both --title and --date" in dof(*story, home=reported, expect=2).err
    assert "Write it as 2026-12-21" in dof(*story, "--date", "01/02/2026", home=reported, expect=2).err
    fictional_web.clear_requests()
    dof(*story, "--date", week.key, home=reported)
    assert not fictional_web.requests()
    [event] = [event for event in reported.tables.read(CLASSIFIED_EVENTS, week.monday) if event.link == url]
    assert (event.title, event.published, event.category) == (title, week.monday, "acquisition")
    assert event.text_hash
