"""A web that each test writes itself, on loopback."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import drain, plan
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent
from dof_tests.support.servers import in_background

PROSE = "The company said that the new plant will employ four hundred people and supply carmakers in the region. "


@dataclass
class Web:
    """Answers directly and as a proxy. A route is text, bytes, (status, headers, body) or a function of the request."""

    address: str = ""
    routes: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)

    def asked(self, part):
        return [request for request in self.requests if part in request.url]

    def article(self, url, day=None, text=PROSE * 8, head=""):
        meta = f'<meta property="article:published_time" content="{day}">' if day else ""
        title = f"Acme announces {url.rpartition('/')[2]} for its customers"
        self.routes[url] = (
            f"<html><head><title>{title}</title>{meta}{head}</head>"
            f"<body><article><h1>{title}</h1><p>{text}</p></article></body></html>"
        )

    def listing(self, url, items, *, dated=True, older="", head=""):
        rows = ""
        for link, day in items.items():
            self.article(link, day)
            shown = f"<time>{day:%d %B %Y}</time>" if dated else ""
            rows += f'<li><a href="{link}">Acme announces {link.rpartition("/")[2]} for its customers</a> {shown}</li>'
        pager = f'<a rel="next" href="{older}">Next</a>' if older else ""
        self.routes[url] = (
            f"<html><head>{head}</head><body><main><h1>News</h1><ul>{rows}</ul>{pager}</main></body></html>"
        )

    def feed(self, url, items, extra=""):
        rows = ""
        for link, day in items.items():
            self.article(link, day)
            rows += f"<item><title>News</title><link>{link}</link><pubDate>{day}T12:00:00Z</pubDate>{extra}</item>"
        self.routes[url] = f'<?xml version="1.0"?><rss xmlns:content="urn:c"><channel>{rows}</channel></rss>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        web = self.server.web
        self.url = self.path if "://" in self.path else f"http://{self.headers['host']}{self.path}"
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        web.requests.append(self)
        route = web.routes.get(self.url, web.routes.get(self.url.partition("?")[0], (404, {}, "")))
        route = route(self) if callable(route) else route
        status, headers, body = route if isinstance(route, tuple) else (200, {}, route)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def do_CONNECT(self):
        self.url = f"https://{self.path}/"
        self.server.web.requests.append(self)
        self.send_error(403)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        pass


@pytest.fixture
def serve():
    servers = ExitStack()

    def start(tls=None):
        server = Server(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.web = Web(f"http://127.0.0.1:{server.server_port}")
        return servers.enter_context(in_background(server)).web

    with servers:
        yield start


@pytest.fixture
def web(serve, monkeypatch):
    """Every request of the test goes here."""
    web = serve()
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv(name, "" if name == "no_proxy" else web.address)
    return web


@pytest.fixture
def make_home(tmp_path):
    homes = []

    def make(name="home", **collect):
        quick = {"host_gap_seconds": 0, "request_retry_seconds": [0, 0], "browser": {"instances": 0}}
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "settings.yaml").write_text(yaml.safe_dump({"collect": quick | collect}))
        homes.append(Home(tmp_path / name))
        return homes[-1]

    yield make
    for home in homes:
        home.ledger.close()


@pytest.fixture
def week():
    return Week(date(2025, 3, 10))


@pytest.fixture
def acme():
    return Subject(name="Acme", id="acme", website="http://acme.example/", newsrooms=("http://acme.example/news/",))


@pytest.fixture
def collect(week, acme):
    """Collect newsrooms alone, and give the rows by the end of their address, with the coverage."""

    def run(home, week=week, subjects=(acme,), browsers=None, **options):
        job = weekly_job(home, week, subjects, **options)
        plan(job, [plan_newsrooms])
        drain(home, job, Silent(), browsers)
        documents = week_documents(home.ledger, home.settings, week, subjects)
        return {d.url.rpartition("/")[2]: d for d in documents}, week_coverage(
            home.ledger, home.settings, week, subjects, documents
        )

    return run
