"""A listing page to its article links."""

from dataclasses import dataclass

from dof_core.hits import Hit
from dof_core.reading.html import absolute_url, parse_html
from dof_core.reading.problems import Problem
from dof_core.reading.text import squeeze
from dof_core.reading.walls import find_wall


@dataclass(frozen=True, slots=True)
class Listing:
    items: tuple[Hit, ...] = ()
    next_pages: tuple[str, ...] = ()
    feeds: tuple[str, ...] = ()
    problem: Problem | None = None


def read_listing(body: bytes, url: str, content_type: str = "") -> Listing:
    tree = parse_html(body, content_type)
    if isinstance(tree, Problem):
        return Listing(problem=tree)

    def links(query: str) -> dict[str, str]:
        return {to: squeeze(a.text()) for a in tree.css(query) if (to := absolute_url(url, a.attrs.get("href")))}

    items = tuple(Hit(to, title) for to, title in links("a").items() if len(title) > 25)
    return Listing(
        items, tuple(links("[rel=next]")), tuple(links("link[type*=rss], link[type*=atom]")), find_wall(tree)
    )
