"""One exchange with a server, capped in size and time."""

import asyncio
import os
import ssl
import sys
import time
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property

import certifi
import httpx

from dof_core.collect.statuses import STUB_BYTES
from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.errors import BadInput
from dof_core.model.hits import Failed, too_large
from dof_core.model.response import Response
from dof_resources.web.guard import Guard

IDLE_SECONDS = 4
IDLE_ORIGINS = 32
UNTRUSTED = "the certificate of"


class NoAnswer(TimeoutError):
    """The server took the connection, and sent nothing."""


class _Origin:
    """httpx's pool does work that is quadratic in its connections, so each origin has a small one of its own."""

    def __init__(self, transport: httpx.AsyncHTTPTransport, addresses: list[str]) -> None:
        self.transport = transport
        self.addresses = addresses
        self.running = 0
        self.used_at = time.monotonic()


class Transport:
    def __init__(self, guard: Guard, settings: CollectSettings) -> None:
        self._guard = guard
        self._settings = settings
        self._origins: dict[str, _Origin] = {}
        self._refusals: Counter[str] = Counter()
        self._lookups = ThreadPoolExecutor(32, "resolver")

    async def send(
        self, request: httpx.Request, max_bytes: int, seconds: float, cookies: httpx.Cookies
    ) -> Response | Failed:
        """Raises TimeoutError, which costs a host more than other failures do."""
        name = f"{request.url.scheme}://{request.url.netloc.decode('ascii')}"
        deadline = asyncio.get_running_loop().time() + seconds
        async with asyncio.timeout_at(deadline):
            origin = self._origins.get(name) or await self._open(name)
        if isinstance(origin, Failed):
            return origin
        origin.running += 1
        try:
            reply = await self._ask(name, origin, request, deadline)
            return await _read_reply(reply, request, max_bytes, deadline, cookies)
        except httpx.TimeoutException:
            self._refusals[name] += 1
            raise TimeoutError from None
        except TimeoutError:
            raise
        except (httpx.TransportError, OSError) as error:
            self._refusals[name] += isinstance(error, httpx.ConnectError)
            return _failure(request.url.host, error)
        except zlib.error:
            return Failed("unreadable", "the reply's compression is damaged")
        finally:
            origin.running -= 1
            origin.used_at = time.monotonic()

    async def close(self) -> None:
        self._lookups.shutdown(wait=False, cancel_futures=True)
        while self._origins:
            await self._origins.popitem()[1].transport.aclose()

    async def can_resolve(self, url: str) -> bool:
        """False for a host that does not exist or may not be reached. Behind a proxy, only a request can tell."""
        try:
            return not isinstance(await self._addresses(url), Failed)
        except TimeoutError:
            return True

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return tls_context()

    async def _addresses(self, url: str) -> list[str] | Failed:
        async with asyncio.timeout(self._settings.connect_seconds):
            return await asyncio.get_running_loop().run_in_executor(self._lookups, self._guard.addresses, url)

    async def _open(self, name: str) -> _Origin | Failed:
        await self._close_idle()
        if isinstance(addresses := await self._addresses(name), Failed):
            return addresses
        # Loading the certificates takes a while, and plain HTTP needs none.
        tls = self._tls if name.startswith("https:") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            transport = httpx.AsyncHTTPTransport(verify=tls, proxy=self._guard.proxy_for(name))
        except (ValueError, ImportError, httpx.InvalidURL):
            raise BadInput("The proxy variables name no HTTP proxy. Check HTTP_PROXY and HTTPS_PROXY.") from None
        return self._origins.setdefault(name, _Origin(transport, addresses))

    async def _close_idle(self) -> None:
        idle = sorted((origin.used_at, name) for name, origin in self._origins.items() if not origin.running)
        stale = time.monotonic() - IDLE_SECONDS
        closing = [name for place, (used, name) in enumerate(idle) if used < stale or place < len(idle) - IDLE_ORIGINS]
        for origin in [self._origins.pop(name) for name in closing]:
            await origin.transport.aclose()

    async def _ask(self, name: str, origin: _Origin, request: httpx.Request, deadline: float) -> httpx.Response:
        url = request.url
        request.extensions["timeout"] = {"connect": self._settings.connect_seconds}
        if origin.addresses:
            pinned = url.copy_with(host=origin.addresses[self._refusals[name] % len(origin.addresses)])
            extensions = {**request.extensions, "sni_hostname": url.raw_host.decode("ascii")}
            request = httpx.Request(
                request.method, pinned, headers=request.headers, stream=request.stream, extensions=extensions
            )
        try:
            async with asyncio.timeout_at(deadline):
                return await origin.transport.handle_async_request(request)
        except TimeoutError:
            raise NoAnswer from None


def tls_context() -> ssl.SSLContext:
    """Trusts the system's certificates, where a firm puts its own, as well as certifi's and those of SSL_CERT_FILE."""
    if sys.platform == "linux":
        # Not `create_default_context`: from Python 3.13 on, it refuses the older roots that firms' proxies use.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_default_certs()
    else:
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    for bundle in filter(None, (certifi.where(), os.environ.get("SSL_CERT_FILE"))):
        try:
            context.load_verify_locations(bundle)
        except OSError:
            raise BadInput(f"{bundle} holds no certificate in PEM form. Check SSL_CERT_FILE.") from None
    return context


async def _read_reply(
    reply: httpx.Response, request: httpx.Request, max_bytes: int, deadline: float, cookies: httpx.Cookies
) -> Response | Failed:
    try:
        async with asyncio.timeout_at(deadline):
            body = await _read_body(reply, max_bytes)
    finally:
        await reply.aclose()
    if isinstance(body, Failed):
        return body
    headers = dict(reply.headers)
    # Cookies last for one chain of redirects, so a page's own are not worth parsing.
    if headers.pop("set-cookie", None) and (reply.is_redirect or len(body) <= STUB_BYTES):
        reply.request = request
        cookies.extract_cookies(reply)
    now = datetime.now(UTC)
    return Response(url=str(request.url), status=reply.status_code, headers=headers, body=body, fetched_at=now)


async def _read_body(reply: httpx.Response, max_bytes: int) -> bytes | Failed:
    """httpx would inflate each chunk whole, and a small chunk can hold a gigabyte."""
    length = reply.headers.get("content-length", "")
    if length.isdecimal() and int(length) > max_bytes:
        return too_large(max_bytes)
    encoding = reply.headers.get("content-encoding", "").lower()
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if encoding in {"gzip", "x-gzip", "deflate"} else None
    parts, size, received = [], 0, 0
    async for chunk in reply.aiter_raw():
        parts.append(inflater.decompress(chunk, max_bytes - size + 1) if inflater else chunk)
        size, received = size + len(parts[-1]), received + len(chunk)
        if max(size, received) > max_bytes:
            return too_large(max_bytes)
    if inflater and received and not inflater.eof:
        return Failed("network", "the reply was cut short")
    return b"".join(parts)


def _failure(host: str, error: BaseException) -> Failed:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return Failed("refused", f"{UNTRUSTED} {host} is not valid ({getattr(cause, 'verify_message', cause)})")
    # The text of a protocol error can quote the request's headers, and with them a key.
    detail = "" if isinstance(error, httpx.LocalProtocolError) else str(error)
    return Failed("network", f"{host} could not be reached: {detail or type(error).__name__}")
