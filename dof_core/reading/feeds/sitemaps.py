"""Sitemaps, news sitemaps and their indexes."""

from dataclasses import dataclass
from datetime import date

from dof_core.model.dates import Stamp
from dof_core.model.hits import Failed
from dof_core.model.urls import is_web_url
from dof_core.reading.dates.datetext import parse_date
from dof_core.reading.dom.html import absolute_url, as_utf8
from dof_core.reading.feeds.xml import Element, local_name, parse_xml, text_of, unzipped
from dof_core.reading.text import plain_line


@dataclass(frozen=True, slots=True)
class SitemapEntry:
    url: str
    title: str = ""
    stamp: Stamp | None = None
    """The time of publication, which only a news sitemap gives."""
    modified: date | None = None
    """The last edit. It is no publication date, but nothing was published after it."""


@dataclass(frozen=True, slots=True)
class Sitemap:
    entries: tuple[SitemapEntry, ...] = ()
    children: tuple[SitemapEntry, ...] = ()
    """The sitemaps that an index names."""


def read_sitemap(body: bytes, url: str) -> Sitemap | Failed:
    """XML, or one address to a line; either may be gzipped."""
    if isinstance(content := unzipped(body, "sitemap"), Failed):
        return content
    if content[:64].lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith(b"http"):
        lines = as_utf8(content).decode().splitlines()
        addresses = (absolute_url(url, line) for line in lines if is_web_url(line.strip()))
        return Sitemap(tuple(SitemapEntry(address) for address in addresses if address))
    root = parse_xml(content, "sitemap", ("url", "sitemap"))
    if isinstance(root, Failed):
        return root
    if local_name(root) not in {"urlset", "sitemapindex"}:
        return Failed("unreadable", "the address holds no sitemap")
    # Generators nest their lists, and mix pages with sitemaps.
    found = [(local_name(element), _entry(element, url)) for element in root.iter("{*}url", "{*}sitemap")]
    pages, children = (
        [entry for kind, entry in found if kind == wanted and entry.url] for wanted in ("url", "sitemap")
    )
    return Sitemap(tuple(pages), tuple(children))


def _entry(element: Element, base: str) -> SitemapEntry:
    fields = {local_name(child): child for child in element}
    news = {local_name(child): text_of(child) for child in fields.get("news", ())}
    edited = parse_date(text_of(fields["lastmod"]), "feed") if "lastmod" in fields else None
    return SitemapEntry(
        url=absolute_url(base, text_of(fields.get("loc"))),
        title=plain_line(news.get("title", "")),
        stamp=parse_date(news["publication_date"], "feed") if "publication_date" in news else None,
        modified=edited.day if edited else None,
    )
