"""One page, HTML or PDF, to its title, Markdown and candidate dates."""

from dataclasses import dataclass
from datetime import date

from dof_core.dates import Stamp
from dof_core.reading.datetext import parse_date
from dof_core.reading.html import parse_html, squeeze
from dof_core.reading.problems import Problem
from dof_core.reading.walls import find_wall


@dataclass(frozen=True, slots=True)
class Page:
    title: str = ""
    markdown: str = ""
    stamps: tuple[Stamp, ...] = ()
    stated_url: str = ""
    language: str = ""
    problem: Problem | None = None


def read_page(body: bytes, url: str, content_type: str = "", *, seen_on: date | None = None) -> Page:
    tree = parse_html(body, content_type)
    if isinstance(tree, Problem):
        return Page(problem=tree)
    if wall := find_wall(tree):
        return Page(problem=wall)
    title = tree.css_first("h1") or tree.css_first("title")
    stamps = [parse_date(n.attrs.get("content") or "", "meta") for n in tree.css("meta[property*=published]")]
    text = "\n\n".join(squeeze(p.text()) for p in tree.css("p"))
    return Page(squeeze(title.text()) if title else "", text, tuple(filter(None, stamps)))


def read_fragment(html: str) -> str:
    """The Markdown of an article that a feed or API carries."""
    return read_page(html.encode(), "", "text/html; charset=utf-8").markdown
