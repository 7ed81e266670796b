"""Loopback servers that last as long as a block."""

import threading
from contextlib import contextmanager


@contextmanager
def in_background(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
