"""HTTP on loopback. It answers for `*.example` itself and opens no connection to anywhere."""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from http.client import responses
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from zlib_ng import zlib_ng

from dof_demo.certificates import Certificates
from dof_demo.exchange import HttpReply, HttpRequest
from dof_demo.faults import HANG_UP, Faults, Mischief
from dof_demo.routes import Routes
from dof_demo.weight import gzipped, joined
from dof_demo.world import World
from dof_resources.web.loop import new_event_loop

_BACKLOG = 4096
_REFUSED = HttpReply.error(403, "Only http://*.example is served here", kind="refused")


@dataclass(frozen=True, slots=True)
class Visit:
    method: str
    url: str
    host: str
    kind: str
    """home, listing, feed, sitemap, api, article, robots, missing, fault, refused, or an extension's own."""
    status: int
    user_agent: str
    at: float
    """When it arrived, on the monotonic clock."""


class Proxy:
    """Serves from a thread of its own until closed."""

    def __init__(self, world: World, faults: Faults) -> None:
        self._world = world
        self._routes = Routes(world)
        self._mischief = Mischief(world.seed, faults)
        self._visits: list[Visit] = []
        hosts = [host for company in world.companies for host in (company.host, company.news_host)]
        self._certificates = Certificates(hosts) if world.tls else None
        self._socket = socket.create_server(("127.0.0.1", 0), backlog=_BACKLOG)
        self._loop = new_event_loop()
        self._closing = asyncio.Event()
        self._thread = Thread(target=self._run, name="fictional-web", daemon=True)
        self._thread.start()

    def port(self) -> int:
        return int(self._socket.getsockname()[1])

    def authority(self) -> bytes | None:
        """The certificate that a client has to trust, where the world has TLS."""
        return self._certificates.authority if self._certificates else None

    def set_faults(self, faults: Faults) -> None:
        self._mischief.faults = faults

    def move_to(self, day: date) -> None:
        self._world.today = day

    def requests(self) -> list[Visit]:
        return list(self._visits)

    def clear_requests(self) -> None:
        self._visits.clear()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._listen())

    async def _listen(self) -> None:
        server = await asyncio.start_server(self._converse, sock=self._socket, backlog=_BACKLOG)
        await self._closing.wait()
        server.close()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        endings = (OSError, EOFError, ValueError, asyncio.LimitOverrunError, asyncio.CancelledError)
        with suppress(*endings):
            request, origin = await _read_request(reader), ""
            if request.method == "CONNECT" and self._certificates and request.host.endswith(".example"):
                writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                await writer.start_tls(self._certificates.context_for(request.host))
                request = await _read_request(reader, origin := f"https://{request.host}")
            while await self._exchange(request, writer):
                request = await _read_request(reader, origin)
        writer.close()

    async def _exchange(self, request: HttpRequest, writer: asyncio.StreamWriter) -> bool:
        """Answer one request, and say whether the connection stays open."""
        now = time.monotonic()
        reply = self._reply(request, now)
        status, message = _encode(reply, request)
        agent = request.headers.get("user-agent", "")
        self._visits.append(Visit(request.method, request.url, request.host, reply.kind, status, agent, now))
        due = time.monotonic() + self._mischief.delay(request.host)
        while (left := due - time.monotonic()) > 0:  # uvloop's timers may end up to a millisecond early.
            await asyncio.sleep(left)
        if reply is HANG_UP:
            return False
        writer.write(message)
        await writer.drain()
        return request.headers.get("connection", "").lower() != "close"

    def _reply(self, request: HttpRequest, now: float) -> HttpReply:
        if not (request.url.startswith(("http://", "https://")) and request.host.endswith(".example")):
            return _REFUSED
        try:
            return self._mischief.failure(request, now) or self._routes.answer(request)
        except Exception:
            logging.getLogger(__name__).exception("The fictional web failed on %s", request.url)
            return HttpReply.error(500, "Internal Server Error")


async def _read_request(reader: asyncio.StreamReader, origin: str = "") -> HttpRequest:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    method, target, _ = first.split(" ")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    address = urlsplit(f"//{target}" if method == "CONNECT" else origin + target)
    return HttpRequest(
        method=method,
        url=origin + target,
        host=address.hostname or "",
        path=address.path or "/",
        query=dict(parse_qsl(address.query, keep_blank_values=True)),
        headers=headers,
        body=await reader.readexactly(int(headers.get("content-length", 0))),
    )


def _encode(reply: HttpReply, request: HttpRequest) -> tuple[int, bytes]:
    content = reply.body.encode() if isinstance(reply.body, str) else reply.body
    parts = (content,) if isinstance(content, bytes) else content
    status, body = reply.status, joined(parts)
    headers = {"Content-Type": reply.content_type, **reply.headers}
    if status == 200 and request.method != "POST":
        tag = headers.setdefault("ETag", f'"{zlib_ng.crc32(body):x}-{len(body):x}"')
        if request.headers.get("if-none-match") == tag:
            status, body = 304, b""
    textual = any(form in reply.content_type for form in ("text/", "xml", "json"))
    if body and textual and "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"], body = "gzip", gzipped(parts, body)
    headers["Content-Length"] = str(len(body))
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    head = f"HTTP/1.1 {status} {responses.get(status, '')}\r\n{lines}\r\n".encode("latin-1")
    return status, head if request.method == "HEAD" else head + body
