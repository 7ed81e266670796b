"""Certificates for the fictional sites, from an authority that lasts as long as their server."""

import ssl
from collections.abc import Iterable


class Certificates:
    def __init__(self, hosts: Iterable[str]) -> None:
        """Those of these hosts are made at once, so that no request waits for one."""
        import trustme

        self._authority = trustme.CA()
        self._contexts: dict[str, ssl.SSLContext] = {}
        for host in hosts:
            self.context_for(host)

    @property
    def authority(self) -> bytes:
        return self._authority.cert_pem.bytes()

    def context_for(self, host: str) -> ssl.SSLContext:
        if host not in self._contexts:
            self._contexts[host] = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._authority.issue_cert(host).configure_cert(self._contexts[host])
        return self._contexts[host]
