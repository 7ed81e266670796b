"""What real servers do to a polite client."""

import asyncio
import threading
import time
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest
import yaml

from dof_core.model.errors import DofError
from dof_core.model.hits import Failed
from dof_resources.browser.pool import BrowserPool
from dof_resources.web.client import open_web
from dof_resources.web.failing import DOWN_SECONDS
from dof_resources.web.transport import Transport

SITE = "http://acme.example"
NEWS = f"{SITE}/news/"
POSTS = {f"{NEWS}p{n}": date(2025, 3 - n, 12) for n in range(3)}
AKAMAI = """<meta http-equiv="refresh" content="5; URL='/news/?bm-verify=AAQAAAAN'" /><title>&nbsp;</title>"""
CHALLENGES = {
    "aws": (202, {"x-amzn-waf-action": "challenge"}, ""),
    "aws captcha": (405, {"x-amzn-waf-action": "captcha"}, ""),
    "akamai": (200, {"Set-Cookie": "ak_bmsc=1"}, AKAMAI),
    "cloudflare": (503, {"cf-mitigated": "challenge"}, ""),
}


def get_all(home, *urls, **options):
    async def ask():
        async with open_web(home.settings, home.keys, home.ledger, ()) as client:
            return [await client.get(url, **options) for url in urls]

    return asyncio.run(ask())


def failing(times, route):
    failures = iter(range(times))
    return lambda _: route if next(failures, None) is None else (503, {}, "")


@pytest.fixture
def silence():
    over = threading.Event()
    yield lambda _: over.wait(10) and ""
    over.set()


@pytest.mark.parametrize("vendor", CHALLENGES)
def test_a_bot_check_is_a_block_and_is_answered_neither_plainly_nor_in_chrome(vendor, web, make_home, collect):
    web.routes[NEWS] = CHALLENGES[vendor]
    home = make_home()
    (coverage,) = collect(home)[1]
    assert (coverage.state, "bot check" in coverage.reason) == ("blocked", True)
    assert not web.asked("bm-verify")

    async def render():
        async with open_web(home.settings, home.keys, home.ledger, ()) as client:
            await client.get(NEWS)
            return await BrowserPool(home.settings.collect).render(client, f"{NEWS}p0")

    assert asyncio.run(render()).kind == "blocked"


def test_cookies_add_up_along_redirects_and_stay_within_their_domain(web, make_home):
    web.routes |= {
        f"{SITE}/": (302, {"Set-Cookie": "own=1", "Location": "/two"}, ""),
        f"{SITE}/two": (302, {"Set-Cookie": "more=2; Path=/", "Location": "http://id.acme.example/"}, ""),
        "http://id.acme.example/": (302, {"Set-Cookie": "all=3; Domain=acme.example", "Location": f"{SITE}/end"}, ""),
        f"{SITE}/end": (302, {"Location": "http://other.example/"}, ""),
        "http://other.example/": (200, {"Set-Cookie": "session=4"}, "done"),
    }
    (reply,) = get_all(make_home(), f"{SITE}/")
    assert sorted(web.asked("/end")[0].headers["cookie"].split("; ")) == ["all=3", "more=2", "own=1"]
    assert (web.requests[-1].headers["cookie"], reply.headers.get("set-cookie")) == (None, None)


def test_a_429_rests_the_whole_host_and_is_tried_once_more(web, make_home):
    times = []
    web.routes[f"{SITE}/a"] = lambda _: times.append(time.monotonic()) or (429, {}, "")
    web.routes[f"{SITE}/b"] = lambda _: times.append(time.monotonic()) or "page"
    first, second = get_all(make_home(request_retry_seconds=[0, 0, 0.2]), f"{SITE}/a", f"{SITE}/b")
    assert (first.kind, second.body, len(times)) == ("rate_limited", b"page", 3)
    assert min(times[1] - times[0], times[2] - times[1]) >= 0.19


@pytest.mark.parametrize("url", [f"{SITE}/robots.txt", NEWS, f"{NEWS}p0"])
def test_a_later_pass_picks_up_what_outlasted_its_retries(url, web, make_home, collect):
    web.listing(NEWS, POSTS)
    calm = collect(make_home("calm"))
    web.routes[url] = failing(3, web.routes.get(url, ""))
    assert collect(make_home("rough")) == calm


def test_there_is_one_later_pass_and_no_more(web, make_home, collect):
    web.listing(NEWS, POSTS)
    web.routes[f"{NEWS}p0"] = (503, {}, "")
    assert collect(make_home())[0]["p0"].status == "pending"
    assert len(web.asked("/p0")) == 6


def test_robots_is_read_within_the_callers_limits(web, make_home, silence):
    web.routes[f"{SITE}/robots.txt"] = silence
    (failure,) = get_all(make_home(), NEWS, seconds=0.5, retry=False)
    assert ("in time" in failure.reason, len(web.requests)) == (True, 1)


def test_a_host_that_never_answers_run_after_run_is_blocked_until_it_does(web, make_home, silence):
    home, urls = make_home(), ("http://other.example/", NEWS)
    kinds = []
    for route in (silence, silence, (404, {}, ""), silence):
        web.routes[NEWS] = route
        kinds.append(get_all(home, *urls, seconds=0.4, retry=False)[1].kind)
    assert kinds == ["network", "blocked", "missing", "network"]


def test_a_proxy_whose_certificate_is_unknown_is_named_as_the_cause(make_home, collect, acme, monkeypatch):
    async def untrusted(*_):
        return Failed("refused", "the certificate of acme.example is not valid (self-signed certificate in chain)")

    monkeypatch.setattr(Transport, "send", untrusted)
    with pytest.raises(DofError, match=r"self-signed.*system's certificates"):
        collect(make_home(), subjects=[replace(acme, website="")])


@pytest.mark.parametrize("refusal", [(429, {}, ""), (403, {}, "Request Rate Threshold Exceeded")])
def test_every_request_to_the_sec_is_plainly_signed_and_no_block_is_prolonged(refusal, web, home):
    home.path.mkdir()
    settings = {"contact": "ana@firm.example", "sources": {"sec": {"url": SITE, "gap_seconds": 0}}}
    (home.path / "settings.yaml").write_text(yaml.safe_dump(settings))
    web.routes[f"{SITE}/ex99.htm"] = refusal
    assert [reply.kind for reply in get_all(home, f"{SITE}/ex99.htm", f"{SITE}/other")] == ["rate_limited"] * 2
    assert [request.headers["user-agent"] for request in web.requests] == ["DOF ana@firm.example"] * 2
    home.ledger.close()


def test_a_key_is_not_sent_in_the_clear(make_home, monkeypatch):
    async def unsent(*_):
        pytest.fail("the request was sent")

    monkeypatch.setattr(Transport, "send", unsent)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("SERPER_API_KEY", "hunter2key")
    (failure,) = get_all(make_home(), SITE, headers={"X-API-KEY": "hunter2key"}, exempt_from_robots=True)
    assert "only over HTTPS" in failure.reason


def test_a_host_that_was_down_gets_one_try_until_it_is_due_or_answers(web, make_home, monkeypatch):
    home, rules = make_home(), f"{SITE}/robots.txt"
    web.routes |= {"http://other.example/": "up", rules: (503, {}, "")}

    def tries(url=rules):
        web.requests.clear()
        get_all(home, "http://other.example/", NEWS)
        return len(web.asked(url))

    assert [tries(), tries()] == [3, 1]
    with monkeypatch.context() as later:
        later.setattr("dof_resources.web.failing.time", SimpleNamespace(time=lambda: time.time() + DOWN_SECONDS))
        assert tries() == 3
    web.routes |= {rules: "", NEWS: (503, {}, "")}
    assert tries(NEWS) == 3
