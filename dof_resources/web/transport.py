"""One exchange with a server, capped in size and time. aiohttp carries it, as httpcore takes more CPU."""

import asyncio
import os
import socket
import ssl
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

import aiohttp
import certifi
import httpx
from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL
from zlib_ng import zlib_ng

from dof_core.collect.statuses import STUB_BYTES
from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.errors import BadInput
from dof_core.model.hits import Failed, too_large
from dof_core.model.response import Response
from dof_core.model.urls import is_web_url
from dof_resources.web.guard import Guard, resolve

IDLE_SECONDS = 5
HEADER_BYTES = 100_000
UNTRUSTED = "the certificate of"

Found = TypeVar("Found")


class NoAnswer(TimeoutError):
    """The server took the connection, and sent nothing."""


class _Pinned(AbstractResolver):
    """Gives only the addresses that the guard has seen, so that a second look-up cannot answer otherwise."""

    def __init__(self) -> None:
        self.addresses: dict[tuple[str, int | None], list[str]] = {}

    async def resolve(self, host: str, port: int = 0, family: int = 0) -> list[ResolveResult]:
        if not (addresses := self.addresses.get((host.rstrip("."), port))):
            raise OSError(f"the name {host} could not be resolved")
        families = {address: socket.AF_INET6 if ":" in address else socket.AF_INET for address in addresses}
        return [
            ResolveResult(hostname=host, host=address, port=port, family=family, proto=0, flags=socket.AI_NUMERICHOST)
            for address, family in families.items()
        ]

    async def close(self) -> None:
        pass


class Transport:
    def __init__(self, guard: Guard, settings: CollectSettings) -> None:
        self._guard = guard
        self._settings = settings
        self._pinned = _Pinned()
        self._proxies: dict[URL, URL | None] = {}
        """Of each origin that the guard has let through."""
        self._lookups = ThreadPoolExecutor(32, "resolver")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                resolver=self._pinned, use_dns_cache=False, limit=0, keepalive_timeout=IDLE_SECONDS
            ),
            timeout=aiohttp.ClientTimeout(connect=settings.connect_seconds),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            max_line_size=HEADER_BYTES,
            max_field_size=HEADER_BYTES,
            read_bufsize=1 << 18,
        )

    async def send(
        self, request: httpx.Request, max_bytes: int, seconds: float, cookies: httpx.Cookies
    ) -> Response | Failed:
        """Raises TimeoutError, which costs a host more than other failures do."""
        address = str(request.url)
        url = URL(address, encoded=True)
        origin, deadline = url.origin(), asyncio.get_running_loop().time() + seconds
        try:
            if origin not in self._proxies and (refusal := await self._open(origin, deadline)):
                return refusal
            reply = await self._ask(request, url.with_user(None) if url.raw_user else url, origin, deadline)
            async with reply, asyncio.timeout_at(deadline):
                body = await _read_body(reply, max_bytes)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            self._proxies.pop(origin, None)  # It may have moved to another address.
            if isinstance(error, TimeoutError):
                raise
            return _failure(request.url.host, error)
        except zlib_ng.error:  # type: ignore[misc]
            return Failed("unreadable", "the reply's compression is damaged")
        if isinstance(body, Failed):
            return body
        headers = dict(every := httpx.Headers(reply.raw_headers))
        # Cookies last for one chain of redirects, so a page's own are not worth parsing.
        if headers.pop("set-cookie", None) and (300 <= reply.status < 400 or len(body) <= STUB_BYTES):
            cookies.extract_cookies(httpx.Response(reply.status, headers=every, request=request))
        return Response(url=address, status=reply.status, headers=headers, body=body, fetched_at=datetime.now(UTC))

    async def close(self) -> None:
        self._lookups.shutdown(wait=False, cancel_futures=True)
        await self._session.close()

    async def can_resolve(self, url: str) -> bool:
        """False for a host that does not exist or may not be reached. Behind a proxy, only a request can tell."""
        try:
            return not isinstance(await self._look_up(self._guard.addresses, url), Failed)
        except TimeoutError:
            return True

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return tls_context()

    async def _look_up(self, look_up: Callable[[str], Found], name: str) -> Found:
        async with asyncio.timeout(self._settings.connect_seconds):
            return await asyncio.get_running_loop().run_in_executor(self._lookups, look_up, name)

    async def _open(self, origin: URL, deadline: float) -> Failed | None:
        async with asyncio.timeout_at(deadline):
            if isinstance(addresses := await self._look_up(self._guard.addresses, str(origin)), Failed):
                return addresses
            proxy = _proxy_url(self._guard.proxy_for(str(origin)))
            hop = proxy or origin
            key = str(hop.raw_host).rstrip("."), hop.port
            if not (proxy and proxy in self._proxies.values()):
                self._pinned.addresses[key] = addresses or await self._look_up(resolve, key[0])
        self._proxies[origin] = proxy
        return None

    async def _ask(self, request: httpx.Request, url: URL, origin: URL, deadline: float) -> aiohttp.ClientResponse:
        proxy = self._proxies[origin]
        # Loading the certificates takes a while, and plain HTTP needs none.
        is_secure = "https" in {url.scheme, proxy and proxy.scheme}
        try:
            async with asyncio.timeout_at(deadline):
                return await self._session.request(
                    request.method,
                    url,
                    headers=[(name.decode(), value.decode()) for name, value in request.headers.raw],
                    data=request.content or None,
                    allow_redirects=False,
                    proxy=proxy,
                    ssl=self._tls if is_secure else True,
                )
        except aiohttp.ConnectionTimeoutError:
            raise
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
    context.set_alpn_protocols(["http/1.1"])
    for bundle in filter(None, (certifi.where(), os.environ.get("SSL_CERT_FILE"))):
        try:
            context.load_verify_locations(bundle)
        except OSError:
            raise BadInput(f"{bundle} holds no certificate in PEM form. Check SSL_CERT_FILE.") from None
    return context


def _proxy_url(proxy: str | None) -> URL | None:
    if proxy and not is_web_url(proxy):
        raise BadInput("The proxy variables name no HTTP proxy. Check HTTP_PROXY and HTTPS_PROXY.")
    return URL(proxy) if proxy else None


async def _read_body(reply: aiohttp.ClientResponse, max_bytes: int) -> bytes | Failed:
    """Inflated only up to the limit, since a small chunk can hold a gigabyte."""
    if (reply.content_length or 0) > max_bytes:
        return too_large(max_bytes)
    is_packed = reply.headers.get("content-encoding", "").lower() in {"gzip", "x-gzip", "deflate"}
    inflater = zlib_ng.decompressobj(zlib_ng.MAX_WBITS | 32) if is_packed else None
    parts, size, received = [], 0, 0
    while chunk := await reply.content.readany():
        parts.append(inflater.decompress(chunk, max_bytes - size + 1) if inflater else chunk)
        size, received = size + len(parts[-1]), received + len(chunk)
        if max(size, received) > max_bytes:
            return too_large(max_bytes)
    if inflater and received and not inflater.eof:
        return Failed("network", "the reply was cut short")
    return b"".join(parts)


def _failure(host: str, error: Exception) -> Failed:
    """An error's own text can quote the request's address and headers, and with them a key."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = error.certificate_error
        return Failed("refused", f"{UNTRUSTED} {host} is not valid ({getattr(cause, 'verify_message', cause)})")
    if isinstance(error, aiohttp.ClientHttpProxyError):
        detail = f"the proxy answered {error.status}"
    elif isinstance(error, aiohttp.ClientConnectorError):
        detail = error.os_error.strerror or str(error.os_error)
    elif isinstance(error, aiohttp.ServerDisconnectedError | aiohttp.ClientPayloadError | OSError):
        detail = "the connection was closed before the reply's end"
    else:
        detail = "the request or its reply was not valid HTTP"
    return Failed("network", f"{host} could not be reached: {detail or type(error).__name__}")
