"""The report server. It answers to its own name alone, and takes a decision only from a page that it handed out."""

import json
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote

from dof_core.model.errors import BadInput, DofError
from dof_core.model.urls import LOOPBACK
from dof_core.render.dashboard.page import as_served
from dof_pipeline.review.decisions import store_decisions
from dof_pipeline.review.inbox import OwedRebuilds
from dof_pipeline.serving.files import DASHBOARD, file_at
from dof_pipeline.serving.posted import read_posted
from dof_resources.home import Home
from dof_resources.storage.report_folder import file_hash

DEFAULT_PORT = 3001
URL_VARIABLE = "DOF_REPORTS_URL"
"""Tells Dagster where its links to the reports should lead."""
MAX_BODY = 1_000_000
_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".md": "text/plain; charset=utf-8",
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
}
_SAFETY_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

logger = logging.getLogger(__name__)


class ReportServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.

    def __init__(self, home: Home, port: int) -> None:
        super().__init__((LOOPBACK, port), _ReportHandler)
        self.home = home
        self.token = secrets.token_urlsafe()
        self.hosts = {f"{name}:{self.server_port}" for name in (LOOPBACK, "localhost")}
        self.url = f"http://{LOOPBACK}:{self.server_port}"


@contextmanager
def serving_reports(home: Home, port: int = DEFAULT_PORT) -> Iterator[str]:
    """Gives the server's address. Where the port is taken, it uses any free one."""
    try:
        server = ReportServer(home, port)
    except OSError:
        server = ReportServer(home, 0)
    with server:
        Thread(target=server.serve_forever, args=(0.1,), name="report server", daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, problem: str) -> None:
        self.status, self.problem = status, problem


class _ReportHandler(BaseHTTPRequestHandler):
    server: ReportServer
    timeout = 30

    def do_GET(self) -> None:
        with self._answering():
            home, path = self.server.home, unquote(self.path.partition("?")[0])
            if not (file := file_at(path, home.reports, home.storage / "digests")):
                raise _Refusal(HTTPStatus.NOT_FOUND, "No report has this file. Open / for the list of weeks.")
            content = file.read_bytes()
            edition = file_hash(content)
            if file.name == DASHBOARD:
                content = as_served(content, self.server.token, edition)
            media_type = _MEDIA_TYPES.get(file.suffix, "application/octet-stream")
            self._send(HTTPStatus.OK, content, {"Content-Type": media_type, "ETag": f'"{edition}"'})

    do_HEAD = do_GET

    def do_POST(self) -> None:
        with self._answering():
            if self.path != "/decisions":
                raise _Refusal(HTTPStatus.NOT_FOUND, "Only /decisions takes a POST.")
            body = self._body()
            self._require_own_page()
            self._send_json(HTTPStatus.OK, changed=_store(self.server.home.path, body))

    def log_message(self, format: str, *args: object) -> None:
        logger.debug(format, *args)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except _Refusal as refusal:
            self._send_json(refusal.status, problem=refusal.problem)
        except BadInput as error:
            self._send_json(HTTPStatus.UNPROCESSABLE_ENTITY, problem=str(error))
        except (ConnectionError, TimeoutError):
            logger.debug("The browser went away.")
        except (DofError, OSError) as error:
            self._send_json(HTTPStatus.SERVICE_UNAVAILABLE, problem=str(error))

    def parse_request(self) -> bool:
        """Another site can point a name of its own at loopback, and would then count as the same origin."""
        if not super().parse_request():
            return False
        if self.headers.get("Host", "").lower() in self.server.hosts:
            return True
        self._send_json(HTTPStatus.FORBIDDEN, problem=f"Open the reports at {self.server.url}.")
        return False

    def _require_own_page(self) -> None:
        if self.headers.get("Origin") not in {f"http://{host}" for host in self.server.hosts}:
            raise _Refusal(HTTPStatus.FORBIDDEN, "Decisions are taken only from this server's own pages.")
        if not secrets.compare_digest(self.headers.get("X-DOF-Token", "").encode(), self.server.token.encode()):
            raise _Refusal(HTTPStatus.FORBIDDEN, "`dof ui` was started again since this page was opened; reload it.")

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= MAX_BODY):
            raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Give a Content-Length of at most {MAX_BODY:,}.")
        return self.rfile.read(int(length))

    def _send_json(self, status: HTTPStatus, **values: object) -> None:
        self._send(status, json.dumps(values).encode(), {"Content-Type": _MEDIA_TYPES[".json"]})

    def _send(self, status: HTTPStatus, content: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (_SAFETY_HEADERS | headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)


def _store(home_path: Path, body: bytes) -> int:
    """Returns how many decisions were new. The review sensor then rebuilds the weeks that are owed."""
    decisions = read_posted(body)
    home = Home(home_path)  # Read afresh, since the taxonomy may have been edited.
    with closing(home.ledger):
        stored = store_decisions(home, decisions)
    OwedRebuilds(home.review_inbox).add(stored.weeks)
    return stored.changed
