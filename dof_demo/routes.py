"""Which page answers which request."""

import re
from urllib.parse import urljoin

from dof_demo.exchange import NOT_FOUND, HttpReply, HttpRequest
from dof_demo.extensions import EXTENSIONS
from dof_demo.sites import feeds, listings, pages
from dof_demo.truth import Company
from dof_demo.world import World

_SITEMAPS = {"sitemap": "/sitemap.xml", "news_sitemap": "/news-sitemap.xml"}


class Routes:
    def __init__(self, world: World) -> None:
        self._world = world
        self._extensions = [extension(world) for extension in EXTENSIONS]

    def answer(self, request: HttpRequest) -> HttpReply:
        company = self._world.company_at(request.host)
        if company and company.site.style == "down":
            return HttpReply.error(503, "Service Unavailable", kind="down")
        if company and company.site.style == "blocked" and request.path != "/robots.txt":
            return pages.BOT_CHECK
        for extension in self._extensions:
            if reply := extension.answer(request):
                return reply
        if request.path == "/robots.txt":
            return _robots(company)
        if document := self._world.document_at(f"{request.url.partition(':')[0]}://{request.host}{request.path}"):
            return pages.document_page(self._world, document, self._links(company) if company else ())
        return self._company_site(company, request) if company else NOT_FOUND

    def _links(self, company: Company) -> pages.Links:
        return [link for extension in self._extensions for link in extension.links(company)]

    def _company_site(self, company: Company, request: HttpRequest) -> HttpReply:
        if request.path == "/":
            return pages.home_page(self._world, company, self._links(company))
        releases = self._world.documents(company, kinds=["release"])
        match company.site.style, request.path:
            case ("rss", "/rss.xml") | ("wordpress", "/feed/") | ("q4", "/rss/PressRelease.aspx"):
                return feeds.rss(company, releases)
            case "atom", "/atom.xml":
                return feeds.atom(company, releases)
            case "news_sitemap", "/news-sitemap.xml":
                return feeds.news_sitemap(company, releases)
            case "sitemap", "/sitemap.xml":
                paths = ["/", company.site.path, *(path for _, path in self._links(company))]
                return feeds.sitemap((urljoin(company.website, path) for path in paths), releases)
            case "wordpress", "/wp-json/wp/v2/posts":
                return feeds.wordpress_posts(request, releases)
            case "q4", listings.Q4_PATH:
                return feeds.q4_releases(request, releases)
            case "script", listings.SCRIPT_PATH:
                return HttpReply.json([(one.title, listings.path_of(one), listings.day_text(one)) for one in releases])
        asked = re.fullmatch(rf"{re.escape(company.site.path.rstrip('/'))}(?:/page/(\d+))?/?", request.path)
        page = int(asked[1] or request.number("page", 1)) if asked else 0
        if not 0 <= (page - 1) * listings.PAGE_SIZE < max(len(releases), 1):
            return NOT_FOUND
        shells = {"script": listings.SCRIPT_SHELL, "q4": listings.Q4_SHELL}
        main = shells.get(company.site.style) or listings.listing_html(company.site, releases, page)
        return pages.company_page(self._world, company, "News", main, self._links(company), "listing")


def _robots(company: Company | None) -> HttpReply:
    rules = "User-agent: *\nDisallow: /account/\nDisallow: /drafts/\n"
    if company and (sitemap := _SITEMAPS.get(company.site.style)):
        rules += f"\nSitemap: {company.scheme}://{company.host}{sitemap}\n"
    return HttpReply(rules, "text/plain; charset=utf-8", kind="robots")
