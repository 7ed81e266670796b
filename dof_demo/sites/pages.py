"""HTML: the frame that a site puts round its pages, and an article inside it."""

import json
from collections.abc import Sequence
from html import escape

from dof_core.model.dates import Rung
from dof_demo.exchange import HttpReply
from dof_demo.phrases import Facts, choose
from dof_demo.sites.pdf import write_pdf
from dof_demo.truth import Company, Publication
from dof_demo.weight import padding
from dof_demo.world import World

Links = Sequence[tuple[str, str]]
FEEDS = {"rss": "/rss.xml", "atom": "/atom.xml", "wordpress": "/feed/"}
_OUTLET_RUNGS: tuple[Rung, ...] = ("json_ld", "meta", "time")

BOT_CHECK = HttpReply(
    "<!doctype html><html><head><title>Just a moment...</title></head><body><h1>Verify you are human</h1>"
    "<p>Checking your browser before accessing this site. Enable JavaScript and cookies to continue.</p>"
    '<div id="challenge-form"></div></body></html>',
    status=403,
    headers={"cf-mitigated": "challenge"},
    kind="bot_check",
)


def company_page(
    world: World, company: Company, title: str, main: str, links: Links = (), kind: str = "page", head: str = ""
) -> HttpReply:
    if feed := FEEDS.get(company.site.style):
        form = "atom" if company.site.style == "atom" else "rss"
        head += f'<link rel="alternate" type="application/{form}+xml" title="News" href="{feed}">'
    if company.site.style == "wordpress":
        head += f'<link rel="https://api.w.org/" href="{company.website}wp-json/">'
    if company.site.style == "q4":
        links = [(label, company.website + path[1:] if path.startswith("/") else path) for label, path in links]
    label = "Press releases" if "press" in company.site.path else "Newsroom"
    menu = [("Home", company.website), *links, (label, company.newsroom)]
    return _framed(world, company.name, title, head, menu, main, kind)


def home_page(world: World, company: Company, links: Links) -> HttpReply:
    facts = Facts(company.host, company.vertical, {"name": company.name, "seat": company.city, "host": company.host})
    main = f"<h1>{escape(facts['slogan'])}</h1>" + _paragraphs([facts["about"], facts["welcome"]])
    return company_page(world, company, "Home", main, links, "home")


def document_page(world: World, document: Publication, links: Links = ()) -> HttpReply:
    if document.pdf:
        return HttpReply(write_pdf(document), "application/pdf", kind="article")
    if document.kind == "filing":
        body = f"<p>Exhibit 99.1</p><p><b>{escape(document.title)}</b></p>{_paragraphs(document.paragraphs)}"
        return HttpReply(f"<html><head><title>EX-99.1</title></head><body>{body}</body></html>", kind="article")
    if outlet := document.outlet:
        head, main = _article(document, choose(_OUTLET_RUNGS, outlet.host))
        return _framed(world, outlet.name, document.title, head, [("Home", "/")], main, "article")
    head, main = _article(document, document.company.site.rung if document.dated else None)
    return company_page(world, document.company, document.title, main, links, "article", head)


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text, quote=False)}</p>\n" for text in texts)


def _article(document: Publication, rung: Rung | None) -> tuple[str, str]:
    title, moment, byline = escape(document.title), document.moment, ""
    head = f'<link rel="canonical" href="{document.url}"><meta property="og:title" content="{title}">'
    if rung == "json_ld":
        data = {
            "@context": "https://schema.org",
            "@type": "NewsArticle",
            "headline": document.title,
            "datePublished": moment.isoformat(),
        }
        head += f'<script type="application/ld+json">{json.dumps(data)}</script>'
    elif rung == "meta":
        head += f'<meta property="article:published_time" content="{moment.isoformat()}">'
    elif rung == "time":
        byline = f'<time datetime="{moment.isoformat()}">{moment.day} {moment:%B %Y}</time>'
    body = _paragraphs(document.paragraphs)
    return head, f'<article><h1>{title}</h1>{byline}<div class="article-body">{body}</div></article>'


def _framed(world: World, owner: str, title: str, head: str, menu: Links, main: str, kind: str) -> HttpReply:
    items = "".join(f'<li><a href="{escape(target)}">{escape(label)}</a></li>' for label, target in menu)
    opening = (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,">'
        f"<title>{escape(title)} | {escape(owner)}</title>"
        f'<meta property="og:site_name" content="{escape(owner)}">{head}'
    )
    header = f'</head><body><header class="site-header"><nav><ul>{items}</ul>'
    footer = f"<footer><p>© {world.last_week.monday.year} {escape(owner)}. All rights reserved.</p></footer>"
    content = f"</nav></header><main>{main}</main>{footer}"
    if not world.heavy:
        return HttpReply(f"{opening}{header}{content}</body></html>", kind=kind)
    in_head, in_menu, at_foot = padding(owner, title)
    parts = (opening.encode(), *in_head, header.encode(), *in_menu, content.encode(), *at_foot, b"</body></html>")
    return HttpReply(parts, kind=kind)
