"""The floor: each address fetched, inflated and parsed once, over one connection a host, with no delay at the server.

python -m benchmarks.speed.floor ADDRESSES.txt
"""

import gzip
import os
import ssl
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

if __name__ == "__main__":
    proxy, tls = os.environ["HTTP_PROXY"].removeprefix("http://"), ssl.create_default_context()
    addresses = Path(sys.argv[1]).read_text(encoding="utf-8").split()
    for (scheme, host), urls in groupby(addresses, lambda url: urlsplit(url)[:2]):
        is_secure = scheme == "https"
        with closing(HTTPSConnection(proxy, context=tls) if is_secure else HTTPConnection(proxy)) as connection:
            if is_secure:
                connection.set_tunnel(host, 443)
            for url in urls:
                connection.request("GET", url.removeprefix(f"https://{host}"), headers={"Accept-Encoding": "gzip"})
                reply = connection.getresponse()
                body = reply.read()
                if reply.headers["Content-Encoding"] == "gzip":
                    LexborHTMLParser(gzip.decompress(body))
