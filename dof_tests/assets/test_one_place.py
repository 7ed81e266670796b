"""What an analyst does with a real report: deciding on its page, a brief, and questions."""

import csv
from pathlib import Path

import duckdb
from selectolax.lexbor import LexborHTMLParser

from dof_pipeline.serving.server import serving_reports
from dof_tests.support.command_fixtures import report_rows


def test_a_decision_on_a_served_page_is_stored_at_once_and_rebuilds_the_week(dof, reported, week, page, daemon):
    dropped, pinned, *_ = (row["event_id"] for row in report_rows(reported, week, "signals.csv") if row["pick"])
    with serving_reports(reported, 0) as address:
        page.visit(address).click("tbody th a")
        page.click(f"#pick-{dropped} .buttons button:nth-child(2)")
        page.click(f"#pick-{pinned} .buttons button:nth-child(3)")
        page.choose("dialog [name=pinned]", "yes")
        page.click("dialog .primary")
        page.until(lambda: "Stored 2 decisions" in page.find("#decision-bar").text)
        stored = dof("sql", "SELECT event_id, choice, pinned FROM decisions WHERE decided_at <= now()", home=reported)
        assert set(stored.out.split()[1:]) == {f"{dropped},reject,", f"{pinned},accept,True"}

        assert [run.success for run in daemon.tick_and_run("review_inbox")] == [True]
        page.wait_for("#decision-bar [name=reload]")
        page.click("#decision-bar [name=reload]")
        page.until(lambda: not page.texts(f"#pick-{dropped}"))
        page.until(lambda: "Accepted, pinned" in "".join(page.texts(f"#pick-{pinned} .standing")))
        assert not page.find("#decision-bar").is_displayed()
        page.driver.get("about:blank")


def test_a_brief_why_and_sql_look_at_every_week(dof, home, week, page, tmp_path):
    earlier = week.shifted(-1)
    for each in (earlier, week):
        dof("run", "--week", each.label, home=home)
    old_rows, new_rows = (report_rows(home, each, "signals.csv") for each in (earlier, week))
    old, new = next((a, b) for a in old_rows for b in new_rows if a["company"] == b["company"] and not b["late"])
    company = old["company"]

    def brief(*options):
        return Path(dof("brief", company, *options, home=home).out.split("Brief: ")[1].replace("\n", ""))

    printed = page.visit(brief().as_uri()).printed()
    assert all(words in printed for words in (company, old["headline"], new["headline"], "Company newsrooms"))
    links = {a.attrs["href"] for a in LexborHTMLParser(brief("--since", week.key).read_bytes()).css("a")}
    assert (old["url"] in links, new["url"] in links) == (False, True)
    for words, said in (
        ((f"x{company}",), "Did you mean"),
        ((company, "--since", "03/04/2026"), "is not a day"),
        ((company, "--since", "2999-01-01"), "The newest report ends"),
    ):
        assert said in dof("brief", *words, home=home, expect=2).err

    story = dof("why", company, home=home).out
    assert story.index(new["event_id"]) < story.index(earlier.label) < story.index(old["event_id"])
    assert old["event_id"] not in dof("why", company, "--week", week.label, home=home).out
    words = " ".join(reversed(old["headline"].upper().split()[-4:]))
    assert old["event_id"] in dof("why", words, home=home).out

    query = f"SELECT a.company FROM rankings JOIN accounts a USING (subject_id) WHERE event_id = '{old['event_id']}'"
    assert list(csv.reader(dof("sql", query, home=home).out.splitlines()))[1:] == [[company]]
    snapshot = tmp_path / "all.duckdb"
    for _ in range(2):
        dof("sql", "--snapshot", snapshot, home=home)
    with duckdb.connect(snapshot) as database:
        assert database.execute("SELECT count(*) FROM accounts").fetchone() == (4,)
        database.execute("CREATE OR REPLACE TABLE accounts AS SELECT 'mine' AS note")
    assert "is there already" in dof("sql", "--snapshot", snapshot, home=home, expect=2).err
