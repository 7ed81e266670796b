"""A page's links, each with its place in the page's structure."""

import re
from collections import defaultdict
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from dof_core.model.text import squeeze
from dof_core.reading.dom.html import absolute_url
from dof_core.reading.dom.layout import Box, Layout

_TEXT_CHARS = 2_000
_CLASS_STEM = re.compile(r"\s*([A-Za-z_-]*)")


@dataclass(slots=True, eq=False)
class PageLink:
    url: str
    text: str
    box: Box
    path: int
    """Equal for links under the same chain of tags."""

    @property
    def shape(self) -> tuple[str, ...]:
        """How its class and its parent's begin."""
        stems = (_CLASS_STEM.match(box.attribute("class")) for box in (self.box, self.box.parent) if box)
        return tuple(stem[1] for stem in stems if stem)


def find_links(layout: Layout, base: str) -> list[PageLink]:
    """Those outside the page's menus. Also counts `links` on every box."""
    paths: dict[Box | None, int] = {None: 0}
    links = []
    for box in layout.boxes:
        path = paths[box] = hash((box.tag, paths[box.parent]))
        if box.tag == "a" and (url := absolute_url(base, box.attributes.get("href"))):
            links.append(PageLink(url, link_text(box.node), box, path))
            box.links = 1
    for box in reversed(layout.boxes):
        if box.links and box.parent:
            box.parent.links += box.links
    _keep_telling_anchors(links)
    return links


def link_text(node: LexborNode) -> str:
    return squeeze(node.text(separator=" ", skip_empty=True)[:_TEXT_CHARS])


def _keep_telling_anchors(links: list[PageLink]) -> None:
    """Where several headlines lead into one page, each keeps the anchor that tells it from the others."""
    anchors: dict[PageLink, str] = {}
    headlines: dict[str, set[str]] = defaultdict(set)
    for link in links:
        anchor = (link.box.link or "").partition("#")[2].strip()
        if anchor and "#" not in link.url and link.text.count(" ") >= 3:
            anchors[link] = anchor
            headlines[link.url].add(link.text)
    for link, anchor in anchors.items():
        if len(headlines[link.url]) > 1:
            link.url += f"#{anchor}"
