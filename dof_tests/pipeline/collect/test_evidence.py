"""`quiet` and `news` are said only where a live way in was read past the week's start."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from dof_core.catalog import COVERAGE
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import collect_now
from dof_pipeline.explain import explain
from dof_resources.ledger.reporting.subjects import keep_planned_list, plan_list
from dof_resources.runtime.progress import Silent

SITE = "http://acme.example"
NEWS = f"{SITE}/news/"
FEED_LINK = '<link rel="alternate" type="application/rss+xml" href="/feed">'
SHELL = f'<html><head>{FEED_LINK}</head><body><div id="root"></div><script src="/app.js"></script></body></html>'


def posts(name, *days):
    """By their days from the Monday of the week that is collected."""
    return {f"{NEWS}{name}{n}": date(2025, 3, 10) + timedelta(day) for n, day in enumerate(days)}


def append(web, url, html):
    web.routes[url] = web.routes[url].replace("</main>", f"{html}</main>")


def box(web, items):
    web.listing(f"{SITE}/box", items)
    return "<ul>" + web.routes[f"{SITE}/box"].partition("<ul>")[2].partition("</main>")[0]


def sitemap(web, items):
    entries = "".join(f"<url><loc>{url}</loc><lastmod>{day}</lastmod></url>" for url, day in items.items())
    web.routes[f"{SITE}/sitemap.xml"] = f"<urlset>{entries}</urlset>"
    for url, day in items.items():
        web.article(url, day)


@pytest.mark.parametrize(("newest", "state"), [(-10, "quiet"), (-150, "failed")])
@pytest.mark.parametrize("way", ["feed", "sitemap"])
def test_only_a_live_feed_or_sitemap_vouches_for_a_scripted_listing(web, make_home, collect, way, newest, state):
    web.routes[NEWS], items = SHELL, posts("p", newest, newest - 9, newest - 18)
    web.feed(f"{SITE}/feed", items) if way == "feed" else sitemap(web, items)
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, "without Chrome" in coverage.reason) == (state, state == "failed")


@pytest.mark.parametrize("scripted", [f"{SITE}/press/", "http://investors.acme.example/news/"])
def test_a_sitemap_of_one_newsroom_does_not_vouch_for_another(web, make_home, collect, acme, scripted):
    web.routes[scripted], items = SHELL, posts("p", -10, -19, -28)
    web.listing(NEWS, items)
    sitemap(web, items)
    (coverage,) = collect(make_home(), subjects=[replace(acme, newsrooms=(NEWS, scripted))])[1]
    assert (coverage.state, scripted in coverage.reason) == ("partial", True)


def test_a_feed_that_lagged_behind_its_listing_does_not_hide_a_refusal(web, make_home, collect, week):
    home, fed = make_home(), posts("p", -12, -20, -28)
    web.feed(f"{SITE}/feed", fed)
    web.listing(NEWS, posts("new", -4) | fed, head=FEED_LINK)
    assert collect(home, week.shifted(-1))[1][0].state == "news"
    web.routes[NEWS] = (403, {}, "")
    (coverage,) = collect(home)[1]
    assert (coverage.state, "has shown one of 2025-03-06" in coverage.reason) == ("blocked", True)


@pytest.mark.parametrize(("newest", "state"), [(-200, "quiet"), (-700, "partial")])
def test_a_lone_feed_proves_a_quiet_week_unless_it_was_abandoned(web, make_home, collect, newest, state):
    web.feed(NEWS, posts("p", newest))
    assert collect(make_home())[1][0].state == state


def test_an_old_feed_beside_a_healthy_listing_is_no_gap(web, make_home, collect):
    web.routes[f"{SITE}/"] = f"<html><head>{FEED_LINK}</head><body>Welcome</body></html>"
    web.feed(f"{SITE}/feed", posts("old", -700, -710))
    web.listing(NEWS, posts("p", -20, -30, -40))
    assert collect(make_home())[1][0].state == "quiet"


@pytest.mark.parametrize("days", [(8, 7, 7), (5, 3, 2), (-300, 8, 7, 7)], ids=["after", "within", "pinned"])
@pytest.mark.parametrize("way", ["feed", "listing"])
def test_a_short_list_that_ends_after_the_weeks_start_has_not_reached_it(web, make_home, collect, way, days):
    getattr(web, way)(NEWS, posts("p", *days))
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, "nothing older than" in coverage.reason) == ("partial", True)


def test_a_short_list_that_was_read_every_day_has(web, make_home, collect, acme):
    home, items = make_home(), list(posts("p", 8, 7, 4, 2, -3).items())
    for newest in (2, 1):
        web.listing(NEWS, dict(items[newest : newest + 3]))
        collect_now(
            home, [acme], datetime.combine(items[newest][1], datetime.max.time(), UTC), Silent(), "d", plan_newsrooms
        )
    web.listing(NEWS, dict(items[:3]))
    assert [(row.state, row.found) for row in collect(home)[1]] == [("news", 2)]


@pytest.mark.parametrize("around", ["<h2>Most read</h2>{}", "<aside>{}</aside>", "<h2>Worth a look</h2>{}", "{}"])
def test_a_box_of_old_posts_ends_no_paging(web, make_home, collect, around):
    web.listing(NEWS, posts("p", 6, 5, 5, 4))
    append(
        web, NEWS, around.format(box(web, posts("old", -40, -50, -60))) + f'<a rel="next" href="{NEWS}?page=2">Next</a>'
    )
    web.listing(f"{NEWS}?page=2", posts("deal", 1, -20, -30))
    rows, (coverage,) = collect(make_home())
    assert (rows["deal0"].status, coverage.state) == ("fetched", "news")


def test_a_box_of_old_posts_does_not_prove_what_lies_behind_a_button(web, make_home, collect):
    web.listing(NEWS, posts("p", 8, 7, 7))
    append(web, NEWS, "<button>Load more</button><h2>Popular</h2>" + box(web, posts("old", -3, -9, -12)))
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, "behind a button" in coverage.reason) == ("partial", True)


def test_a_new_link_is_fetched_wherever_an_undated_listing_puts_it(web, make_home, collect, week):
    home, old = make_home(), posts("old", *range(-100, -400, -20))
    web.listing(NEWS, old, dated=False)
    collect(home, week.shifted(-1))
    web.listing(NEWS, dict(list(old.items())[:12]) | posts("deal", 2) | old, dated=False)
    assert collect(home)[0]["deal0"].status == "fetched"


@pytest.mark.parametrize("answer", ["/en/", "/news/", 404, 403, "welcome", "undated"])
@pytest.mark.parametrize("dated", [True, False])
def test_an_article_that_cannot_be_read_and_dated_is_a_gap(web, make_home, collect, answer, dated):
    web.listing(NEWS, posts("takeover", 2) | posts("old", -20, -30), dated=dated)
    welcome = f"<h1>Welcome</h1><p>{'We make useful things, and have done so since the days of steam. ' * 12}</p>"
    web.routes[f"{SITE}/en/"] = welcome
    answers = {"welcome": welcome, 404: (404, {}, ""), 403: (403, {}, "")}
    web.routes[f"{NEWS}takeover0"] = answers.get(answer, (302, {"Location": answer}, ""))
    if answer == "undated":
        web.article(f"{NEWS}takeover0")
    (coverage,) = collect(make_home())[1]
    assert (coverage.state in {"partial", "blocked"}) == (not (dated and answer == "undated"))


def test_an_undated_link_among_old_ones_is_no_gap(web, make_home, collect):
    web.listing(NEWS, posts("p", 2, -20) | {f"{NEWS}media-kit": None} | posts("old", -30), dated=False)
    assert collect(make_home())[1][0].state == "news"


def test_an_undated_link_below_pinned_ones_is_a_gap(web, make_home, collect):
    web.listing(NEWS, posts("pinned", -300, -200) | {f"{NEWS}deal": None} | posts("old", -30, -40), dated=False)
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, f"{NEWS}deal" in coverage.reason) == ("partial", True)


@pytest.mark.parametrize(("status", "state"), [(404, "news"), (403, "partial")])
def test_a_week_of_nothing_but_refusals_elsewhere_is_a_gap_and_a_dead_clipping_is_none(
    web, make_home, collect, status, state
):
    web.listing(NEWS, {"http://paper.example/acme-story": date(2025, 3, 12)} | posts("old", -20, -30))
    web.routes["http://paper.example/acme-story"] = (status, {}, "")
    assert collect(make_home())[1][0].state == state


def test_anothers_newsroom_is_a_gap_and_gives_nothing_official(web, make_home, collect, acme):
    web.listing(NEWS, posts("p", 2, -20, -30))
    web.routes[f"{SITE}/"] = '<a href="/news/">News</a>'
    rows, (coverage,) = collect(make_home(), subjects=[replace(acme, name="Fenwright Valves", newsrooms=())])
    assert (coverage.state, "Fenwright Valves's own" in coverage.reason) == ("partial", True)
    assert not rows["p0"].official


def test_why_shows_the_evidence(web, make_home, collect, acme, week):
    web.listing(NEWS, posts("p", 2, -20, -30))
    home = make_home()
    home.tables.write(COVERAGE, week.monday, collect(home)[1])
    with home.ledger.write() as connection:
        plan_list(connection, week.monday, [acme])
        keep_planned_list(connection, week.monday)
    assert [line.strip() for line in explain(home, "Acme", week.monday)][1:4] == [
        "newsroom: news, 1 found.",
        f"The listing {NEWS} gave 3 links, the newest of 2025-03-12, back to 2025-02-08.",
        "Of 1 page that may lie in the week, 1 could be read and dated.",
    ]
