"""The proxy through which Chrome makes every request, so that the address guard holds for it too."""

import re
import socket
import threading
from base64 import b64encode
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import unquote, urlsplit

from dof_core.model.hits import Failed
from dof_core.model.urls import host_of
from dof_resources.web.guard import Guard

MAX_LINE = 65_536
MAX_HEADERS = 200
_REFUSED = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
# No flag stops all of Chrome's calls to Google. The hosts from which pages load libraries and data stay open.
_CHROMES_OWN = re.compile(
    r"(?:^|\.)(?:google\.com|gvt[12]\.com|clients\d?\.googleusercontent\.com|(?:ssl|connectivitycheck)\.gstatic\.com)$"
    r"|^(?!(?:ajax|maps|storage|firestore|firebasestorage|sheets)\.)[\w-]+\.googleapis\.com$"
)
_BOT_CHECKS = re.compile(r"(?:^|\.)(?:awswaf\.com|challenges\.cloudflare\.com)$")


class Gate(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, seconds: float, max_bytes: int) -> None:
        super().__init__(("127.0.0.1", 0), _Passage)
        self.guard: Guard | None = None
        """Nothing passes without one, so an idle Chrome cannot call home."""
        self.page = ""
        """The address being loaded."""
        self.seconds = seconds
        self.max_bytes = max_bytes
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def is_unwanted(self, url: str) -> bool:
        """Chrome's own calls home, and the scripts that would answer a bot check."""
        host = host_of(url)
        return host != host_of(self.page) and bool(_CHROMES_OWN.search(host) or _BOT_CHECKS.search(host))

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Passage(StreamRequestHandler):
    server: Gate

    def handle(self) -> None:
        self.connection.settimeout(self.server.seconds)
        with suppress(OSError, ValueError):
            method, target, _ = self.rfile.readline(MAX_LINE).decode("latin-1").split()
            headers: list[bytes] = []
            while (line := self.rfile.readline(MAX_LINE)).strip() and len(headers) < MAX_HEADERS:
                if not line.lower().startswith((b"connection:", b"proxy-")):
                    headers.append(line)
            self._pass(method, target, headers)

    def _pass(self, method: str, target: str, headers: list[bytes]) -> None:
        is_tunnel, guard = method == "CONNECT", self.server.guard
        url = f"https://{target}/" if is_tunnel else target
        addresses = guard.addresses(url) if guard and not self.server.is_unwanted(url) else None
        if guard is None or addresses is None or isinstance(addresses, Failed):
            self.wfile.write(_REFUSED)
            return
        proxy = guard.proxy_for(url)
        hop = urlsplit(proxy or url)
        with self._connect(
            addresses or [hop.hostname or ""], hop.port or (443 if hop.scheme == "https" else 80)
        ) as far:
            if proxy and hop.username:
                login = b64encode(unquote(f"{hop.username}:{hop.password or ''}").encode())
                headers.append(b"Proxy-Authorization: Basic " + login + b"\r\n")
            if is_tunnel and not proxy:
                self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            else:
                path = target if proxy else f"{hop.path or '/'}{'?' * bool(hop.query)}{hop.query}"
                closing = b"" if is_tunnel else b"Connection: close\r\n"
                far.sendall(f"{method} {path} HTTP/1.1\r\n".encode("latin-1") + b"".join(headers) + closing + b"\r\n")
            self._relay(far, None if is_tunnel else _body_length(headers))

    def _connect(self, addresses: list[str], port: int) -> socket.socket:
        for address in addresses[:-1]:
            with suppress(OSError):
                return socket.create_connection((address, port), self.server.seconds)
        return socket.create_connection((addresses[-1], port), self.server.seconds)

    def _relay(self, far: socket.socket, body_length: int | None) -> None:
        """Outside a tunnel, one request alone passes: a second on the same connection has not been checked."""

        def send() -> None:
            with suppress(OSError, ValueError):
                if body_length is not None:
                    far.sendall(self.rfile.read(min(body_length, self.server.max_bytes)))
                    self.rfile.read(1)
                while body_length is None and (chunk := self.rfile.read1(MAX_LINE)):
                    far.sendall(chunk)
                far.shutdown(socket.SHUT_RDWR)

        threading.Thread(target=send, daemon=True).start()
        left = self.server.max_bytes
        try:
            while left > 0 and (chunk := far.recv(MAX_LINE)):
                self.wfile.write(chunk)
                left -= len(chunk)
        finally:
            self.connection.shutdown(socket.SHUT_RDWR)


def _body_length(headers: list[bytes]) -> int:
    return next((int(line.partition(b":")[2]) for line in headers if line.lower().startswith(b"content-length:")), 0)
