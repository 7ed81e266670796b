"""One spelling for each address."""

import re
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from dof_core.model.text import encodable

if TYPE_CHECKING:
    from tldextract import TLDExtract

_TRACKING = re.compile(
    r"utm_\w+|mc_[ce]id|_hs\w+|hsctatracking|(?:fb|g|d|ms|y|tw)clid|igshid|mkt_tok|_ga|_gl|cmpid|ocid|ncid"
    r"|guccounter|guce_\w+|ref_src|trk|sc_cid|jsessionid|phpsessid",
    re.IGNORECASE,
)
_INDEX_PAGE = re.compile(r"/index\.(?:html?|php|aspx?)$", re.IGNORECASE)


def is_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


@lru_cache(maxsize=65_536)
def canonical_url(url: str) -> str:
    """The key under which a page is stored. It identifies a page; fetch the address as found."""
    url = encodable(url.strip())
    if not is_web_url(url):
        return url
    parts = urlsplit(url)
    port = f":{parts.port}" if parts.port not in {None, 80, 443} else ""
    path = quote(unquote(parts.path), safe="/:@!$&'()*+,;=~")
    path = _INDEX_PAGE.sub("", path).rstrip("/")
    pairs = sorted(p for p in parse_qsl(parts.query, keep_blank_values=True) if not _TRACKING.fullmatch(p[0]))
    query = f"?{urlencode(pairs)}" if pairs else ""
    return f"https://{host_of(url)}{port}{path}{query}"


def host_of(url: str) -> str:
    """The lower-case host without `www.`, or nothing where the text is no address."""
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname or ""
    except ValueError:
        return ""
    host = host.rstrip(".").removeprefix("www.")
    return f"[{host}]" if ":" in host else host


def is_loopback(url: str) -> bool:
    try:
        return (host := urlsplit(url).hostname or "") == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def is_safe_for_keys(url: str) -> bool:
    """Whether nobody on the way can read what is sent there."""
    return url.lower().startswith("https://") or is_loopback(url)


def site_of(url: str) -> str:
    """The registered domain: `investors.acme.co.uk` gives `acme.co.uk`."""
    return _registered_domain(host_of(url))


@lru_cache(maxsize=65_536)
def _registered_domain(host: str) -> str:
    parts = _suffix_list()(host)
    return parts.top_domain_under_public_suffix or (host if parts.ipv4 else ".".join(host.split(".")[-2:]))


@cache
def _suffix_list() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
