"""Finding a company's newsrooms among the links of its pages."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

from dof_core.collect.platforms import Q4_PATH
from dof_core.model.text import squeeze
from dof_core.model.urls import canonical_url, host_of, is_locale, site_of
from dof_core.reading.dom.html import Tree, absolute_url, base_url, parse_html
from dof_core.reading.listings.listing import Listing, read_parsed_listing
from dof_core.reading.problems import Problem

Platform = Literal["", "wordpress", "q4"]

GUESSED_LISTINGS = ("/news/", "/newsroom/", "/press/", "/press-releases/", "/blog/")
GUESSED_HOSTS = ("investors", "investor", "ir", "news", "newsroom", "corporate", "about")
MAIN_KINDS = frozenset({"releases", "news", "investors"})
"""Where a company announces things. With a blog alone, the search goes on."""
GUESSED_FEEDS = ("feed/", "rss.xml", "feed.xml", "index.xml", "atom.xml")

# The kinds of newsroom, best first. A label or a path segment has to be little more than these words.
_KINDS = {
    "releases": r"(?:press|news|media|company|regulatory) ?(?:releases?|announcements?|statements?)|announcements"
    r"|presse(?:mitteilungen|meldungen|informationen)|medienmitteilungen|communiqu[eé]s(?: de presse)?"
    r"|(?:notas|comunicados) de (?:prensa|imprensa)|comunicati stampa|persberichten|pressmeddelanden|rns"
    r"|プレスリリース|ニュースリリース|보도자료",
    "news": r"news(?: ?room| ?cent(?:er|re)| hub)?|press(?: ?room| ?cent(?:er|re)| office)?"
    r"|media ?(?:room|cent(?:er|re))"
    r"|presse|actualit[eé]s|not[ií]cias|(?:sala de )?(?:prensa|imprensa)|notizie|nieuws|nyheter|aktuelles|neuigkeiten"
    r"|what'?s new|ニュース|新闻(?:中心)?|뉴스(?:룸)?",
    "investors": r"investors?(?: relations)?|ir|investoren|investisseurs|inversores",
    "blog": r"blogs?",
    "other": r"media|updates|insights|stories|articles|posts|latest",
}
_FILLER = r"(?:(?:our|the|all|view|see|read|more|latest|recent|company|corporate|global|group|financial|visit|in) )*"
_ENDING = (
    r"(?: (?:and |& )?(?:events|insights|media|stories|updates|press|news|views|blog|resources|archives?|releases))*"
)
_NAMES = {kind: re.compile(f"{_FILLER}(?:{words}){_ENDING}") for kind, words in _KINDS.items()}
_FILE_ENDING = re.compile(r"(?:/(?:default|index|overview|home))?(?:\.(?:html?|aspx?|php))?/?$")
_FEED_ADDRESS = re.compile(r"(?:/|\b)(?:feed|rss|atom)(?:\.xml|\.aspx|/)?$|\.(?:rss|atom)$|/index\.xml$", re.IGNORECASE)
_NOT_A_PAGE = re.compile(r"\.(?:pdf|zip|jpe?g|png|mp4|xml|rss)$", re.IGNORECASE)
_SOCIAL = re.compile(r"(?:facebook|twitter|x|linkedin|youtube|instagram|tiktok|github|google|ycombinator|reddit)\.com")
_ABOUT = re.compile(
    r"about(?: \S+){0,3}|(?:our |the )?(?:company|group)|(?:corporate|company)"
    r" (?:info\w*|site|website|home|overview|profile)"
    r"|corporate|who we are|unternehmen|[uü]e?ber uns|[aà] propos|qui[eé]nes somos|chi siamo|over ons|om oss|企業情報"
)
_ESCAPED_SLASH = re.compile(r"\\{1,4}(?:/|u002[fF])")
_QUOTED_ADDRESS = re.compile(r"""["'`]((?:https?:/)?/[\w./%-]{2,200})""")
_ASSET = re.compile(r"\.(?!html?$|aspx?$|php$)\w{2,5}$|/(?:api|dam|static|assets|_next|wp-content|wp-json)/")
_SHALLOW = 3
"""The most folders in an address that only a script or a sitemap vouches for."""
_Q4 = re.compile(rb"q4(?:cdn\.com|inc\.com|web\.com|api|app)")
_Q4_CATEGORY = re.compile(
    rb"category(?:Id)?['\"]?\s*[:=]\s*['\"]?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Newsroom:
    """One place where a company publishes, with the ways into it."""

    listing: str = ""
    feeds: tuple[str, ...] = ()
    platform: Platform = ""
    api: str = ""


@dataclass(frozen=True, slots=True)
class NewsLinks:
    """Where a page leads."""

    listings: tuple[tuple[str, str], ...] = ()
    """Each likely newsroom's kind and address, best first."""
    feeds: tuple[str, ...] = ()
    platform: Platform = ""
    api: str = ""
    about: tuple[str, ...] = ()
    """Its corporate and about pages, best first. A shop's or a bank's newsroom is often linked only from there."""


def find_news_links(body: bytes, url: str, content_type: str) -> NewsLinks:
    return _news_links(parse_html(body, content_type), body, url)


def read_links_and_listing(body: bytes, url: str, content_type: str) -> tuple[NewsLinks, Listing]:
    """From one parse."""
    tree = parse_html(body, content_type)
    return _news_links(tree, body, url), read_parsed_listing(tree, url)


def _news_links(tree: Tree | Problem, body: bytes, url: str) -> NewsLinks:
    if isinstance(tree, Problem):
        return NewsLinks()
    base, ranked, feeds = base_url(tree, url), defaultdict(list), []
    for link in tree.css("link[rel~=alternate][href]"):
        is_feed = re.search(r"rss|atom|feed\+json", link.attrs.get("type") or "")
        if is_feed and "comments" not in f"{link.attrs.get('title')} {link.attrs.get('href')}".lower():
            feeds.append(absolute_url(base, link.attrs.get("href")))
    anchors = {(a.attrs.get("href"), squeeze(a.text()).lower()[:60]): None for a in tree.css("a[href]")}
    about = []
    for place, (href, label) in enumerate(anchors):
        if not (to := absolute_url(base, href)):
            continue
        if _FEED_ADDRESS.search(urlsplit(to).path) and "comments" not in to and site_of(to) == site_of(url):
            feeds.append(to)
        elif canonical_url(to) != canonical_url(url) and (rating := _rate(to, label, url)):
            ranked[rating[0]].append((-rating[1], to.count("/"), place, to))
        elif (holder := _newsroom_around(to, url)) and canonical_url(holder[1]) != canonical_url(url):
            ranked[holder[0]].append((0, holder[1].count("/"), place, holder[1]))
        elif canonical_url(to) != canonical_url(url) and (score := _rate_about(to, label, url)):
            about.append((-score, to.count("/"), place, to))
    if not any(ranked[kind] for kind in MAIN_KINDS):
        for place, (kind, to) in enumerate(newsrooms_among(_addresses_in_scripts(body, base), url)):
            ranked[kind].append((0, 0, place, to))
    # The best of each kind comes before the second best of any.
    ranks = [
        (rank, order, kind, to)
        for order, kind in enumerate(_KINDS)
        for rank, to in enumerate(_distinct([entry[-1] for entry in sorted(ranked[kind])])[:2])
    ]
    listings = tuple((kind, to) for _, _, kind, to in sorted(ranks))
    best_about = _distinct([entry[-1] for entry in sorted(about)])[:2]
    return NewsLinks(listings, _distinct(feeds), *_platform(tree, body, url), best_about)


def newsrooms_among(addresses: Iterable[str], page: str) -> list[tuple[str, str]]:
    """The kind and address of the newsrooms that a site's unlabelled addresses are, or lie in. Shortest first."""
    found: dict[str, str] = {}
    for address in addresses:
        path = urlsplit(address).path.lower()
        if site_of(address) != site_of(page) or _ASSET.search(path) or path.rstrip("/").endswith("/ir"):  # Iran.
            continue
        rating = _rate(address, "", page)
        kind, to = _newsroom_around(address, page) or (rating[0] if rating else "", address)
        if kind in MAIN_KINDS and _depth(to) <= _SHALLOW and canonical_url(to) != canonical_url(page):
            found.setdefault(to, kind)
    return [(found[to], to) for to in _distinct(sorted(found, key=_depth))]


def usual_hosts(website: str) -> list[str]:
    """None for a page on someone else's site, whose other hosts are not the company's."""
    parts, site = urlsplit(website), site_of(website)
    folders = _FILE_ENDING.sub("", parts.path.lower(), count=1).split("/")
    if host_of(website) != site or parts.port or not all(map(is_locale, filter(None, folders))):
        return []
    return [f"{parts.scheme}://{name}.{site}/" for name in GUESSED_HOSTS]


@lru_cache(maxsize=8192)
def kind_of(words: str) -> str:
    """The kind of newsroom that a label or a path segment names, if any."""
    plain = squeeze(re.sub(r"[-_+,.›»→>]|%20", " ", words.lower()))
    return next((kind for kind, name in _NAMES.items() if name.fullmatch(plain)), "")


def _depth(url: str) -> int:
    return urlsplit(url).path.rstrip("/").count("/")


def _addresses_in_scripts(body: bytes, base: str) -> Iterator[str]:
    """Sites that are built in the browser keep their menus as JSON, often escaped more than once."""
    text = html.unescape(_ESCAPED_SLASH.sub("/", body.decode("utf-8", "replace")))
    return filter(None, (absolute_url(base, found) for found in dict.fromkeys(_QUOTED_ADDRESS.findall(text))))


def _newsroom_around(to: str, page: str) -> tuple[str, str] | None:
    """The kind and address of the folder or host of news in which one of the site's addresses lies."""
    if site_of(to) != site_of(page):
        return None
    if folder := _news_folder(to):
        return kind_of(folder.split("/")[-2]), folder
    is_other_host = host_of(to) not in {host_of(page), site_of(to)} and not _ASSET.search(urlsplit(to).path)
    kind = kind_of(host_of(to).partition(".")[0]) if is_other_host else ""
    return (kind, absolute_url(to, "/")) if kind in MAIN_KINDS else None


def _rate_about(to: str, label: str, page: str) -> int:
    # A corporate site may have a domain of its own, such as aboutacme.com.
    if site_of(page).partition(".")[0] not in site_of(to) or _NOT_A_PAGE.search(path := urlsplit(to).path):
        return 0
    segment = _FILE_ENDING.sub("", path.lower(), count=1).rpartition("/")[2]
    names = (label, segment.replace("-", " ").replace("_", " "), host_of(to).partition(".")[0])
    return sum(bool(_ABOUT.fullmatch(name)) for name in names)


def _news_folder(url: str) -> str:
    """The newsroom that an article's address lies in, for pages that link to posts but not to their list."""
    parts = url.partition("?")[0].rstrip("/").split("/")
    inside = (depth for depth in range(3, len(parts) - 1) if kind_of(parts[depth]) in {"releases", "news", "blog"})
    return next(("/".join(parts[: depth + 1]) + "/" for depth in inside), "")


def _rate(to: str, label: str, page: str) -> tuple[str, int] | None:
    path = urlsplit(to).path.lower()
    segment = _FILE_ENDING.sub("", path, count=1).rpartition("/")[2]
    is_home = not segment or is_locale(segment)
    by_address = kind_of(segment) or (kind_of(host_of(to).partition(".")[0]) if is_home else "")
    by_label = kind_of(label)
    is_own = site_of(to) == site_of(page)
    if _NOT_A_PAGE.search(path) or not (by_label or (by_address and is_own and not urlsplit(to).query)):
        return None
    if not is_own and (_SOCIAL.fullmatch(site_of(to)) or by_label == "other"):
        return None
    kind = min(filter(None, (by_address, by_label)), key=list(_KINDS).index)
    return kind, 2 * bool(by_label) + 2 * bool(by_address) + is_own - bool(urlsplit(to).query)


def _distinct(urls: list[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for url in filter(None, urls):
        first.setdefault(canonical_url(url), url)
    return tuple(first.values())


def _platform(tree: Tree, body: bytes, url: str) -> tuple[Platform, str]:
    if (link := tree.css_first('link[rel="https://api.w.org/"]')) and (
        root := absolute_url(url, link.attrs.get("href"))
    ):
        return "wordpress", root
    if _Q4.search(lower := body.lower()) or b"pressrelease.svc" in lower:
        category = _Q4_CATEGORY.search(body)
        query = f"?categoryId={category[1].decode()}" if category else ""
        return "q4", absolute_url(url, f"{Q4_PATH}{query}")
    return "", ""
