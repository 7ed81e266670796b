"""One page's bytes to what it says, or the reason why it could not be observed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dof_core.language.wordlists import has, pattern
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, FailureKind, Hit
from dof_core.model.surfaces import Surface
from dof_core.model.urls import canonical_url
from dof_core.reading.article.markdown import plain_text
from dof_core.reading.article.walls import find_wall
from dof_core.reading.dom.furniture import settle_page
from dof_core.reading.dom.html import Tree, declared_language, parse_html, tab_title
from dof_core.reading.dom.layout import Layout
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.feeds.syndication import read_feed
from dof_core.reading.listings.listing import read_parsed_listing
from dof_core.reading.page import read_page
from dof_core.reading.pdf import is_pdf
from dof_core.reading.problems import Problem, ProblemKind
from dof_core.watch.content import LISTING_SURFACES, Content, NewsItem, Paragraph, Vacancy, plain_key
from dof_core.watch.extract.blocks import LEGAL_DOCUMENTS, read_blocks
from dof_core.watch.extract.jobs import read_jobs
from dof_core.watch.extract.people import read_people
from dof_core.watch.extract.places import read_locations
from dof_core.watch.extract.pricing.plans import read_plans, read_sole_plan
from dof_core.watch.extract.products import read_products
from dof_core.watch.extract.structured import stated_jobs, stated_plans, stated_products

_FEED = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]|jsonfeed\.org")
_VOLATILE = re.compile(
    rb"<script(?![^<>]{0,300}ld\+json).*?(?:</script|\Z)"
    rb"|<!(?=--).*?(?:-->|\Z)|<(?:input|meta|link)\b[^<>]*>| nonce=\"[^\"<>]*\"",
    re.DOTALL | re.IGNORECASE,
)
_FAILURES: dict[ProblemKind, FailureKind] = {
    "bot_check": "blocked",
    "consent": "blocked",
    "soft_404": "missing",
    "too_large": "refused",
}
_LATER_PAGE = re.compile(r"(?:[?&](?:\w*page|p|pg|paged|offset|start\w*)=|/page/)\d{1,3}(?!\d)", re.IGNORECASE)
_PAGER_LINES = 12
_WALL_CHARS = 4000
_SHELL_CHARS = 300
_UNFILLED = re.compile(r"\{\{[^{}]{1,80}\}\}|\[object Object\]|^(?:undefined|\W?NaN)\b")


def fingerprint(body: bytes) -> str:
    """The same for two copies that differ only where no reader looks, as in a script's token. It needs no parsing."""
    return digest(_VOLATILE.sub(b"", body))


def read_content(body: bytes, url: str, surface: Surface, content_type: str = "") -> Content | Failed:
    if is_pdf(body):
        return _read_pdf(body, url)
    if _FEED.search(body[:1000]):
        hits = read_feed(body, url)
        return hits if isinstance(hits, Failed) else Content(items=_items(hits), evidence="structured")
    tree = parse_html(body, content_type)
    if isinstance(tree, Problem):
        return _failure(tree)
    layout = lay_out(tree, "cards")
    settle_page(layout, is_legal=surface in LEGAL_DOCUMENTS)
    shown = [line for line in layout.blocks if line.zone != "chrome" and line.words <= 8]
    content = Content(
        title=tab_title(tree),
        blocks=read_blocks(layout, surface),
        loading=any(pattern("page.loading").match(line.text) or _UNFILLED.search(line.text) for line in shown),
        language=declared_language(tree)[:2].lower(),
        closed=b"</html>" in body[-20_000:].lower(),
    )
    if surface in LISTING_SURFACES:
        content = replace(content, items=_items(read_parsed_listing(tree, url).items))
    else:
        content = _with_entities(content, tree, layout, surface)
    size = sum(len(block.text) for block in content.blocks if block.is_body)
    # A page that is streamed arrives hidden, and looks empty without being so.
    wall = find_wall(tree) if size < _WALL_CHARS and (len(content.entities) < 2 or content.items) else None
    if wall and (wall.kind not in {"script_shell", "empty"} or not (size > _SHELL_CHARS or content.entities)):
        return _failure(wall)
    if surface != "pricing" and not content.items and _goes_on(layout, content):
        content = replace(content, complete=False)
    if not content.entities and not any(block.is_body for block in content.blocks):
        return Failed("unreadable", "the page shows no text of its own")
    return content


def _with_entities(content: Content, tree: Tree, layout: Layout, surface: Surface) -> Content:
    match surface:
        case "leadership" | "about":
            return replace(
                content, people=read_people(layout, [img.attrs.get("alt") or "" for img in tree.tags("img")])
            )
        case "pricing":
            return replace(content, plans=read_plans(layout) or stated_plans(tree) or read_sole_plan(layout))
        case "locations":
            return replace(content, locations=read_locations(layout))
        case "products":
            stated, shown = stated_products(tree), read_products(layout)
            if len(stated) >= max(len(shown), 2):
                return replace(content, products=stated, evidence="structured")
            return replace(content, products=shown)
        case "careers" | "jobs":
            posted, listed = stated_jobs(tree), read_jobs(layout)
            if posted and len(posted) >= len(listed):
                return replace(content, jobs=posted, evidence="structured")
            states_empty = any(block.is_body and has("page.no_jobs", block.text) for block in content.blocks)
            return replace(content, jobs=listed, states_empty=states_empty)
    return content


def _goes_on(layout: Layout, content: Content) -> bool:
    """Whether the list ends in a pager, or in a button for more that its other entries do not have."""
    if not content.entities:
        return False
    last = content.entities[-1]
    name = last.title if isinstance(last, Vacancy) else last.name
    at = max(
        (line.index for line in layout.blocks if line.words < 20 and name in line.text), default=len(layout.blocks)
    )
    below = layout.blocks[at : at + _PAGER_LINES]
    buttons = [line for line in layout.blocks if line.words < 5 and pattern("page.more").match(line.text)]
    has_pager = any(_LATER_PAGE.search(piece.box.link or "") for line in below for piece in line.pieces)
    return has_pager or (len(buttons) == 1 and buttons[0] in below and buttons[0].zone != "chrome")


def _read_pdf(body: bytes, url: str) -> Content | Failed:
    page = read_page(body, url)
    if page.problem:
        return _failure(page.problem)
    return Content(
        title=page.title, blocks=tuple(Paragraph(line) for line in plain_text(page.markdown).splitlines() if line)
    )


def _items(hits: Sequence[Hit]) -> tuple[NewsItem, ...]:
    """Entries that share an address, as in a changelog, are told apart by their titles and days."""
    titles: dict[str, set[str]] = defaultdict(set)
    for hit in hits:
        titles[canonical_url(hit.url)].add(hit.title)
    items = {}
    for hit in (hit for hit in hits if hit.title):
        key, day = canonical_url(hit.url), hit.stamp.day.isoformat() if hit.stamp else ""
        if hit.shares_page or len(titles[key]) > 1:
            key += f"#{plain_key(hit.title)}{day}"
        items[key] = NewsItem(key, hit.title, day)
    return tuple(items.values())


def _failure(problem: Problem) -> Failed:
    return Failed(_FAILURES.get(problem.kind, "unreadable"), problem.reason)
