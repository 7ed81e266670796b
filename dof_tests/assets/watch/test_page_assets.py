import json

import pytest
from openpyxl import load_workbook

from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.model.surfaces import SURFACES
from dof_demo.home import write_home
from dof_demo.watch_demo import WATCHING, watch_last_week
from dof_demo.world import World
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.home import Home
from dof_resources.home.calendar import last_complete_week
from dof_tests.support.command_fixtures import report_bytes
from dof_tests.support.watch_pages import page


@pytest.fixture
def world(tmp_path):
    return World(accounts=8, weeks=2, styles=("rss",), last_week=last_complete_week("UTC"))


@pytest.fixture
def home(fictional_web, tmp_path):
    watch = WATCHING["watch"] | {
        "surfaces": list(SURFACES),
        "significance": {"major": 0.5, "critical": 0.5},
        "importance": {"defaults": {"NEW_PRODUCT": 0.9}},
    }
    home = write_home(
        fictional_web.world, tmp_path / "home", {"collect": {"browser": {"instances": 0}}, "watch": watch}
    )
    yield home
    home.ledger.close()


def page_requests(web):
    return [visit for visit in web.requests() if visit.kind in {"company_page", "job_board"}]


def test_page_events_join_the_week_and_a_rerun_changes_nothing(dof, home, week, world, fictional_web):
    watch_last_week(home, fictional_web)
    fictional_web.clear_requests()
    dof("run", home=home)
    assert not page_requests(fictional_web)

    rows, events = (home.tables.read(table, week.monday) for table in (PAGE_SNAPSHOTS, PAGE_EVENTS))
    assert {row.state for row in rows} == {"changed", "unchanged"}
    assert sum(row.surface == "jobs" for row in rows) == 6
    expected = [
        "PRICE_INCREASE",
        "AI_HIRING",
        "NEW_PRODUCT",
        "TERMS_CHANGE",
        "NEW_EXECUTIVE",
        "NEW_LOCATION",
        "NEW_JOB",
        "NEW_PRICING_TIER",
    ]
    assert {(e.company, e.subtype) for e in events} >= set(
        zip((c.name for c in world.companies), expected, strict=True)
    )

    (product,) = (event for event in events if event.subtype == "NEW_PRODUCT")
    assert "page_rule" in dof("why", product.event_id, home=home).out
    (terms,) = (event for event in events if event.subtype == "TERMS_CHANGE")
    report = report_bytes(home, week)
    assert terms.before.encode() in report["dashboard.html"] and terms.after.encode() in report["dashboard.html"]

    judged = home.tables.read(CLASSIFIED_EVENTS, week.monday)
    assert "0 of them new; 0 withdrawn" in dof("reprocess", "--since", week.label, home=home).out
    dof("run", home=home)
    assert not page_requests(fictional_web)
    assert (home.tables.read(PAGE_SNAPSHOTS, week.monday), home.tables.read(PAGE_EVENTS, week.monday)) == (rows, events)
    assert home.tables.read(CLASSIFIED_EVENTS, week.monday) == judged

    book = load_workbook(home.reports.of(week.monday) / "review.xlsx")
    headings = [cell.value for cell in book.worksheets[0][1]]
    (held,) = (
        row for row in book.worksheets[0].iter_rows() if row[headings.index("Event ID")].value == product.event_id
    )
    held[headings.index("Decision")].value = "Reject"
    (flagged,) = (
        row for row in book.worksheets[0].iter_rows() if row[headings.index("Event ID")].value == terms.event_id
    )
    flagged[headings.index("Category")].value = "regulatory"
    book.save(home.path / "filled.xlsx")
    dof("review", "import", home.path / "filled.xlsx", home=home)
    assert "Rejected by" in dof("why", product.event_id, home=home).out
    assert "regulatory of strength 3" in dof("why", terms.event_id, home=home).out
    assert b"accepted by" in report_bytes(home, week)["page_changes.csv"]

    pages = WeekPages(home.ledger, home.tables, home.settings, week, subjects_of_week(home.ledger, week.monday))
    for table, read, same in ((PAGE_SNAPSHOTS, pages.snapshots, rows), (PAGE_EVENTS, pages.events, events)):
        home.tables.file(table, week.monday).unlink()
        assert read() == same


def test_a_backfill_says_that_it_cannot_observe_and_the_latest_weeks_first_run_looks(dof, home, week, fictional_web):
    earlier = week.shifted(-1)
    assert "a past week cannot be observed" in dof("run", "--week", earlier.label, home=home).err
    assert {row.state for row in home.tables.read(PAGE_SNAPSHOTS, earlier.monday)} == {"not_observed"}
    assert not page_requests(fictional_web)
    dof("run", home=home)
    assert page_requests(fictional_web) and not home.tables.read(PAGE_EVENTS, week.monday)


def test_the_watch_command_and_the_daily_job(dof, definitions, home, week, world, fictional_web):
    fictional_web.move_to(week.shifted(-1).sunday)
    job = definitions.resolve_job_def("daily_watch")
    assert job.execute_in_process(run_config={"resources": {"home": {"config": {"path": str(home.path)}}}}).success
    assert not home.tables_folder.exists()
    fictional_web.move_to(week.sunday)
    assert "Business is listed at USD" in dof("watch", "--company", world.companies[0].name, home=home).out
    assert "is not an account" in dof("reprocess", "--company", "Nobody", home=home, expect=2).err
    assert "is not a week" in dof("reprocess", "--since", "June", home=home, expect=2).err


def test_the_stages_and_their_scores(dof, tmp_path):
    people = ["Hanna Brisco, Chief Executive Officer", "Leo Marchetto, Chief Financial Officer"]
    for name, lines in {"a": people, "b": people[::-1], "c": [*people, "Ivo Tarn, COO"]}.items():
        (tmp_path / name).write_bytes(page("".join(f"<p>{line}</p>" for line in lines)))
    (tmp_path / "empty").write_bytes(b"")
    common = {"url": "https://velmora.example/team", "surface": "leadership"}
    pairs = [
        {"new": "b", "expect": "no_change"},
        {"new": "c", "expect": "change"},
        {"new": "empty", "expect": "change"},
    ]
    (tmp_path / "pairs").write_text("\n".join(json.dumps(common | {"old": "a"} | pair) for pair in pairs))
    (tmp_path / "pages").write_text(json.dumps(common | {"file": "a", "people": [{"name": "HANNA BRISCO"}]}))
    home = Home(tmp_path / "home")
    results = [json.loads(line) for line in dof("stage", "change", tmp_path / "pairs", home=home).out.splitlines()]
    assert [[event["subtype"] for event in result["events"]] for result in results] == [[], ["NEW_EXECUTIVE"], []]
    scores = " ".join(dof("score", "change", tmp_path / "pairs", home=home).out.split())
    assert "changes found 0.500" in scores and "false alarms 0.000" in scores
    assert "0.667" in dof("score", "entities", tmp_path / "pages", home=home).out
