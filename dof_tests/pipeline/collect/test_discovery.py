"""Finding the newsroom of a company whose home page has no plain link to it."""

import json
from dataclasses import replace
from datetime import date

import pytest

from dof_core.collect.newsrooms import usual_hosts
from dof_core.collect.platforms import Q4_PATH

SITE, INVESTORS = "http://acme.example", "http://investors.acme.example"
CHALLENGE = (403, {"cf-mitigated": "challenge"}, "")


def posts(folder):
    return {f"{folder}/p{n}": date(2025, 3 - n, 12) for n in range(3)}


@pytest.fixture
def find(make_home, collect, acme):
    """Whether the week's release was read, and the coverage."""
    home = make_home()

    def run(newsrooms=(), **options):
        rows, (coverage,) = collect(home, subjects=[replace(acme, newsrooms=newsrooms)], **options)
        return "p0" in rows and rows["p0"].status == "fetched", coverage.state

    return run


@pytest.mark.parametrize(
    "routes",
    [
        {"/": '<a href="/who">About Acme</a>', "/who": '<a href="/en/firm/press">Newsroom</a>'},
        {"/": r'<script>menu = {"url":"\u002Fen\u002Ffirm\u002Fpress","icon":"/static/news/a.svg"}</script>'},
        {"/": r'<div data-menu="{&#34;to&#34;:&#34;http:\/\/acme.example\/en\/firm\/press\/p1&#34;}"></div>'},
        {"/": "<h1>Shop</h1>", "/sitemap.xml": f"<urlset><url><loc>{SITE}/en/firm/press</loc></url></urlset>"},
    ],
    ids=["about page", "script data", "escaped attribute", "sitemap"],
)
def test_a_newsroom_is_found_without_a_link_to_it(routes, web, find):
    web.routes |= {SITE + path: page for path, page in routes.items()}
    for ending in ("", "/"):
        web.listing(f"{SITE}/en/firm/press{ending}", posts(f"{SITE}/en/firm/press"))
    assert find() == (True, "news")


@pytest.mark.parametrize(("home_page", "state"), [("<h1>Shop</h1>", "news"), (CHALLENGE, "partial")])
def test_the_usual_hosts_are_tried(home_page, state, web, find):
    web.routes |= {f"{SITE}/": home_page, f"{INVESTORS}/": '<a href="/releases">Press releases</a>'}
    web.routes["http://news.acme.example/robots.txt"] = (502, {}, "")
    web.listing(f"{INVESTORS}/releases", posts(INVESTORS))
    assert find() == (True, state)


def test_a_guessed_host_that_leads_to_a_stranger_is_not_the_companys(web, find):
    web.routes |= {f"{SITE}/": "<h1>Shop</h1>", f"{INVESTORS}/": (302, {"Location": "http://parked.example/"}, "")}
    web.listing("http://parked.example/", posts("http://parked.example"))
    assert find() == (False, "failed")


def test_no_host_is_guessed_for_a_page_on_anothers_site():
    assert "https://ir.acme.co.uk/" in usual_hosts("https://www.acme.co.uk/en-gb/index.html")
    assert usual_hosts("https://directory.example/company/acme") == usual_hosts("https://acme.parent.example/") == []


@pytest.mark.parametrize("bare", [(404, {}, ""), (503, {}, "")])
def test_www_is_tried_where_the_bare_domain_fails(bare, web, make_home, collect, acme, week):
    www, subjects = "http://www.acme.example", [replace(acme, newsrooms=())]
    web.routes |= {f"{SITE}/": bare, f"{SITE}/robots.txt": bare, f"{www}/": "<h1>Shop</h1>"}
    web.listing(f"{www}/news/", posts(www))
    home = make_home(request_retry_seconds=[0, 0.1])
    assert [collect(home, one, subjects)[1][0].found for one in (week, week.shifted(-4))] == [1, 1]


def test_the_newsrooms_that_worked_are_kept_and_only_the_dead_link_is_tried_again(web, find):
    web.routes[f"{SITE}/"] = f'<a href="/news/">News</a><a href="{INVESTORS}/">Investors</a>'
    web.routes[f"{INVESTORS}/"] = (503, {}, "")
    web.listing(f"{SITE}/news/", posts(SITE))
    assert find() == (True, "partial")
    web.requests.clear()
    web.listing(f"{INVESTORS}/", {f"{url}-ir": day for url, day in posts(INVESTORS).items()})
    assert find() == (True, "news")
    assert web.asked("/p0-ir") and f"{SITE}/" not in [request.url for request in web.requests]


@pytest.mark.parametrize(("robots", "expected"), [("", (True, "news")), ("Disallow: /feed/", (False, "blocked"))])
def test_q4s_api_is_asked_under_its_robots_where_its_pages_refuse(robots, expected, web, find):
    releases = [
        {"Headline": "Acme opens a plant", "LinkToDetailPage": url, "PressReleaseDate": f"{day:%m/%d/%Y} 08:00:00"}
        for url, day in posts(INVESTORS).items()
    ]
    body = {"Body": f"<p>{'The new plant will employ four hundred people and supply the region. ' * 10}</p>"}
    web.routes |= dict.fromkeys([f"{INVESTORS}/news/default.aspx", *posts(INVESTORS)], CHALLENGE)
    web.routes[f"{INVESTORS}/robots.txt"] = f"User-agent: *\n{robots}"
    web.routes[INVESTORS + Q4_PATH] = lambda request: json.dumps(
        {"GetPressReleaseListResult": [one | (body if "bodyType=1" in request.url else {}) for one in releases]}
    )
    assert find((f"{INVESTORS}/news/default.aspx",)) == expected
    assert bool(web.asked(Q4_PATH)) == (not robots)


def test_an_api_that_refuses_too_is_asked_once(web, find):
    web.routes |= dict.fromkeys([f"{INVESTORS}/a.aspx", f"{INVESTORS}/b.aspx", INVESTORS + Q4_PATH], CHALLENGE)
    assert find((f"{INVESTORS}/a.aspx", f"{INVESTORS}/b.aspx")) == (False, "blocked")
    assert len(web.asked(Q4_PATH)) == 1
