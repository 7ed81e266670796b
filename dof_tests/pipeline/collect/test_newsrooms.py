import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from dof_pipeline.collect.checks import check_newsrooms
from dof_pipeline.collect.jobs import daily_job
from dof_resources.runtime.progress import Silent

SITE = "http://acme.example"
NEWS = f"{SITE}/news/"


def posts(first, count, folder=NEWS, step=7):
    """Newest first. `p0` is of Wednesday in the week that the tests collect."""
    return {f"{folder}p{n}": date(2025, 3, 12) - timedelta(days=step * n) for n in range(first, first + count)}


def fetched(rows):
    return sorted(name for name, row in rows.items() if row.status == "fetched")


def test_paging_stops_at_the_window_and_a_backfill_goes_further(web, make_home, collect, week):
    for page in range(4):
        web.listing(f"{NEWS}?page={page}" if page else NEWS, posts(4 * page, 4), older=f"{NEWS}?page={page + 1}")
    home = make_home()
    rows, (coverage,) = collect(home)
    assert (fetched(rows), rows["p3"].status, coverage.state, coverage.found) == (["p0", "p1"], "skipped", "news", 1)
    assert not web.asked("page=") + web.asked("/p3")
    assert fetched(collect(home, week.shifted(-7))[0]) == ["p7", "p8"]
    assert not web.asked("page=3")


def test_an_undated_listing_is_fetched_only_until_its_posts_are_too_old(web, make_home, collect):
    web.listing(NEWS, posts(0, 30), dated=False, older=f"{NEWS}?page=2")
    rows, _ = collect(make_home())
    assert (len(rows), len(fetched(rows)), rows["p20"].status) == (30, 8, "dropped")
    assert not web.asked("page=2")


def test_several_newsrooms_are_found_from_the_home_page_and_remembered(web, make_home, collect, acme, week):
    web.routes[f"{SITE}/"] = '<a href="/company/media">Newsroom</a><a href="/blog">Blog</a><a href="/shop">Shop</a>'
    web.routes[f"{SITE}/company/media"] = '<h1>Media</h1><a href="/company/pr/">All press releases</a>'
    web.listing(f"{SITE}/company/pr/", posts(0, 4, f"{SITE}/company/pr/r"))
    web.listing(f"{SITE}/blog", posts(0, 4, f"{SITE}/blog/b"))
    home, subjects = make_home(), [replace(acme, newsrooms=())]
    assert fetched(collect(home, subjects=subjects)[0]) == ["bp0", "bp1", "rp0", "rp1"]
    web.requests.clear()
    collect(home, week.shifted(1), subjects)
    assert web.asked("/blog") and f"{SITE}/" not in [request.url for request in web.requests]


def test_a_newsroom_that_moved_is_found_again(web, make_home, collect, acme, week):
    home, subjects = make_home(), [replace(acme, newsrooms=())]
    for path, its_week, first in (("old", week.shifted(-4), 4), ("new", week, 0)):
        web.routes = {f"{SITE}/": f'<a href="/{path}/">News</a>'}
        web.listing(f"{SITE}/{path}/", posts(first, 4))
        rows, (coverage,) = collect(home, its_week, subjects)
        assert (len(fetched(rows)), coverage.state) == (2, "news")


def test_a_sitemap_fills_in_where_the_listing_ends(web, make_home, collect, week):
    web.listing(NEWS, posts(0, 3), older=f"{NEWS}gone")
    entries = f"<url><loc>{SITE}/shop/item</loc></url>"
    for url, day in posts(0, 20).items():
        web.article(url, day)
        entries += f"<url><loc>{url}</loc><lastmod>{day}</lastmod></url>"
    web.routes[f"{SITE}/sitemap.xml"] = f"<urlset>{entries}</urlset>"
    rows, (coverage,) = collect(make_home(), week.shifted(-6))
    assert (fetched(rows), coverage.state) == (["p6", "p7"], "news")
    assert not web.asked("/shop") + web.asked("/p12")


def test_a_listing_that_stops_short_is_partial(web, make_home, collect, week):
    web.listing(NEWS, posts(0, 3), older=f"{NEWS}older")
    web.routes[f"{NEWS}older"] = (500, {}, "")
    (coverage,) = collect(make_home(), week.shifted(-6))[1]
    assert (coverage.state, coverage.reason) == ("partial", "acme.example answered 500.")


def test_a_full_listing_without_a_pager_does_not_make_an_old_week_quiet(web, make_home, collect, week):
    web.listing(NEWS, posts(0, 8))
    (coverage,) = collect(make_home(), week.shifted(-20))[1]
    assert (coverage.state, "nothing older than 2025-01-22" in coverage.reason) == ("partial", True)


def test_an_account_without_an_address_is_named(web, make_home, collect, acme):
    (coverage,) = collect(make_home(), subjects=[replace(acme, website="", newsrooms=())])[1]
    assert (coverage.state, "neither a website" in coverage.reason) == ("failed", True)


def test_wordpress_is_asked_for_the_window_where_its_feed_is_too_short(web, make_home, collect, week):
    head = (
        '<link rel="alternate" type="application/rss+xml" href="/feed"><link rel="https://api.w.org/" href="/wp-json/">'
    )
    web.listing(NEWS, posts(0, 3), head=head)
    web.feed(f"{SITE}/feed", posts(0, 10))
    web.article(f"{NEWS}p20", "2024-10-23")
    post = {"link": f"{NEWS}p20", "date_gmt": "2024-10-23T09:00:00", "title": {"rendered": "A &amp; B"}}
    web.routes[f"{SITE}/wp-json/wp/v2/posts"] = (200, {"X-WP-TotalPages": "1"}, json.dumps([post]))
    assert fetched(collect(make_home(), week.shifted(-20))[0]) == ["p20"]
    (request,) = web.asked("wp-json")
    assert "after=2024-10-13" in request.url


def test_a_q4_shell_is_read_through_its_api_in_whichever_category_it_uses(web, make_home, collect):
    web.routes[NEWS] = '<div id="root"></div><script src="//s1.q4cdn.com/app.js"></script>'
    web.article(f"{NEWS}p0")
    release = {"Headline": "Results", "LinkToDetailPage": "/news/p0", "PressReleaseDate": "03/11/2025 16:05:00"}
    web.routes[f"{SITE}/feed/PressRelease.svc/GetPressReleaseList"] = lambda request: json.dumps(
        {"GetPressReleaseListResult": [release] if "categoryId=0000" in request.url else []}
    )
    rows, (coverage,) = collect(make_home())
    assert (rows["p0"].stamps[0].day, coverage.state) == (date(2025, 3, 11), "news")


def test_not_being_able_to_look_is_never_quiet(web, make_home, collect, acme, shared):
    wall = (shared / "cases/10-consent-page/bot-check.html").read_bytes()
    sites = {
        "walled": wall,
        "denied": (403, {}, ""),
        "down": (503, {}, ""),
        "scripted": '<div id="root"></div><script src="/app.js"></script>',
        "quiet": "",
    }
    web.routes |= {f"http://{name}.example/news/": page for name, page in sites.items()}
    web.listing("http://quiet.example/news/", posts(5, 4))
    subjects = [replace(acme, id=name, website="", newsrooms=(f"http://{name}.example/news/",)) for name in sites]
    coverage = {row.subject_id: row for row in collect(make_home(), subjects=subjects)[1]}
    assert [coverage[name].state for name in sites] == ["blocked", "blocked", "failed", "failed", "quiet"]
    assert "without Chrome" in coverage["scripted"].reason


def test_a_full_feed_that_shares_nothing_with_its_last_read_is_a_warning(web, make_home, collect, acme, week):
    home, subjects = make_home(), [replace(acme, newsrooms=(f"{SITE}/feed",))]
    web.feed(f"{SITE}/feed", posts(10, 10))
    assert collect(home, week.shifted(-10), subjects)[1][0].warning == ""
    web.feed(f"{SITE}/feed", posts(0, 10, f"{NEWS}busy", step=0))
    (coverage,) = collect(home, week, subjects)[1]
    assert ("shares nothing" in coverage.warning, coverage.state) == (True, "partial")


def test_a_source_that_falls_silent_is_a_warning(web, make_home, collect, week):
    web.listing(NEWS, posts(1, 6))
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, "fell silent" in coverage.warning) == ("quiet", True)


def test_the_doctor_names_what_it_found_and_what_is_missing(web, make_home, acme):
    web.listing(NEWS, posts(0, 4))
    bare = replace(acme, id="bare", website="http://bare.example/", newsrooms=())
    web.routes[bare.website] = "<h1>We make things</h1>"
    good, bad = check_newsrooms(daily_job(make_home(), [acme, bare], datetime.now(UTC), "doctor"), Silent())
    assert (good.addresses, good.links, good.newest, good.problem) == ((NEWS,), 4, date(2025, 3, 12), "")
    assert "give the newsroom's address" in bad.problem


def test_an_index_that_calls_its_sitemap_old_is_not_believed(web, make_home, collect):
    web.listing(NEWS, posts(0, 1))
    entries = ""
    for url, day in posts(0, 6, step=2).items():
        web.article(url, day)
        entries += f"<url><loc>{url}</loc><lastmod>{day}</lastmod></url>"
    web.routes[f"{SITE}/posts.xml"] = f"<urlset>{entries}</urlset>"
    parts = (
        f"<sitemap><loc>/{name}.xml</loc><lastmod>2020-01-01</lastmod></sitemap>" for name in ("posts", "posts-2019")
    )
    web.routes[f"{SITE}/sitemap.xml"] = f"<sitemapindex>{''.join(parts)}</sitemapindex>"
    (coverage,) = collect(make_home())[1]
    assert (coverage.state, coverage.found, web.asked("2019")) == ("news", 2, [])
