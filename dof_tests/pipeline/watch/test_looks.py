import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from dof_pipeline.watch import look
from dof_pipeline.watch.reprocess import reprocess_pages
from dof_resources.browser.pool import BrowserPool
from dof_resources.ledger.alerts import undelivered
from dof_resources.ledger.watch import snapshots
from dof_resources.runtime.progress import Silent
from dof_tests.support.watch_pages import DAY, page

OFFICERS = ["Hanna Brisco, Chief Executive Officer", "Leo Marchetto, Chief Financial Officer", "Piet Oostrand, COO"]
JOINED = [*OFFICERS, "Wren Calloby, Chief Information Officer"]
TERMS = "<h1>Terms</h1><h2>Notice</h2><p>Either party may end this agreement by giving {} days of written notice.</p>"
WELCOME = "<h1>Freight, made simple</h1><p>Book and track shipments in one place, wherever they are going.</p>"


def team(lines, token=""):
    return page(f"<h1>Leadership</h1><ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul><script>{token}</script>")


@pytest.fixture(autouse=True)
def company(site):
    site.configure(surfaces=["leadership"])
    site.pages = {
        "/": page(WELCOME, bottom='<a href="/team">Team</a><a href="/terms">Terms</a>'),
        "/team": team(OFFICERS),
    }


def stored(site, table=snapshots.snapshots):
    with site.home.ledger.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


@pytest.mark.both_ledgers
def test_the_first_look_is_a_baseline_and_a_change_is_stored_once(site):
    assert (site.look(), site.rows()["leadership"].state) == ([], "baseline")
    site.pages["/team"] = team(JOINED)
    assert site.look() == site.look(days_later=0) == ["NEW_EXECUTIVE"]
    assert site.look() == []
    row = site.rows()["leadership"]
    assert (row.state, row.looks, row.failures, row.versions, row.events) == ("changed", 3, 0, 2, 1)


def test_an_unchanged_page_is_neither_parsed_nor_stored_again(site, monkeypatch):
    site.look()
    monkeypatch.setattr(look, "read_version", None)
    site.look()
    assert ("/team", 304) in site.log and all(path != "/" for path, _ in site.log)
    site.pages["/team"] = team(OFFICERS, token="1f3a")
    site.look()
    assert site.rows()["leadership"].failures == 0
    monkeypatch.undo()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    site.pages["/team"] = team(OFFICERS[::-1])
    site.look()
    assert (stored(site), site.rows()["leadership"].failures) == (1, 0)


@pytest.mark.parametrize(
    "reply",
    [
        (503, b""),
        (404, b""),
        (302, b"", "/"),
        page("<h1>Verify you are human</h1>", title="Just a moment..."),
        page("<div id=root></div><script src=app.js></script>"),
        page(WELCOME),
    ],
    ids=["error", "gone", "sent home", "block page", "shell", "redesigned"],
)
def test_a_failed_observation_never_replaces_the_baseline(site, reply):
    site.look()
    site.pages["/team"] = reply
    assert site.look(days_later=7) == site.look() == []
    row = site.rows()["leadership"]
    assert (row.state, row.failures, bool(row.reason)) == ("failed", 2, True)
    site.pages["/team"] = team(JOINED)
    assert site.look() == ["NEW_EXECUTIVE"]


def flip(site, days):
    seen = []
    for day in range(days):
        site.pages["/team"] = team((OFFICERS, JOINED)[day % 2])
        seen += site.look()
    return seen


def test_a_flipping_page_alerts_once_and_a_flip_that_lasts_is_reported(site):
    assert flip(site, 5) == ["NEW_EXECUTIVE"]
    assert stored(site, snapshots.snapshot_bodies) == 2
    assert [site.look(days_later=6), site.look(), site.look()] == [[], ["EXECUTIVE_NO_LONGER_LISTED"], []]


@pytest.mark.both_ledgers
def test_reprocessing_fetches_nothing_duplicates_nothing_and_follows_todays_rules(site):
    flip(site, 3)
    site.look(days_later=7)
    before = site.events()
    site.log.clear()
    done = reprocess_pages(
        site.home.ledger, site.home.locks, site.home.settings.watch, [site.subject], date.min, Silent()
    )
    assert (done.snapshots, done.events, done.added, done.withdrawn) == (4, 2, 0, 0)
    assert (site.events(), site.log) == (before, [])

    site.configure(surfaces=["leadership"], significance={"meaningful": 0.8, "major": 0.8})
    assert (
        reprocess_pages(
            site.home.ledger, site.home.locks, site.home.settings.watch, [site.subject], DAY + timedelta(2), Silent()
        ).withdrawn
        == 1
    )
    assert [event.subtype for event in site.events()] == ["NEW_EXECUTIVE"]
    site.configure(surfaces=["leadership"])
    assert (
        reprocess_pages(
            site.home.ledger, site.home.locks, site.home.settings.watch, [site.subject], date.min, Silent()
        ).added
        == 1
    )
    assert site.events() == before


@pytest.mark.both_ledgers
def test_old_bytes_are_pruned_and_their_snapshots_can_still_be_reprocessed(site):
    flip(site, 2)
    site.look(days_later=500)
    assert (stored(site), stored(site, snapshots.snapshot_bodies)) == (2, 1)
    assert (
        reprocess_pages(
            site.home.ledger, site.home.locks, site.home.settings.watch, [site.subject], date.min, Silent()
        ).events
        == 1
    )


def test_a_snapshot_of_older_readers_is_read_again_before_it_is_compared(site):
    site.look()
    with site.home.ledger.write() as connection:
        unread = snapshots.zstandard.compress(b'{"people": [{"name": "Read More", "title": "CEO"}]}')
        connection.execute(snapshots.snapshots.update().values(schema_version=0, content=unread))
    site.pages["/team"] = team(JOINED)
    assert site.look() == ["NEW_EXECUTIVE"]


def test_pages_are_found_through_the_about_page_and_the_sitemap_or_are_listed(site):
    site.configure()
    site.subject = replace(site.subject, pages=(f"{site.url}/tenders",))
    sitemap = f"<urlset><url><loc>{site.url}/legal/terms-of-use</loc></url></urlset>".encode()
    site.pages |= {
        "/": page(WELCOME, bottom='<a href="/who-we-are">Who we are</a>'),
        "/who-we-are": page(WELCOME, bottom='<a href="/team">Our leaders</a>'),
        "/sitemap.xml": sitemap,
    }
    site.look()
    found = {surface: row.url.removeprefix(site.url) for surface, row in site.rows().items()}
    assert (
        found.items()
        >= {
            "about": "/who-we-are",
            "leadership": "/team",
            "legal_terms": "/legal/terms-of-use",
            "other": "/tenders",
        }.items()
    )
    assert [path for path, _ in site.log].count("/") == 1
    site.subject = replace(site.subject, pages=())
    site.look(days_later=7)
    assert "other" not in site.rows()


def test_a_page_that_moved_is_found_again(site):
    site.look()
    site.pages = {"/": page(WELCOME, bottom='<a href="/leadership">Team</a>'), "/leadership": team(JOINED)}
    site.look()
    assert site.look(days_later=7) == []
    assert (site.rows()["leadership"].url, site.rows()["leadership"].state) == (f"{site.url}/leadership", "baseline")


def test_a_page_built_by_scripts_is_read_through_chrome(site):
    site.configure(chrome=1, surfaces=["leadership"])
    with BrowserPool(site.home.settings.collect) as pool:
        if pool.problem:
            pytest.skip(pool.problem)

    def shell(lines):
        markup = json.dumps("<h1>Leadership</h1>" + "".join(f"<p>{line}</p>" for line in lines))
        return page(f"<div id=root></div><script>root.innerHTML = {markup}</script>")

    site.pages["/team"] = shell(OFFICERS)
    site.look()
    site.pages["/team"] = shell(JOINED)
    assert site.look() == ["NEW_EXECUTIVE"]


def test_new_events_pass_through_the_alert_rules_once(site, monkeypatch):
    monkeypatch.setenv("DOF_ALERT_URLS", site.url.replace("http", "json"))
    site.configure(
        surfaces=["leadership"], alerts={"rules": [{"name": "Officers", "page_subtypes": ["NEW_EXECUTIVE"]}]}
    )
    flip(site, 4)
    with site.home.ledger.read() as connection:
        assert [waiting.alert.title for waiting in undelivered(connection)] == ["Velmora: NEW_EXECUTIVE"]


@pytest.fixture
def with_llm(site, llm_server):
    def configure(**watch):
        site.configure(surfaces=["legal_terms", "partners", "about"], **watch)
        site.home.ledger.close()
        site.home = llm_server.configure(site.home)

    configure()
    links = '<a href="/terms">Terms</a><a href="/partners">Partners</a>'
    site.pages = {"/": page(WELCOME, bottom=links), "/terms": page(TERMS.format(30)), "/partners": page(WELCOME)}
    site.look()
    return configure


def test_the_larger_model_summarises_a_legal_change_and_reprocessing_keeps_it(site, llm_server, with_llm):
    llm_server.answer = lambda asked: {"summary": "The listed notice period appears doubled."}
    site.pages["/terms"] = page(TERMS.format(60) + "<p>No fee is returned.</p>")
    site.look()
    site.look()
    reprocess_pages(site.home.ledger, site.home.locks, site.home.settings.watch, [site.subject], date.min, Silent())
    ((event,), (asked,)) = site.events(), llm_server.asked
    assert (event.origin, event.summary) == ("hybrid", "The listed notice period appears doubled.")
    assert "60 days" in asked.material


def test_an_answer_that_overstates_is_rejected_and_the_rules_event_stands(site, llm_server, with_llm):
    llm_server.answer = lambda asked: {"summary": "The company has collapsed."}
    site.pages["/terms"] = page(TERMS.format(60) + "<p>No fee is returned.</p>")
    site.look()
    assert llm_server.asked and [(event.origin, event.subtype) for event in site.events()] == [("rule", "TERMS_CHANGE")]


PARTNERS = page(WELCOME + "<p>Harlow Pay is now offered to every shipper in Europe through our own checkout.</p>")


@pytest.mark.parametrize(("subtype", "origins"), [("NEW_PRODUCT", ["llm"]), ("NONE", []), ("BIG_NEWS", [])])
def test_the_small_model_types_what_no_rule_covers_from_the_list_alone(site, llm_server, with_llm, subtype, origins):
    llm_server.answer = lambda asked: {
        "subtype": subtype,
        "entity": "Harlow Pay",
        "title": "Listed",
        "summary": "Seen.",
    }
    site.pages["/partners"] = PARTNERS
    site.look()
    assert llm_server.asked and [event.origin for event in site.events()] == origins


@pytest.mark.parametrize("limit", [{"llm_daily_budget": 1e-9}, {"llm_daily_budget": 0}, {"llm_significance": 0.99}])
def test_past_the_budget_or_below_the_significance_a_change_waits(site, llm_server, with_llm, limit):
    llm_server.answer = lambda asked: {"subtype": "NEW_PRODUCT", "entity": "", "title": "Listed", "summary": "Seen."}
    with_llm(**limit)
    site.pages["/partners"] = PARTNERS
    assert site.look() == llm_server.asked == []
    with_llm()
    site.look()
    assert [event.observed for event in site.events()] == [DAY + timedelta(1)]
