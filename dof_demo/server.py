"""Start the fictional web, point DOF at it, and steer it while it runs."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from multiprocessing import get_context
from multiprocessing.managers import BaseManager
from pathlib import Path
from tempfile import TemporaryDirectory

from dof_demo.faults import Faults
from dof_demo.proxy import Proxy
from dof_demo.world import World

_DIRECT = "localhost,127.0.0.1,huggingface.co,hf.co"
"""Loopback services, and the first download of the embedding model."""


class FictionalWeb:
    def __init__(self, world: World, proxy: Proxy, authority: Path | None) -> None:
        self.world = world
        self.proxy_url = f"http://127.0.0.1:{proxy.port()}"
        self.set_faults = proxy.set_faults
        self.requests = proxy.requests
        self.clear_requests = proxy.clear_requests
        self._proxy = proxy
        self._authority = authority

    @property
    def environment(self) -> dict[str, str]:
        """HTTPS comes here too: nothing meant for the fiction reaches a real site."""
        proxies = {"http_proxy": self.proxy_url, "https_proxy": self.proxy_url, "no_proxy": _DIRECT}
        variables = proxies | {name.upper(): value for name, value in proxies.items()}
        if self._authority:
            variables["SSL_CERT_FILE"] = str(self._authority)
        return variables | {"DOF_PUBLIC_SOURCES": "off"}

    def move_to(self, day: date) -> None:
        self.world.today = day
        self._proxy.move_to(day)


class _OwnProcess(BaseManager):
    Proxy: type[Proxy]


_OwnProcess.register("Proxy", Proxy)


@contextmanager
def serve(world: World, *, faults: Faults | None = None, process: bool = False) -> Iterator[FictionalWeb]:
    """Serve from a thread, or from a process where the server's work must not count as the client's."""
    with ExitStack() as stack:
        start = stack.enter_context(_OwnProcess(ctx=get_context("spawn"))).Proxy if process else Proxy
        proxy = start(world, faults or Faults())
        stack.callback(proxy.close)
        file = None
        if authority := proxy.authority():
            file = Path(stack.enter_context(TemporaryDirectory()), "authority.pem")
            file.write_bytes(authority)
        yield FictionalWeb(world, proxy, file)
