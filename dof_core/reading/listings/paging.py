"""Where a listing goes on: its next page, and its feeds."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from dof_core.model.hits import Hit
from dof_core.model.text import squeeze
from dof_core.model.urls import canonical_url, site_of
from dof_core.reading.dom.html import Tree, absolute_url, base_url
from dof_core.reading.listings.links import link_text

PAGE_NUMBER = re.compile(
    r"[/_-](?:page|seite|pagina)[/_-]?(\d{1,4})(?:/|\.html?|/index\.html?)?(?:\?|$)"
    r"|[?&](?:[\w%\[\]-]*page[\w%\]]{0,3}|page_?(?:num(?:ber)?|no|index)|pg|seite)=(\d{1,4})(?:&|$)",
    re.IGNORECASE,
)
_ONWARD = re.compile(
    r"\W*(?:(?:go to )?next(?: page| posts| entries| \d+)?|older(?: \w+)?|(?:load|show|view|see) (?:more|"
    r"older)(?: \w+)?|"
    r"more (?:posts|news|articles|stories|releases)|weiter|nächste(?: seite)?|ältere(?: \w+)?|mehr laden|"
    r"(?:page )?suivante?|"
    r"(?:página )?siguiente|(?:pagina )?successiv[ao]|avanti|próxim[ao](?: página)?|volgende(?: pagina)?|nästa|"
    r"næste|neste|"
    r"seuraava|następna|další|далее|следующая|次へ|次のページへ?|下一[页頁]|다음)\W*|[›>→]",
    re.IGNORECASE,
)
_ONWARD_CLASS = re.compile(r"(?<![a-z])(?:next|older)(?![a-z])", re.IGNORECASE)
LOAD_MORE = (
    r"^[^a-z]*(?:(?:load|show|view|see) (?:\d+ )?(?:more|older|earlier)(?: [a-z]+){0,2}"
    r"|(?:more|older)(?: press)? (?:posts|news|articles|stories|releases|results)|next(?: page)?"
    r"|(?:mehr|weitere)(?: [a-zäöü]+)? (?:laden|anzeigen)|(?:voir|charger|afficher) plus|(?:cargar|ver|mostrar) más"
    r"|(?:carica|mostra) altr[io]|(?:carregar|ver) mais|meer laden|(?:laad|toon) meer|visa fler"
    r"|もっと見る|加载更多|더보기)[^a-z]*$"
)
"""The label of a button that brings older entries, in a syntax that Chrome reads too."""
BUTTONS = "button, [role=button], input[type=button], a:not([href]), a[href=''], a[href='#'], a[href^='javascript:']"
_LOAD_MORE = re.compile(LOAD_MORE, re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
_FEED_TYPE = re.compile(r"application/(?:rss\+xml|atom\+xml|feed\+json|rdf\+xml)", re.IGNORECASE)
_FEED_ADDRESS = re.compile(
    r"(?:/(?:feed|rss|atom)/?|(?:rss|feed|atom|index)\.xml|\.rss|\.atom|[?&](?:format|feed)=rss2?)$"
)
_COMMENTS = re.compile(r"/comments?/|comments? (?:feed|on)|kommentar|commentaires", re.IGNORECASE)
_MAY_LEAD_ON = re.compile(r"[0-9?]|feed|rss|atom|xml")


class Anchor(NamedTuple):
    url: str
    text: str
    node: LexborNode


def find_anchors(tree: Tree, base: str) -> list[Anchor]:
    """The links, in menus too, whose address could be a further page's or a feed's."""
    hrefs = ((node, node.attrs.get("href") or "") for node in tree.tags("a"))
    found = ((node, absolute_url(base, href)) for node, href in hrefs if _MAY_LEAD_ON.search(href))
    return [Anchor(url, link_text(node), node) for node, url in found if url]


def find_next_pages(tree: Tree, links: Sequence[Anchor], url: str, items: Sequence[Hit]) -> tuple[str, ...]:
    """The page of older entries, else the previous year's archive."""
    known = {canonical_url(url), *(canonical_url(item.url) for item in items)}
    site, current = site_of(url), _page_number(url)

    def goes_on(address: str) -> bool:
        number = _page_number(address)
        is_back = number is not None and current is not None and number <= current
        return bool(address) and not is_back and canonical_url(address) not in known and site_of(address) == site

    short = [link for link in links if len(link.text) < 40]
    stated = (absolute_url(base_url(tree, url), node.attrs.get("href")) for node in tree.css("[rel~=next i]"))
    candidates = chain(
        stated,
        (link.url for link in short if _is_onward(link) and _is_beside(link.url, url)),
        _following_number(short, url),
        (link.url for link in short if _page_number(link.url) == (current or 1) + 1),
        _earlier_years(short, url, items),
    )
    return next(((address,) for address in candidates if goes_on(address)), ())


def find_load_more(tree: Tree) -> LexborNode | None:
    labelled = ((node, node.text() or node.attrs.get("value") or "") for node in reversed(tree.css(BUTTONS)))
    return next((node for node, label in labelled if _LOAD_MORE.search(squeeze(label[:200]))), None)


def find_feeds(tree: Tree, links: Sequence[Anchor], base: str) -> tuple[str, ...]:
    """Those that the page declares, else those that it links to. Feeds of comments are left out."""
    declared = [
        (absolute_url(base, node.attrs.get("href")), node.attrs.get("title") or "")
        for node in tree.tags("link")
        if _FEED_TYPE.match(node.attrs.get("type") or "") and "alternate" in (node.attrs.get("rel") or "").lower()
    ]
    found = declared or [(link.url, link.text) for link in links if _FEED_ADDRESS.search(link.url)]
    return tuple(dict.fromkeys(to for to, title in found if to and not _COMMENTS.search(f"{to} {title}")))


def _page_number(url: str) -> int | None:
    return int(match[1] or match[2]) if (match := PAGE_NUMBER.search(url)) else None


def _is_onward(link: Anchor) -> bool:
    attributes = link.node.attributes
    labels = (link.text, attributes.get("aria-label") or "", attributes.get("title") or "")
    around = link.node.parent.attrs.get("class") if link.node.parent else ""
    is_named = _ONWARD_CLASS.search(f"{attributes.get('class')} {around}") and "newer" not in link.text.lower()
    return bool(is_named) or any(_ONWARD.fullmatch(label[:60]) for label in labels)


def _stem(url: str) -> str:
    return re.sub(r"(?:/\d+|(?:/index\d*)?\.\w{3,4})$", "", canonical_url(PAGE_NUMBER.sub("?", url)).partition("?")[0])


def _is_beside(address: str, url: str) -> bool:
    """Whether it may be another page of the same listing: it has a number or a query, and the same stem."""
    rest = canonical_url(address).removeprefix(_stem(url))
    is_numbered = _page_number(address) is not None
    return is_numbered or (len(rest) < len(canonical_url(address)) and bool(re.search(r"\?|\d(?:\.\w+)?$", rest)))


def _following_number(links: Sequence[Anchor], url: str) -> list[str]:
    """In a row of page numbers, the one after that which is this page, or has no link."""
    numbers = {
        int(link.text): link
        for link in links
        if link.text.isdecimal() and len(link.text) < 4 and _is_beside(link.url, url)
    }
    own = canonical_url(url)
    others = {number for number, link in numbers.items() if canonical_url(link.url) != own}
    current = next((number for number in numbers if number not in others), None)
    current = current or _page_number(url) or next(number for number in range(1, 1001) if number not in others)
    return [numbers[current + 1].url] if current + 1 in others else []


def _earlier_years(links: Sequence[Anchor], url: str, items: Sequence[Hit]) -> list[str]:
    """A listing kept by year is empty or short in January."""
    years = sorted(((int(link.text), link.url) for link in links if _YEAR.fullmatch(link.text)), reverse=True)
    shown = [item.stamp.day.year for item in items if item.stamp] or [int(year) for year in _YEAR.findall(url)]
    return [address for year, address in years if year < min(shown, default=9999)] if shown or not items else []
