"""The floor: each address fetched, inflated and parsed once, over one connection, with no delay at the server.

python -m benchmarks.speed.floor ADDRESSES.txt
"""

import gzip
import os
import sys
from http.client import HTTPConnection
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

if __name__ == "__main__":
    proxy = HTTPConnection(os.environ["HTTP_PROXY"].removeprefix("http://"), timeout=30)
    for url in Path(sys.argv[1]).read_text(encoding="utf-8").split():
        proxy.request("GET", url, headers={"Accept-Encoding": "gzip"})
        reply = proxy.getresponse()
        body = reply.read()
        if reply.headers["Content-Encoding"] == "gzip":
            LexborHTMLParser(gzip.decompress(body))
