import asyncio
import json
import time
from dataclasses import replace
from datetime import date, timedelta

import psutil
import pytest

from dof_core.inputs.settings.collect import BrowserSettings
from dof_core.model.hits import Failed
from dof_core.model.urls import host_of
from dof_resources.browser import chrome
from dof_resources.browser.pool import BrowserPool
from dof_resources.web.client import open_web

SCRIPT = "<script>window.ready = true</script>"


@pytest.fixture(autouse=True, params=["HEADLESS_SHELLS", "WHOLE_CHROMES"], ids=["whole", "shell"])
def each_build_of_chrome(request, monkeypatch):
    monkeypatch.setattr(chrome, request.param, ())
    if isinstance(programs := chrome.find_programs(BrowserSettings()), Failed):
        pytest.skip(programs.reason)


def items(site, count):
    return {f"http://{site}.example/news/{site}{n}": date(2025, 3, 12 - n) for n in range(count)}


def build_by_script(web, url):
    web.routes[f"{url}.json"] = json.dumps(web.routes[url].partition("<body>")[2])
    fill = f"fetch('{url}.json').then(r => r.json()).then(html => document.body.innerHTML = html)"
    web.routes[url] = f'<html><body><div id="root"></div><script>{fill}</script></body></html>'


def test_trust_is_earned_by_agreement_and_lost_when_a_listing_shrinks(web, make_home, collect, acme):
    for site in ("plain", "built"):
        web.listing(f"http://{site}.example/news/", items(site, 4), head=SCRIPT)
    web.article("http://plain.example/news/plain0", "2025-03-12", head=SCRIPT)
    build_by_script(web, "http://built.example/news/")
    build_by_script(web, "http://built.example/news/built0")
    subjects = [replace(acme, id=s, website="", newsrooms=(f"http://{s}.example/news/",)) for s in ("plain", "built")]
    home = make_home(browser={"instances": 1})

    def rendered():
        web.requests.clear()
        rows, _ = collect(home, subjects=subjects, refresh=True)
        assert [row.status for row in rows.values()] == ["fetched"] * 8
        in_chrome = [request.url for request in web.requests if "Chrome" in request.headers["user-agent"]]
        return {url.removeprefix("http://") for url in in_chrome if "/news/" in url and ".json" not in url}

    listings = {"plain.example/news/", "built.example/news/"}
    assert rendered() == listings | {"plain.example/news/plain0", "built.example/news/built0"}
    assert rendered() == {"built.example/news/"}
    web.listing("http://plain.example/news/", items("plain", 3), head=SCRIPT)
    assert rendered() == listings


def test_chrome_is_guarded_replaced_when_hung_and_never_left_running(web, serve, make_home, monkeypatch):
    inner = serve()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    web.routes["http://acme.example/hang"] = "<script>while (true) {}</script>"
    web.routes["http://acme.example/away"] = f"<script>location = '{inner.address}/'</script>"
    web.routes["http://acme.example/page"] = (
        f'<iframe src="{inner.address}/frame"></iframe><script>fetch("{inner.address}/data", {{mode: "no-cors"}});'
        "document.write('built ' + 6 * 7)</script>"
    )
    home, before = make_home(browser={"instances": 1, "page_seconds": 5}), psutil.Process().children(recursive=True)

    async def render():
        with BrowserPool(home.settings.collect) as pool:
            async with open_web(home.settings, home.keys, home.ledger, ()) as client:
                results = [
                    await pool.render(client, f"http://acme.example/{path}") for path in ("hang", "page", "away")
                ]
                return results, pool.started, set(psutil.Process().children(recursive=True)) - set(before)

    (hung, page, away), started, processes = asyncio.run(render())
    assert ("hung" in hung.reason, b"built 42" in page.body, isinstance(away, Failed), started) == (True, True, True, 2)
    assert not inner.requests
    for _ in range(60):  # A killed process may take a moment to go on a busy machine.
        _, alive = psutil.wait_procs(processes, timeout=0.25)
        if all(process.status() == psutil.STATUS_ZOMBIE for process in alive):
            break
    assert len(processes) > 2
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_an_unused_chrome_is_closed_and_started_again_when_needed(web, make_home, monkeypatch):
    monkeypatch.setattr("dof_resources.browser.pool.IDLE_SECONDS", 0)
    web.routes["http://acme.example/"] = "<script>document.write('built ' + 6 * 7)</script>"
    home, before = make_home(browser={"instances": 1}), set(psutil.Process().children())

    async def render_twice():
        with BrowserPool(home.settings.collect) as pool:
            async with open_web(home.settings, home.keys, home.ledger, ()) as client, asyncio.timeout(120):
                await pool.render(client, "http://acme.example/")
                while set(psutil.Process().children()) - before:
                    await asyncio.sleep(0.1)
                return await pool.render(client, "http://acme.example/"), pool.started

    page, started = asyncio.run(render_twice())
    assert (b"built 42" in page.body, started) == (True, 2)


def test_chrome_asks_for_nothing_but_what_the_page_needs(web, make_home):
    web.routes["http://acme.example/slow"] = lambda _: time.sleep(2) or "late"
    web.routes["http://acme.example/"] = (
        '<form><input name="email"><input type="password"></form><script>fetch("/slow")</script>'
        '<script src="https://ajax.googleapis.com/library.js"></script>'
        '<script src="https://a1.token.awswaf.com/challenge.js"></script>'
    )
    home = make_home(browser={"instances": 1})

    async def render():
        with BrowserPool(home.settings.collect) as pool:
            async with open_web(home.settings, home.keys, home.ledger, ()) as client:
                await pool.render(client, "http://acme.example/")

    asyncio.run(render())
    assert {host_of(request.url) for request in web.requests} == {"acme.example", "ajax.googleapis.com"}


def test_chrome_presses_load_more_until_the_week_is_passed(web, make_home, collect, acme):
    days = [date(2025, 3, day) for day in (19, 18, 17, 14, 12, 11)] + [
        date(2025, 3, 2) - timedelta(n) for n in range(9)
    ]
    ways = {"added": "beforeend", "undated": "beforeend", "replaced": ""}
    for site, place in ways.items():
        url, pages = f"http://{site}.example/news/", []
        for start in (12, 9, 6, 3, 0):
            web.listing(url, {f"{url}{site}{n}": days[n] for n in range(start, start + 3)}, dated=site != "undated")
            pages.insert(0, web.routes[url].partition("<ul>")[2].partition("</ul>")[0])
        web.routes |= {f"{url}more/{number}": page for number, page in enumerate(pages)}
        fill = f"list.insertAdjacentHTML('{place}', html)" if place else "list.innerHTML = html"
        more = f"fetch('more/' + ++page).then(r => r.text()).then(html => {fill})"
        button = f'<button onclick="{more}">Load more</button><script>var page = 0</script></main>'
        web.routes[url] = web.routes[url].replace("<ul>", '<ul id="list">').replace("</main>", button)
    subjects = [replace(acme, id=site, website="", newsrooms=(f"http://{site}.example/news/",)) for site in ways]
    _, coverage = collect(make_home(browser={"instances": 1}), subjects=subjects)
    assert [(row.state, row.found) for row in coverage] == [("news", 3)] * 3
    assert not web.asked("added.example/news/more/4") + web.asked("replaced.example/news/more/3")


def test_a_page_is_never_taken_for_the_one_that_follows_it(web, make_home):
    web.routes["http://acme.example/"] = "<script>document.write('route ' + location.hash)</script>"
    web.routes["http://other.example/empty"] = (204, {}, "")
    home = make_home(browser={"instances": 1, "page_seconds": 10})

    async def render(*urls):
        with BrowserPool(home.settings.collect) as pool:
            async with open_web(home.settings, home.keys, home.ledger, ()) as client:
                return [await pool.render(client, url) for url in urls]

    a, b, empty = asyncio.run(
        render("http://acme.example/#/a", "http://acme.example/#/b", "http://other.example/empty")
    )
    assert (b"route #/a" in a.body, b"route #/b" in b.body, isinstance(empty, Failed)) == (True, True, True)
