"""One spelling for each address."""

import re
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from w3lib.url import canonicalize_url

from dof_core.model.text import encodable

if TYPE_CHECKING:
    from tldextract import TLDExtract

LOOPBACK = "127.0.0.1"

_TRACKING = re.compile(
    r"utm_\w+|mc_[ce]id|_hs\w+|hsctatracking|(?:fb|g|d|ms|y|tw)clid|igshid|mkt_tok|_ga|_gl|cmpid|ocid|ncid"
    r"|guccounter|guce_\w+|ref_src|trk|sc_cid",
    re.IGNORECASE,
)
# A short `sid` or `session` may name a story or a conference's talk.
_SESSION = re.compile(
    r"(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=.*|(?:sid|sess(?:ion)?_?(?:id)?)=[\w-]{24,}",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(
    r";(?:jsessionid|phpsessid|sessionid|sid)=[^/?#]*|/\((?:[ASFX]\([\w-]+\))+\)", re.IGNORECASE
)
_HOME_PATH = re.compile(
    r"(?:/(?:[a-z]{2}(?:[-_][a-z]{2,4})?|global|intl?|english|corporate)){0,2}"
    r"(?:/(?:home|homepage|start|welcome|default|index|main))?(?:\.\w{3,4})?/?",
    re.IGNORECASE,
)
_LOCALE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2})?")
_INDEX_PAGE = re.compile(r"/index\.(?:html?|php|aspx?)$", re.IGNORECASE)
# Most addresses have nothing to escape, sort or drop, which takes fifty times as long as seeing that.
_PLAIN = re.compile(r"https?://(?:www\.)?+((?:[a-z0-9-]+\.)+[a-z]+)((?:/[\w-][\w.-]*)*/?)", re.ASCII)


def is_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


@lru_cache(maxsize=65_536)
def canonical_url(url: str) -> str:
    """The key under which a page is stored. It identifies a page; fetch the address as found."""
    if plain := _PLAIN.fullmatch(url):
        return f"https://{plain[1]}{_INDEX_PAGE.sub('', plain[2]).rstrip('/')}"
    url = encodable(url.strip())
    if not is_web_url(url):
        return url
    try:
        parts = urlsplit(canonicalize_url(_SESSION_IN_PATH.sub("", url)))
        port = f":{parts.port}" if parts.port not in {None, 80, 443} else ""
    except ValueError:
        return url
    path = _INDEX_PAGE.sub("", parts.path).rstrip("/")
    pairs = [
        p for p in parts.query.split("&") if not (_TRACKING.fullmatch(p.partition("=")[0]) or _SESSION.fullmatch(p))
    ]
    query = f"?{'&'.join(pairs)}" if any(pairs) else ""
    return f"https://{host_of(url)}{port}{path}{query}{route_of(url)}"


def route_of(url: str) -> str:
    """A fragment such as `#/news/1`, by which a site's scripts choose the page. Any other only points into one."""
    fragment = url.partition("#")[2].rstrip("/")
    return f"#{fragment}" if fragment.startswith(("/", "!")) and fragment != "!" else ""


def is_locale(folder: str) -> bool:
    """Such as `de` or `en-us`."""
    return bool(_LOCALE.fullmatch(folder))


def is_home_page(url: str) -> bool:
    """A site's front page, in any language."""
    parts = urlsplit(canonical_url(url))
    asks_nothing = re.fullmatch(r"(?:(?:lang|language|locale|hl)=[\w-]*)?", parts.query)
    return bool(asks_nothing and not parts.fragment and _HOME_PATH.fullmatch(parts.path))


@lru_cache(maxsize=4096)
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
