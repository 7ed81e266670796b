"""What a site offers to programs: feeds, sitemaps and the APIs of its platform."""

from collections.abc import Iterable, Sequence
from email.utils import format_datetime
from html import escape
from math import ceil
from zoneinfo import ZoneInfo

from dof_demo.exchange import HttpReply, HttpRequest
from dof_demo.phrases import roll
from dof_demo.sites.listings import Q4_CATEGORY, path_of, summary_of
from dof_demo.truth import Company, Publication

FEED_LENGTH = 10
_SITEMAP = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def rss(company: Company, releases: Sequence[Publication]) -> HttpReply:
    items = "".join(
        f"<item><title>{escape(release.title)}</title><link>{release.url}</link><guid>{release.url}</guid>"
        f"<pubDate>{format_datetime(release.moment)}</pubDate>"
        f"<description>{escape(summary_of(release))}</description></item>\n"
        for release in releases[:FEED_LENGTH]
    )
    channel = f"<title>{escape(company.name)} news</title><link>{company.newsroom}</link>{items}"
    return _xml(f'<rss version="2.0"><channel>{channel}</channel></rss>', "application/rss+xml", "feed")


def atom(company: Company, releases: Sequence[Publication]) -> HttpReply:
    entries = "".join(
        f'<entry><title>{escape(release.title)}</title><link href="{release.url}"/><id>{release.url}</id>'
        f"<published>{release.moment.isoformat()}</published><updated>{releases[0].moment.isoformat()}</updated>"
        f"<summary>{escape(summary_of(release))}</summary></entry>\n"
        for release in releases[:FEED_LENGTH]
    )
    feed = f"<title>{escape(company.name)} news</title><id>{company.newsroom}</id>{entries}"
    return _xml(f'<feed xmlns="http://www.w3.org/2005/Atom">{feed}</feed>', "application/atom+xml", "feed")


def sitemap(pages: Iterable[str], releases: Sequence[Publication]) -> HttpReply:
    entries = [f"<url><loc>{escape(url)}</loc></url>" for url in pages]
    entries += [f"<url><loc>{release.url}</loc><lastmod>{release.day}</lastmod></url>" for release in releases]
    return _xml(f"<urlset {_SITEMAP}>{''.join(entries)}</urlset>", "application/xml", "sitemap")


def news_sitemap(company: Company, releases: Sequence[Publication]) -> HttpReply:
    entries = "".join(
        f"<url><loc>{release.url}</loc><news:news><news:publication><news:name>{escape(company.name)}</news:name>"
        "<news:language>en</news:language></news:publication>"
        f"<news:publication_date>{release.moment.isoformat()}</news:publication_date>"
        f"<news:title>{escape(release.title)}</news:title></news:news></url>\n"
        for release in releases[:FEED_LENGTH]
    )
    news = 'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'
    return _xml(f"<urlset {_SITEMAP} {news}>{entries}</urlset>", "application/xml", "sitemap")


def wordpress_posts(request: HttpRequest, releases: Sequence[Publication]) -> HttpReply:
    after, before = request.query.get("after", ""), request.query.get("before", "9")
    posts = [release for release in releases if after < release.moment.isoformat() < before]
    size, page = request.number("per_page", FEED_LENGTH), request.number("page", 1)
    if not 1 <= size <= 100:
        return HttpReply.json({"code": "rest_invalid_param", "data": {"status": 400}}, status=400)
    pages = ceil(len(posts) / size)
    if not 1 <= page <= max(pages, 1):
        return HttpReply.json({"code": "rest_post_invalid_page_number", "data": {"status": 400}}, status=400)
    shown = [
        {
            "id": roll(post.url) % 100_000,
            "date": f"{post.moment:%Y-%m-%dT%H:%M:%S}",
            "date_gmt": f"{post.moment:%Y-%m-%dT%H:%M:%S}",
            "link": post.url,
            "title": {"rendered": escape(post.title)},
            "excerpt": {"rendered": f"<p>{escape(summary_of(post))}</p>"},
            "content": {"rendered": "".join(f"<p>{escape(text)}</p>" for text in post.paragraphs)},
        }
        for post in posts[(page - 1) * size : page * size]
    ]
    return HttpReply.json(shown, headers={"X-WP-Total": str(len(posts)), "X-WP-TotalPages": str(pages)})


def q4_releases(request: HttpRequest, releases: Sequence[Publication]) -> HttpReply:
    """As on the real platform, pages start at 0, `-1` means all, and a wrong category is an empty list."""
    year, page = request.number("year", 0), request.number("pageNumber", 0)
    size = request.number("pageSize", len(releases))
    has_body = request.number("bodyType", 0) in (1, 2)
    known = request.query.get("categoryId") == Q4_CATEGORY
    chosen = [release for release in releases if known and year in (0, release.day.year)]
    shown = [
        {
            "PressReleaseId": roll(release.url) % 100_000,
            "Headline": release.title,
            "LinkToDetailPage": path_of(release),
            "PressReleaseDate": f"{release.moment.astimezone(ZoneInfo('America/New_York')):%m/%d/%Y %H:%M:%S}",
        }
        | ({"Body": "".join(f"<p>{escape(text)}</p>" for text in release.paragraphs)} if has_body else {})
        for release in chosen[page * size : (page + 1) * size]
    ]
    return HttpReply.json({"GetPressReleaseListResult": shown})


def _xml(root: str, content_type: str, kind: str) -> HttpReply:
    return HttpReply(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}', f"{content_type}; charset=utf-8", kind=kind)
