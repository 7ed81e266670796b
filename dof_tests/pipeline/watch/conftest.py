"""A company's site on loopback, whose pages a test sets day by day."""

import json
from datetime import UTC, datetime, time, timedelta
from hashlib import md5
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.watch.daily import watch_pages
from dof_pipeline.watch.weekly import page_events_between, week_snapshots
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent
from dof_tests.support.servers import in_background
from dof_tests.support.watch_pages import DAY


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = self.rfile.read(int(self.headers.get("content-length", 0)))
        reply = self.server.pages.get(self.path.partition("?")[0], (404, b""))
        reply = reply(json.loads(asked) if asked else self.path) if callable(reply) else reply
        status, body, *location = reply if isinstance(reply, tuple) else (200, reply)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        etag = md5(body).hexdigest()
        if status == 200 and self.headers.get("if-none-match") == etag:
            status, body = 304, b""
        self.server.log.append((self.path, status))
        self.send_response(status)
        for name, value in (("etag", etag), ("content-length", len(body)), *(("location", to) for to in location)):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.log, self.age = {}, [], -1
        self.subject = Subject(id="velmora", name="Velmora", website=f"{self.url}/")
        self.home = Home(folder)
        self.configure()

    def configure(self, chrome=0, alerts=None, **watch):
        boards = {kind: f"{self.url}/{kind}/{{name}}" for kind in ("greenhouse", "lever", "smartrecruiters", "workday")}
        watch["boards"] = boards | {"gap_seconds": 0} | watch.get("boards", {})
        collect = {"browser": {"instances": chrome}, "host_gap_seconds": 0, "request_retry_seconds": []}
        self.home.path.mkdir(exist_ok=True)
        (self.home.path / "settings.yaml").write_text(
            yaml.safe_dump({"collect": collect, "watch": watch, "alerts": alerts})
        )
        self.home.ledger.close()
        self.home = Home(self.home.path)

    @property
    def day(self):
        return DAY + timedelta(self.age)

    def look(self, days_later=1):
        """The subtypes that the next day's pass gives."""
        self.age += days_later
        self.log.clear()
        watch_pages(self.home, [self.subject], datetime.combine(self.day, time(3), UTC), Silent())
        return sorted(event.subtype for event in self.events(self.day))

    def events(self, since=DAY):
        return page_events_between(self.home.ledger, self.home.settings.watch, since, self.day, [self.subject])

    def rows(self):
        return {
            row.surface: row
            for row in week_snapshots(self.home.ledger, self.home.settings, Week.containing(self.day), [self.subject])
        }


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with in_background(Site(tmp_path / "home")) as server:
        yield server
        server.home.ledger.close()
