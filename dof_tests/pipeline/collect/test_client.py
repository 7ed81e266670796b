import asyncio
import gzip
import shutil
import socket
import ssl
import subprocess
import threading
import time

import pytest

from dof_core.model.hits import Failed
from dof_core.model.subjects import Subject
from dof_resources.web.client import open_web
from dof_resources.web.guard import Guard

SITE = "http://acme.example"


def get(home, url, subjects=(), resolver=lambda _: [], **options):
    async def ask():
        async with open_web(home.settings, home.keys, home.ledger, subjects, resolver=resolver) as client:
            return await client.get(url, **options)

    return asyncio.run(ask())


def test_robots_rules_hold_for_links_and_redirects_unless_exempt(web, make_home):
    web.routes |= {
        f"{SITE}/robots.txt": "User-agent: dof\nDisallow: /private",
        f"{SITE}/private": "secret",
        f"{SITE}/door": (302, {"Location": "/private"}, ""),
    }
    home = make_home()
    assert [get(home, f"{SITE}/{path}").kind for path in ("private", "door")] == ["blocked", "blocked"]
    assert not web.asked("/private")
    assert get(home, f"{SITE}/private", exempt_from_robots=True).body == b"secret"
    assert all(request.headers["user-agent"].startswith("DOF/") for request in web.requests)


def test_an_exemption_ends_where_a_redirect_leaves_the_service(web, make_home):
    web.routes |= {
        f"{SITE}/search": (302, {"Location": "http://paper.example/story"}, ""),
        "http://paper.example/robots.txt": (301, {"Location": "http://files.example/rules"}, ""),
        "http://files.example/rules": "User-agent: *\nDisallow: /",
    }
    assert get(make_home(), f"{SITE}/search", exempt_from_robots=True).kind == "blocked"
    assert not web.asked("/story")


def test_an_unchanged_listing_is_answered_from_the_ledger(web, make_home):
    web.routes[f"{SITE}/feed"] = lambda r: (
        (304, {}, "") if r.headers["if-none-match"] == '"1"' else (200, {"ETag": '"1"'}, "A")
    )
    home = make_home()
    replies = [get(home, f"{SITE}/feed", conditional=True) for _ in range(2)]
    assert [(reply.status, reply.body) for reply in replies] == [(200, b"A"), (200, b"A")]
    assert [request.headers["if-none-match"] for request in web.asked("/feed")] == [None, '"1"']


def test_passing_failures_are_retried_and_lasting_ones_are_not(web, make_home):
    answers = iter([(503, {}, ""), (429, {"Retry-After": "0"}, ""), "at last"])
    web.routes[f"{SITE}/flaky"] = lambda _: next(answers)
    home = make_home()
    assert get(home, f"{SITE}/flaky").body == b"at last"
    assert get(home, f"{SITE}/gone").kind == "missing"
    assert len(web.asked("/gone")) == 1


def test_a_long_retry_after_binds_later_runs_too(web, make_home):
    web.routes[f"{SITE}/a"] = (429, {"Retry-After": "600"}, "")
    home = make_home()
    assert get(home, f"{SITE}/a").retry_after == 600
    assert get(home, f"{SITE}/b").kind == "rate_limited"
    assert [request.url for request in web.requests] == [f"{SITE}/robots.txt", f"{SITE}/a"]


def test_downloads_are_capped_after_decompression_and_in_time(web, make_home):
    release = threading.Event()
    web.routes[f"{SITE}/bomb"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b"0" * 5_000_000))
    web.routes[f"{SITE}/hang"] = lambda _: release.wait(5) and ""
    home = make_home(page_megabytes=1)
    assert "larger than 1 MB" in get(home, f"{SITE}/bomb").reason
    assert len(get(home, f"{SITE}/bomb", max_bytes=5_000_000).body) == 5_000_000
    assert "in time" in get(home, f"{SITE}/hang", seconds=0.05).reason
    release.set()


def test_a_key_stays_out_of_results_the_ledger_and_other_hosts(web, make_home, monkeypatch):
    monkeypatch.setenv("NEWSDATA_API_KEY", "hunter2key")
    web.routes[f"{SITE}/api"] = "{}"
    web.routes[f"{SITE}/moved"] = (307, {"Location": "http://other.example/"}, "")
    home = make_home()
    assert "hunter2key" not in get(home, f"{SITE}/api", params={"apikey": "hunter2key"}, conditional=True).url
    get(home, f"{SITE}/moved", headers={"X-API-KEY": "hunter2key"})
    assert [request.headers["x-api-key"] for request in web.asked("other.example")] == [None, None]
    assert not any(b"hunter2key" in file.read_bytes() for file in home.path.glob("ledger*"))


def test_a_refreshing_stub_is_a_redirect(web, make_home):
    web.routes |= {f"{SITE}/": '<meta http-equiv="refresh" content="0; url=/en/">', f"{SITE}/en/": "Welcome"}
    assert get(make_home(), f"{SITE}/").url == f"{SITE}/en/"


def test_the_limit_per_host_holds_across_runs(web, make_home):
    running, most = [], []

    def page(request):
        running.append(request)
        most.append(len(running))
        time.sleep(0.02)
        running.remove(request)
        return "page"

    web.routes[f"{SITE}/page"] = page
    home = make_home(host_requests=2)

    async def run():
        async with open_web(home.settings, home.keys, home.ledger, ()) as client:
            return await asyncio.gather(*(client.get(f"{SITE}/page?{n}") for n in range(6)))

    async def three_runs():
        return await asyncio.gather(run(), run(), run())

    assert [reply.body for replies in asyncio.run(three_runs()) for reply in replies] == [b"page"] * 18
    assert max(most) == 2


@pytest.fixture
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize(
    "address",
    ["10.1.2.3", "127.0.0.1", "169.254.7.7", "100.64.0.1", "::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_a_name_that_resolves_to_a_private_address_is_refused(no_proxy, address):
    guard = Guard(["http://listed.example/"], resolver=lambda _: ["93.184.215.14", address])
    assert guard.addresses("http://found.example/").kind == "refused"
    assert address in guard.addresses("https://www.listed.example/")


@pytest.mark.parametrize(
    "url",
    ["http://2130706433/", "http://0x7f.1/", "http://[::1]/", "http://intranet/", "http://a.localhost./", "file:///a"],
)
def test_private_spellings_are_refused_behind_a_proxy_too(web, url):
    assert Guard().addresses(url).kind == "refused"
    assert Guard().addresses(f"{SITE}/") == []


def test_a_listed_host_cannot_redirect_to_a_private_one(serve, no_proxy, make_home):
    listed, inner = serve(), serve()
    site, hidden = listed.address.replace("127.0.0.1", "acme.example"), inner.address.replace("127.0.0.1", "in.example")
    targets = [f"{inner.address}/", f"{hidden}/", "ftp://acme.example/"]
    listed.routes |= {f"{site}/{n}": (302, {"Location": to}, "") for n, to in enumerate(targets)} | {f"{site}/": "ours"}
    options = {"subjects": [Subject(name="Acme", website=site)], "resolver": lambda _: ["127.0.0.1"]}
    home = make_home()
    assert get(home, f"{site}/", **options).body == b"ours"
    assert [get(home, f"{site}/{n}", **options).kind for n in range(3)] == ["refused"] * 3
    assert not inner.requests
    assert get(make_home(allowed_hosts=["in.example"]), f"{site}/1", **options).kind == "missing"


def test_a_closed_port_is_a_failure_of_the_network(no_proxy, make_home):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/"
        failure = get(make_home(), url, [Subject(name="Acme", website=url)])
    assert isinstance(failure, Failed)
    assert failure.kind == "network"


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_a_certificate_is_checked_against_the_name_though_the_address_is_pinned(
    serve, no_proxy, make_home, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subject = ["-subj", "/CN=acme.example", "-addext", "subjectAltName=DNS:acme.example"]
    make = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", certificate, *subject]
    subprocess.run(make, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = serve(tls)
    port = server.address.rpartition(":")[2]
    server.routes[f"http://acme.example:{port}/"] = "ours"
    home = make_home(allowed_hosts=["acme.example", "other.example"])
    ours, other = (
        get(home, f"https://{name}.example:{port}/", resolver=lambda _: ["127.0.0.1"]) for name in ("acme", "other")
    )
    assert ours.body == b"ours"
    assert other.reason.startswith("the certificate of other.example is not valid (Hostname mismatch")
