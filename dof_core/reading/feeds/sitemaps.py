"""Sitemaps, news sitemaps and their indexes."""

from dataclasses import dataclass
from datetime import date

from dof_core.model.dates import Stamp
from dof_core.model.hits import Failed
from dof_core.reading.dates.datetext import parse_date
from dof_core.reading.dom.html import absolute_url
from dof_core.reading.feeds.xml import Element, local_name, parse_xml, text_of
from dof_core.reading.text import without_markup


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
    """The body may be gzipped."""
    root = parse_xml(body, "sitemap", ("url", "sitemap"))
    if isinstance(root, Failed):
        return root
    kind = local_name(root)
    if kind not in {"urlset", "sitemapindex"}:
        return Failed("unreadable", "the address holds no sitemap")
    entries = tuple(entry for element in root if (entry := _entry(element, url)).url)
    return Sitemap(entries=entries) if kind == "urlset" else Sitemap(children=entries)


def _entry(element: Element, base: str) -> SitemapEntry:
    fields = {local_name(child): child for child in element}
    news = {local_name(child): text_of(child) for child in fields.get("news", ())}
    edited = parse_date(text_of(fields["lastmod"]), "feed") if "lastmod" in fields else None
    return SitemapEntry(
        url=absolute_url(base, text_of(fields.get("loc"))),
        title=without_markup(news.get("title", "")),
        stamp=parse_date(news["publication_date"], "feed") if "publication_date" in news else None,
        modified=edited.day if edited else None,
    )
