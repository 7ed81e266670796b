"""A release is not its address: each is one event, whatever happens to its link."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text

from benchmarks.nothing_lost import Tally, measure, report
from dof_core.inputs.settings import Settings
from dof_core.model.rows import JudgedEvent, extend
from dof_core.review.decisions import Decision, Ruling
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.review.applying import apply_review
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.ledger.formats import MIGRATIONS
from dof_resources.ledger.reporting.decisions import store_rulings

SITE = "http://acme.example"
NEWS = f"{SITE}/news/"
DEAL, PLANT, OLD = (
    "Acme to acquire Pellam for $420 million",
    "Acme opens a battery plant in Ohio",
    "Acme hosts an open day",
)
WORDS = "supply teams market quality service growth network board staff demand design safety depots trucks"


def body(title):
    random = Random(title.partition("$")[0])
    filler = " ".join("The {} {} will help {} and {}.".format(*random.sample(WORDS.split(), 4)) for _ in range(16))
    return f"<p>{title}, it said today.</p><p>{filler}</p>"


def publish(web, *releases, linked=True):
    """Each is a path, a headline and a day. An old release ends the listing."""
    rows = ""
    for path, title, day in (*releases, ("open-day", OLD, releases[-1][2] - timedelta(400))):
        story = f'<p class="date">{day:%B %d, %Y}</p>{body(title)}'
        web.routes[f"{NEWS}{path}".partition("?")[0]] = f"<article><h1>{title}</h1>{story}</article>"
        link = f'<li><h3><a href="{NEWS}{path}">{title}</a></h3><time>{day:%d %B %Y}</time></li>'
        rows += link if linked else f'<section id="{path}"><h2>{title}</h2>{story}</section>'
    web.routes[NEWS] = f"<html><body><main><h1>News</h1><ul>{rows}</ul></main></body></html>"


def feed(web, *items):
    rows = "".join(
        f"<item><title>{title}</title>{link and f'<link>{link}</link>'}<pubDate>{day}T09:00:00Z</pubDate>{extra}</item>"
        for link, title, day, extra in items
    )
    web.routes[f"{SITE}/feed"] = f'<?xml version="1.0"?><rss xmlns:content="urn:c"><channel>{rows}</channel></rss>'


@pytest.fixture
def home(make_home):
    return make_home()


@pytest.fixture
def told(home, acme):
    def run(week, newsroom=NEWS):
        events, _ = report(home, week, [replace(acme, newsrooms=(newsroom,))])
        return sorted(event.title for event in events)

    return run


@pytest.mark.parametrize(
    ("path", "title", "weeks", "is_redated"),
    [
        ("deal?visitor=2", DEAL, 1, False),
        ("stories/deal", DEAL, 30, False),
        ("stories/deal", DEAL, 30, True),
        ("deal-450", DEAL.replace("420", "450"), 1, False),
        ("deal?visitor=1", DEAL, 3, True),
    ],
    ids=["session", "redesign", "redesign with new dates", "correction", "edit"],
)
def test_a_release_that_moves_gives_no_second_event(web, told, week, path, title, weeks, is_redated):
    later = week.shifted(weeks)
    publish(web, ("deal?visitor=1", DEAL, week.monday))
    assert told(week) == [DEAL]
    publish(web, ("plant", PLANT, later.sunday), (path, title, later.monday if is_redated else week.monday))
    assert told(later) == [PLANT]
    assert len(told(week)) == 1


def test_a_rejection_follows_a_release_to_its_new_address(web, home, acme, week):
    publish(web, ("deal", DEAL, week.monday))
    (first,), _ = report(home, week, [acme])
    about = dict.fromkeys(("company", "title", "text_hash", "judged_as", "judged_category"), "")
    with home.ledger.write() as connection:
        rejection = Ruling(decision=Decision(event_id=first.event_id, choice="reject"), **about)
        store_rulings(connection, [rejection], datetime.now(UTC))
        connection.execute(text("DELETE FROM claims"))  # As if it had been held, and so never published.
    publish(web, ("stories/deal", DEAL, week.shifted(20).monday))
    (again,), _ = report(home, week.shifted(20), [acme])
    pages = WeekPages(home.ledger, home.tables, home.settings, week.shifted(20), [])
    (decided,) = apply_review(
        pages, home.taxonomy, home.embedder.embed, [extend(again, JudgedEvent, status="valid", category="acquisition")]
    )
    assert (decided.event_id, decided.status) == (first.event_id, "rejected")


def test_an_address_that_is_reused_gives_an_event_for_each_release(web, told, week):
    publish(web, ("latest", DEAL, week.monday))
    assert told(week) == [DEAL]
    publish(web, ("latest", PLANT, week.shifted(1).monday), ("deal", DEAL, week.monday))
    assert told(week.shifted(1)) == [PLANT]
    assert told(week) == [DEAL]


def test_a_reused_address_is_noticed_in_a_sitemap_too(web, told, week, monkeypatch):
    for its_week, title in ((week, DEAL), (week.shifted(1), PLANT)):
        monkeypatch.setattr(Job, "today", its_week.shifted(1).monday)
        monkeypatch.setattr(Settings, "day_at", lambda *_: Job.today)
        publish(web, ("item-1-of-the-week", title, its_week.monday))
        web.routes[NEWS] = '<div id="root"></div><script src="/app.js"></script>'
        web.routes[f"{SITE}/sitemap.xml"] = f"{NEWS}item-1-of-the-week\n{NEWS}open-day"
        assert told(its_week) == [title]


@pytest.mark.parametrize("way", ["page", "feed of anchors", "feed of one link", "listing of anchors"])
def test_releases_on_one_page_give_an_event_each(web, home, acme, week, way):
    publish(web, ("a", DEAL, week.sunday), ("b", PLANT, week.monday), linked=False)
    items = [(f"{NEWS}#a", DEAL, week.sunday), (f"{NEWS}#b", PLANT, week.monday)]
    feed(web, *((NEWS if "one link" in way else link, title, day, "") for link, title, day in items))
    rows = "".join(f'<li><a href="{link}">{title}</a> <time>{day:%d %B %Y}</time></li>' for link, title, day in items)
    web.routes[f"{SITE}/list"] = f"<main><ul>{rows}</ul></main>"
    newsroom = {"page": NEWS, "listing": f"{SITE}/list", "feed": f"{SITE}/feed"}[way.split()[0]]
    events, _ = report(home, week, [replace(acme, newsrooms=(newsroom,))])
    assert sorted((event.title, event.published) for event in events) == [(PLANT, week.monday), (DEAL, week.sunday)]
    assert len({event.text_hash for event in events}) == 2


def test_a_feeds_item_stands_by_itself_without_a_page_of_its_own(web, told, week):
    web.article(f"{SITE}/services", "2023-04-18")
    copy = f"<content:encoded><![CDATA[{body(PLANT)}]]></content:encoded>"
    feed(web, ("", DEAL, week.sunday, ""), (f"{SITE}/services", PLANT, week.monday, copy))
    assert told(week, f"{SITE}/feed") == [PLANT, DEAL]


def test_a_feeds_edit_date_does_not_make_an_old_release_new(web, told, week):
    publish(web, ("plant", PLANT, week.monday), ("deal", DEAL, week.shifted(-30).monday))
    feed(web, (f"{NEWS}deal", DEAL, week.sunday, ""), (f"{NEWS}plant", PLANT, week.monday, ""))
    assert told(week, f"{SITE}/feed") == [PLANT]


def test_a_link_stored_under_an_earlier_spelling_stays_attached(web, home, told, week):
    old_key = "https://acme.example/news/caf%EF%BF%BD"
    publish(web, ("caf%E9", DEAL, week.monday))
    assert told(week) == [DEAL]
    with home.ledger.write() as connection:
        for table in ("links", "week_links", "pages", "responses", "event_members"):
            connection.execute(text(f"UPDATE {table} SET url = :key WHERE url LIKE '%caf%'"), {"key": old_key})
        connection.execute(text("DROP INDEX ix_links_address"))
        for table, column in (("links", "address"), ("tasks", "evidence"), ("feed_reads", "newest")):
            connection.execute(text(f"ALTER TABLE {table} DROP COLUMN {column}"))
        (config := Config()).set_main_option("script_location", str(MIGRATIONS))
        config.attributes["connection"] = connection
        command.stamp(config, "0003")
        command.upgrade(config, "0004")
    web.requests.clear()
    assert told(week.shifted(1)) == []
    assert web.asked("/news/") and not web.asked("caf")


def test_over_sites_with_random_quirks_each_release_is_told_once_or_its_week_shows_a_gap(tmp_path):
    tally = measure(range(225, 250), tmp_path, Tally())
    assert (tally.lost, tally.repeated) == ([], [])
    assert tally.found > 0.8 * tally.releases
