"""The polite web client. A failure is a value."""

import asyncio
from collections.abc import AsyncIterator, Collection, Coroutine, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict, Unpack
from urllib.parse import urlsplit

import httpx
from protego import Protego

from dof_core.collect.statuses import failure_of, redirect_of
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of, is_web_url
from dof_resources.home import Home
from dof_resources.ledger.collection import workers
from dof_resources.ledger.collection.responses import read_response, save_responses
from dof_resources.web.archive import Archive, load_archive
from dof_resources.web.guard import Guard, Resolver, resolve
from dof_resources.web.hosts import Hosts, HostUnavailable
from dof_resources.web.ledger_calls import AsyncLedger
from dof_resources.web.once import Once
from dof_resources.web.transport import Transport

AGENT = "DOF"
MAX_REDIRECTS = 10
MAX_URL_LENGTH = 2000
ROBOTS_BYTES = 500_000
TIMEOUT_WEIGHT = 4
"""A time-out uses up this many tries, because it takes so long."""


class Options(TypedDict, total=False):
    params: Mapping[str, str | int]
    headers: Mapping[str, str]
    """Not passed on when a redirect leaves the origin."""
    exempt_from_robots: bool
    max_bytes: int
    seconds: float
    gap: float
    """The least time until the host's next request, in place of the usual."""
    accept: Collection[int]
    """Error statuses to return as a Response, at once, for a caller that reads their bodies."""
    retry: bool
    """False for one try alone."""


@dataclass
class Traffic:
    answers: int = 0
    failure: Failed | None = None
    """The latest sign that the network itself may be down."""


class Web:
    def __init__(self, home: Home, guard: Guard, archive: Archive | None) -> None:
        self.guard = guard
        self.archive = archive
        self.ledger = AsyncLedger(home.ledger)
        self.worker = workers.Worker()
        self.traffic = Traffic()
        contact = home.settings.contact.encode("ascii", "ignore").decode()
        self.user_agent = f"{AGENT}/{version('dof')} (company news monitor{f'; {contact}' if contact else ''})"
        self._settings = home.settings.collect
        self._least_gaps = home.settings.sources.host_gaps()
        self._redact = home.keys.redact
        self.hosts = Hosts(self.ledger, self.worker, self._settings)
        self.transport = Transport(guard, self._settings)
        self._background: list[asyncio.Task[None]] = []
        self._robots: Once[Protego | Failed] = Once(keep=lambda rules: not isinstance(rules, Failed))

    async def get(self, url: str, *, conditional: bool = False, **options: Unpack[Options]) -> Response | Failed:
        """A `conditional` reply is stored, and given again as `unchanged` while the server says that it holds."""
        if not conditional or self.archive:
            return await self._request("GET", url, options, {})
        key = self._redact(canonical_url(url) + "".join(f"&{k}={v}" for k, v in options.get("params", {}).items()))
        if len(key) > MAX_URL_LENGTH:
            return await self._request("GET", url, options, {})
        stored = await self.ledger.read(read_response, "listing", key)
        validators = _validators(stored) if stored else {}
        reply = await self._request("GET", url, options, {}, validators)
        if isinstance(reply, Failed):
            return reply
        if stored and reply.status == 304:
            return replace(stored, fetched_at=reply.fetched_at, unchanged=True)
        if reply.status == 200:
            await self.ledger.write_batched(save_responses, ("listing", key, reply))
        return reply

    async def post(
        self, url: str, *, json: Any = None, data: Mapping[str, str] | None = None, **options: Unpack[Options]
    ) -> Response | Failed:
        return await self._request("POST", url, options, {"json": json, "data": data})

    async def robots(self, url: str) -> Protego | Failed:
        """The rules of the address's origin. They fail only where the host is down."""
        parts = urlsplit(url)
        address = f"{parts.scheme}://{parts.netloc}/robots.txt"

        async def read() -> Protego | Failed:
            reply = await self._request("GET", address, {"exempt_from_robots": True}, {})
            if isinstance(reply, Failed):
                if reply.is_transient:
                    self.hosts.leave_alone(host_of(url), reply)
                return reply if reply.is_transient else Protego.parse("")
            return Protego.parse(reply.body[:ROBOTS_BYTES].decode("utf-8-sig", "replace"))

        return await self._robots.get(address, read)

    async def permit(self, url: str, **options: Unpack[Options]) -> float | Failed:
        """The seconds to leave after a request for the address, or why none may be made."""
        if not is_web_url(url):
            return Failed("refused", "the link is not an http or https address")
        gap = max(options.get("gap", self._settings.host_gap_seconds), self._least_gaps.get(host_of(url), 0))
        if options.get("exempt_from_robots"):
            return gap
        if isinstance(rules := await self.robots(url), Failed):
            return rules
        if not rules.can_fetch(url, AGENT):
            return Failed("blocked", f"robots.txt of {host_of(url)} disallows it")
        return max(gap, min(rules.crawl_delay(AGENT) or 0, self._settings.host_wait_seconds))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Keep something running until the client closes."""
        self._background.append(asyncio.create_task(work))

    async def stop(self) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)

    async def _request(
        self, method: str, url: str, options: Options, content: dict[str, Any], validators: dict[str, str] | None = None
    ) -> Response | Failed:
        try:
            result = await self._follow(method, url, options, content, validators or {})
        except (httpx.InvalidURL, UnicodeError):
            result = Failed("refused", "the link is not a valid address")
        if isinstance(result, Failed):
            return replace(result, reason=self._redact(result.reason))
        return replace(result, url=self._redact(result.url))

    async def _follow(
        self, method: str, url: str, options: Options, content: dict[str, Any], validators: dict[str, str]
    ) -> Response | Failed:
        target = httpx.URL(url)
        if params := options.get("params"):
            target = target.copy_merge_params(params)
        first, cookies = target, dict[str, str]()
        for _ in range(MAX_REDIRECTS):
            if isinstance(gap := await self.permit(str(target), **options), Failed):
                return gap
            headers = httpx.Headers({"User-Agent": self.user_agent, "Accept": "*/*", "Accept-Encoding": "gzip"})
            headers.update(validators)
            if (target.scheme, target.netloc) == (first.scheme, first.netloc):
                headers.update(options.get("headers", {}))
            if target.host in cookies:
                headers["Cookie"] = cookies[target.host]
            reply = await self._send(httpx.Request(method, target, headers=headers, **content), options, gap)
            if isinstance(reply, Failed):
                return reply
            if not (location := redirect_of(reply.status, reply.headers, reply.body, reply.url)):
                return reply
            if cookie := reply.headers.get("set-cookie"):
                cookies[target.host] = cookie
            target = target.join(location)
            # A service's exemption is its own. Only the rules themselves may be read wherever they lie.
            if target.host != first.host and first.path != "/robots.txt":
                options = {**options, "exempt_from_robots": False}
            if reply.status not in {307, 308} or target.host != first.host:
                method, content = "GET", {}
        return Failed("unreadable", "the address redirects in a circle")

    async def _send(self, request: httpx.Request, options: Options, gap: float) -> Response | Failed:
        max_bytes = options.get("max_bytes", int(self._settings.page_megabytes * 1e6))
        if self.archive:
            return _judged(self.archive.answer(str(request.url), max_bytes), request, options)
        host = host_of(str(request.url))
        waits = list(self._settings.request_retry_seconds if options.get("retry", True) else ())
        seconds = options.get("seconds", self._settings.request_seconds)
        while True:
            weight = 1
            try:
                async with self.hosts.slot(host, gap):
                    reply = await self.transport.send(request, max_bytes, seconds)
            except HostUnavailable as unavailable:
                return unavailable.failure
            except TimeoutError:
                reply, weight = Failed("network", f"{request.url.host} did not answer in time"), TIMEOUT_WEIGHT
            if isinstance(reply, Response) and reply.status < 500:
                self.traffic.answers += 1
            result = _judged(reply, request, options)
            if isinstance(result, Response) or not result.is_transient:
                self.hosts.note(host, None)
                return result
            self.traffic.failure = replace(result, reason=self._redact(result.reason))
            self.hosts.note(host, result, weight)
            if result.retry_after:
                self.hosts.hold_off(host, result.retry_after)
            if len(waits) < weight or (result.retry_after or 0) > self._settings.host_wait_seconds:
                return result
            if result.kind == "rate_limited" and not result.retry_after:
                self.hosts.hold_off(host, waits[0])
            await asyncio.sleep(waits[0])
            del waits[:weight]


@asynccontextmanager
async def open_web(
    home: Home, subjects: Iterable[Subject], replay: Path | None = None, *, resolver: Resolver = resolve
) -> AsyncIterator[Web]:
    """A client that may reach the public web and the subjects' own addresses; with `replay`, that archive alone."""
    listed = [url for subject in subjects for url in (subject.website, *subject.newsrooms, *subject.pages)]
    guard = Guard(listed, home.settings.collect.allowed_hosts, resolver)
    web = Web(home, guard, load_archive(replay) if replay else None)
    async with AsyncExitStack() as closing:
        closing.push_async_callback(web.ledger.close)
        await web.ledger.write(workers.beat, web.worker)
        closing.push_async_callback(web.ledger.write, workers.retire, web.worker.id)
        closing.push_async_callback(web.hosts.give_back)
        closing.push_async_callback(web.transport.close)
        closing.push_async_callback(web.stop)
        web.spawn(web.hosts.keep_leases())
        yield web


def _validators(stored: Response) -> dict[str, str]:
    asked = {"If-None-Match": stored.headers.get("etag"), "If-Modified-Since": stored.headers.get("last-modified")}
    return {name: value for name, value in asked.items() if value and value.isascii()}


def _judged(reply: Response | Failed, request: httpx.Request, options: Options) -> Response | Failed:
    if isinstance(reply, Failed) or reply.status < 400 or reply.status in options.get("accept", ()):
        return reply
    return failure_of(request.url.host, reply.status, reply.headers, reply.fetched_at)
