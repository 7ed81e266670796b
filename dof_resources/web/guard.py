"""Keeps links and redirects found on the web away from private addresses and other schemes."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from dof_core.model.hits import Failed
from dof_core.model.urls import host_of, is_web_url

Resolver = Callable[[str], list[str]]
Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_LOCAL_NAMES = (".localhost", ".local", ".internal", ".localdomain", ".home.arpa")
_CARRIES_IPV4 = [ipaddress.ip_network(block) for block in ("::ffff:0:0/96", "64:ff9b::/96", "::/96")]


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Guard:
    def __init__(self, listed: Iterable[str] = (), hosts: Iterable[str] = (), resolver: Resolver = resolve) -> None:
        """A `listed` address opens its own host and port; one of `hosts` is open on any port."""
        self._listed = {_endpoint(url) for url in listed if is_web_url(url)}
        self._hosts = {host_of(host) for host in hosts}
        self._resolver = resolver
        self._proxies = getproxies()
        self._is_bypassed = cache(proxy_bypass)

    def allow(self, url: str) -> None:
        """Open an address that the user gave."""
        if is_web_url(url):
            self._listed.add(_endpoint(url))

    def proxy_for(self, url: str) -> str | None:
        parts = urlsplit(url)
        proxy = self._proxies.get(parts.scheme) or self._proxies.get("all")
        if not proxy or self._is_bypassed(parts.netloc.rpartition("@")[2]):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def addresses(self, url: str) -> list[str] | Failed:
        """Where to connect, so that a second look-up cannot answer otherwise; nowhere if a proxy does that."""
        if not is_web_url(url):
            return Failed("refused", "the link is not an http or https address")
        host = (urlsplit(url).hostname or "").rstrip(".")
        is_open = _endpoint(url) in self._listed or host_of(url) in self._hosts
        private = Failed("refused", f"{host} is a private address; to fetch it, list it in collect.allowed_hosts")
        literal = _literal(host)
        if not is_open and (not _is_public(literal) if literal else "." not in host or host.endswith(_LOCAL_NAMES)):
            return private
        if self.proxy_for(url):
            return []
        try:
            found = [str(literal)] if literal else self._resolver(host)
        except (OSError, UnicodeError):
            found = []
        if not found:
            return Failed("network", f"the name {host} could not be resolved")
        if not is_open and not all(_is_public(ipaddress.ip_address(address)) for address in found):
            return private
        return sorted(dict.fromkeys(found), key=lambda address: ":" in address)


def _endpoint(url: str) -> tuple[str, int | None]:
    port = urlsplit(url).port
    return host_of(url), None if port in {80, 443} else port


def _literal(host: str) -> Address | None:
    """The address that the host spells, in any of the forms that the system reads, such as 0x7f.1."""
    try:
        return ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in block for block in _CARRIES_IPV4):
            return _is_public(ipaddress.IPv4Address(int(address) & 0xFFFFFFFF))
        if address.sixtofour or address.is_site_local:
            return bool(address.sixtofour and _is_public(address.sixtofour))
    return address.is_global and not address.is_multicast
