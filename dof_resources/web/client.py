"""The polite web client. A failure is a value."""

import asyncio
from collections.abc import AsyncIterator, Collection, Coroutine, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from importlib.metadata import version
from typing import Any, TypedDict, Unpack
from urllib.parse import urlsplit

import httpx
from protego import Protego

from dof_core.collect.statuses import bot_check_of, failure_of, is_bot_check, redirect_of
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.sources import HostRule
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.retry import RetryPolicy
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of, is_loopback, is_safe_for_keys, is_web_url, site_of
from dof_resources.ledger.collection import workers
from dof_resources.ledger.collection.packing import BASE_BYTES, Packed, Packer
from dof_resources.ledger.collection.responses import read_bases, read_response, save_responses
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.keys import Keys
from dof_resources.web.archive import Archive
from dof_resources.web.failing import FailingHosts
from dof_resources.web.guard import Guard, Resolver, resolve
from dof_resources.web.hosts import Hosts, HostUnavailable
from dof_resources.web.ledger_calls import AsyncLedger
from dof_resources.web.once import Once
from dof_resources.web.transport import UNTRUSTED, NoAnswer, Transport

AGENT = "DOF"
MAX_REDIRECTS = 10
MAX_URL_LENGTH = 2000
ROBOTS_BYTES = 500_000
COSTLY = 2
"""A time-out or a 429 uses up this many tries."""

_NO_RULE = HostRule()
_given_up: ContextVar[list[Failed]] = ContextVar("given_up")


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


@contextmanager
def watching_failures() -> Iterator[list[Failed]]:
    """The passing failures that outlast their retries, in this task and those that it starts."""
    token = _given_up.set([])
    try:
        yield _given_up.get()
    finally:
        _given_up.reset(token)


def note_given_up(result: Response | Failed) -> None:
    if isinstance(result, Failed) and result.is_transient:
        _given_up.get([]).append(result)


class Web:
    def __init__(self, settings: Settings, ledger: Ledger, keys: Keys, guard: Guard, archive: Archive | None) -> None:
        self.guard = guard
        self.archive = archive
        self.ledger = AsyncLedger(ledger)
        self.worker = workers.Worker()
        self.network_failure: Failed | None = None
        """The latest sign that the network itself may be down."""
        contact = settings.contact.encode("ascii", "ignore").decode()
        self.user_agent = f"{AGENT}/{version('dof')} (company news monitor{f'; {contact}' if contact else ''})"
        self.challenging: set[str] = set()
        """Hosts that sent a bot check. Chrome would answer it, so it stays away from them."""
        self.failing = FailingHosts()
        self._plain_user_agent = f"{AGENT} {contact}".strip()
        self._settings = settings.collect
        self._rules = settings.sources.host_rules()
        self._redact = keys.redact
        self.hosts = Hosts(self.ledger, self.worker, self._settings)
        self.transport = Transport(guard, self._settings)
        self._packer = Packer()
        self._needs_www: set[str] = set()
        self._background: list[asyncio.Task[None]] = []
        self._robots: Once[Protego | Failed] = Once(keep=lambda rules: not isinstance(rules, Failed))

    async def get(self, url: str, *, conditional: bool = False, **options: Unpack[Options]) -> Response | Failed:
        """A `conditional` reply is stored, and given again while the server says that it holds."""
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
            return replace(stored, fetched_at=reply.fetched_at)
        if reply.status == 200:
            await self.ledger.write_batched(save_responses, ("listing", key, reply, await self.pack(reply)))
        return reply

    async def post(
        self, url: str, *, json: Any = None, data: Mapping[str, str] | None = None, **options: Unpack[Options]
    ) -> Response | Failed:
        return await self._request("POST", url, options, {"json": json, "data": data})

    async def robots(self, url: str, **options: Unpack[Options]) -> Protego | Failed:
        """The rules of the address's origin, read within the caller's limits. They fail only where the host is down."""
        parts = urlsplit(url)
        address = f"{parts.scheme}://{parts.netloc}/robots.txt"

        async def read() -> Protego | Failed:
            seconds = min(options.get("seconds", self._settings.request_seconds), self._settings.request_seconds / 2)
            limits: Options = {"exempt_from_robots": True, "seconds": seconds, "retry": options.get("retry", True)}
            reply = await self._request("GET", address, limits, {})
            if isinstance(reply, Failed):
                if reply.is_transient and limits["retry"]:
                    self.hosts.leave_alone(url, reply)
                is_down = reply.is_transient or self.failing.is_refusing(parts.hostname or "")
                return reply if is_down else Protego.parse("")
            return Protego.parse(reply.body[:ROBOTS_BYTES].decode("utf-8-sig", "replace"))

        return await self._robots.get(address, read)

    async def permit(self, url: str, **options: Unpack[Options]) -> float | Failed:
        """The seconds to leave after a request for the address, or why none may be made."""
        if not is_web_url(url):
            return Failed("refused", "the link is not an http or https address")
        gap = max(options.get("gap", self._settings.host_gap_seconds), self._rules.get(host_of(url), _NO_RULE).gap)
        if options.get("exempt_from_robots"):
            return gap
        if isinstance(rules := await self.robots(url, **options), Failed):
            return rules
        if not rules.can_fetch(url, AGENT):
            return Failed("blocked", f"robots.txt of {host_of(url)} disallows it")
        return max(gap, min(rules.crawl_delay(AGENT) or 0, self._settings.host_wait_seconds))

    async def pack(self, reply: Response) -> Packed:
        """The body as the ledger keeps it. Only HTML has much in common with its site's other pages."""
        host = host_of(reply.url) if "html" in reply.content_type and len(reply.body) >= BASE_BYTES.start else ""
        if (
            host
            and not self._packer.knows(host)
            and (base := (await self.ledger.read_batched(read_bases, host)).get(host))
        ):
            self._packer.adopt(base)
        return self._packer.pack(host, reply.body)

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
            target = httpx.URL(url)
            if target.host in self._needs_www:
                target = _with_www(target)
            result = await self._follow(method, target, options, content, validators or {})
            if isinstance(result, Failed) and target.raw_path == b"/" and target.host == site_of(url):
                result = await self._try_www(target, options, result)
        except (httpx.InvalidURL, UnicodeError):
            result = Failed("refused", "the link is not a valid address")
        if options.get("retry", True):
            note_given_up(result)
        if isinstance(result, Failed):
            return replace(result, reason=self._redact(result.reason))
        return replace(result, url=self._redact(result.url))

    async def _try_www(self, home_page: httpx.URL, options: Options, failure: Failed) -> Response | Failed:
        """People write bare domains, and some of those have no server or no certificate."""
        is_refusal = failure.kind in {"blocked", "rate_limited"} and not self.failing.is_refusing(home_page.host)
        if is_refusal or not home_page.host[-1].isalpha():
            return failure
        result = await self._follow("GET", _with_www(home_page), options, {}, {})
        if isinstance(result, Failed) and result.kind != "blocked":
            return failure
        self._needs_www.add(home_page.host)
        return result

    async def _follow(
        self, method: str, target: httpx.URL, options: Options, content: dict[str, Any], validators: dict[str, str]
    ) -> Response | Failed:
        if params := options.get("params"):
            target = target.copy_merge_params(params)
        first, cookies = target, httpx.Cookies()
        for _ in range(MAX_REDIRECTS):
            if isinstance(gap := await self.permit(str(target), **options), Failed):
                return gap
            is_plain = self._rules.get(host_of(str(target)), _NO_RULE).plain_user_agent
            user_agent = self._plain_user_agent if is_plain else self.user_agent
            headers = httpx.Headers({"User-Agent": user_agent, "Accept": "*/*", "Accept-Encoding": "gzip"})
            headers.update(validators)
            if (target.scheme, target.netloc) == (first.scheme, first.netloc):
                headers.update(options.get("headers", {}))
            request = httpx.Request(method, target, headers=headers, cookies=cookies or None, **content)
            if ("headers" in options or "params" in options) and self._exposes_key(request):
                return Failed("refused", f"a key is sent only over HTTPS; write https:// in {target.host}'s address")
            reply = await self._send(request, options, gap, cookies)
            if isinstance(reply, Failed):
                return reply
            if not (location := redirect_of(reply.status, reply.headers, reply.body, reply.url)):
                return reply
            target = target.join(location)
            # A service's exemption is its own. Only the rules themselves may be read wherever they lie.
            if target.host != first.host and first.path != "/robots.txt":
                options = {**options, "exempt_from_robots": False}
            if reply.status not in {307, 308} or target.host != first.host:
                method, content = "GET", {}
        return Failed("unreadable", "the address redirects in a circle")

    def _exposes_key(self, request: httpx.Request) -> bool:
        url = str(request.url)
        sent = " ".join([url, *request.headers.values()])
        return self._redact(sent) != sent and not (
            is_safe_for_keys(url) or is_loopback(self.guard.proxy_for(url) or "")
        )

    async def _send(
        self, request: httpx.Request, options: Options, gap: float, cookies: httpx.Cookies
    ) -> Response | Failed:
        max_bytes = options.get("max_bytes", int(self._settings.page_megabytes * 1e6))
        if self.archive:
            return self._judged(self.archive.answer(str(request.url), max_bytes), request, options)
        url, failures = str(request.url), 0
        policy = self._settings.request_retries if options.get("retry", True) else RetryPolicy()
        seconds = options.get("seconds", self._settings.request_seconds)
        while not self.failing.is_refusing(request.url.host):
            weight = 1
            try:
                async with self.hosts.slot(url, gap):
                    reply = await self.transport.send(request, max_bytes, seconds, cookies)
                    result = self._judged(reply, request, options)
                    # Before the slot is free, so that no waiting request slips in.
                    self.hosts.rest_if_asked(host_of(url), result)
            except HostUnavailable as unavailable:
                return unavailable.failure
            except TimeoutError as error:
                reply = result = Failed("network", f"{request.url.host} did not answer in time")
                weight = COSTLY
                if isinstance(error, NoAnswer):
                    self.failing.silent.add(request.url.host)
            self._note_traffic(request, reply, result, options)
            if isinstance(result, Response) or not result.is_transient:
                self.hosts.note(url, None)
                return result
            if result.kind == "rate_limited" and result.retry_after is None:
                weight = COSTLY
            self.hosts.note(url, result, weight)
            failures += weight
            if result.kind != "rate_limited" and (due := self.failing.seconds_until_due(request.url.host)):
                return replace(result, retry_after=due)
            if not self.failing.is_refusing(request.url.host):
                if (wait := policy.wait(failures, result.retry_after)) is None:
                    if policy.waits and result.kind != "rate_limited":
                        self.failing.given_up.add(request.url.host)
                    return result
                await asyncio.sleep(wait)
        return Failed("blocked", f"{request.url.host} accepts connections and never answers, run after run")

    def _judged(self, reply: Response | Failed, request: httpx.Request, options: Options) -> Response | Failed:
        if isinstance(reply, Failed):
            return reply
        host = host_of(str(request.url))
        if is_bot_check(reply.headers, reply.body):
            self.challenging.add(host)
            return bot_check_of(request.url.host)
        if reply.status < 400 or reply.status in options.get("accept", ()):
            return reply
        failure = failure_of(request.url.host, reply.status, reply.headers, reply.fetched_at)
        block = self._rules.get(host, _NO_RULE).block_seconds
        if block and (reply.status == 429 or b"rate threshold" in reply.body.lower()):
            return Failed("rate_limited", f"{request.url.host} says that it is asked too often", block)
        return failure

    def _note_traffic(
        self, request: httpx.Request, reply: Response | Failed, result: Response | Failed, options: Options
    ) -> None:
        if isinstance(reply, Response):
            if reply.status < 500:
                self.failing.served.add(request.url.host)
            if request.url.path != "/robots.txt":
                self.failing.answered.add(request.url.host)
        if not options.get("retry", True):
            return  # One try at one service, such as a wire's poll, says nothing about the network.
        # Behind a proxy whose certificate is unknown, every site fails so.
        if isinstance(result, Failed) and (result.is_transient or result.reason.startswith(UNTRUSTED)):
            self.network_failure = replace(result, reason=self._redact(result.reason))


@asynccontextmanager
async def open_web(
    settings: Settings,
    keys: Keys,
    ledger: Ledger,
    subjects: Iterable[Subject],
    archive: Archive | None = None,
    *,
    resolver: Resolver = resolve,
) -> AsyncIterator[Web]:
    """A client that may reach the public web and the subjects' own addresses; with an `archive`, that alone."""
    listed = [url for subject in subjects for url in (subject.website, *subject.newsrooms, *subject.pages)]
    guard = Guard([*listed, *settings.sources.addresses()], settings.collect.allowed_hosts, resolver)
    web = Web(settings, ledger, keys, guard, archive)
    async with AsyncExitStack() as closing:
        closing.push_async_callback(web.ledger.close)
        await web.ledger.write(workers.beat, web.worker)
        closing.push_async_callback(web.ledger.write, workers.retire, web.worker.id)
        await web.ledger.read(web.failing.load)
        closing.push_async_callback(web.ledger.write, web.failing.save)
        closing.push_async_callback(web.hosts.give_back)
        closing.push_async_callback(web.transport.close)
        closing.push_async_callback(web.stop)
        web.spawn(web.hosts.keep_leases())
        yield web


def _with_www(url: httpx.URL) -> httpx.URL:
    return url.copy_with(host=f"www.{url.host}")


def _validators(stored: Response) -> dict[str, str]:
    asked = {"If-None-Match": stored.headers.get("etag"), "If-Modified-Since": stored.headers.get("last-modified")}
    return {name: value for name, value in asked.items() if value and value.isascii()}
