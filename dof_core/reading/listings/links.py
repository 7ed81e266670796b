"""A page's links, each with its place in the page's structure."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborNode

from dof_core.model.text import squeeze
from dof_core.reading.dom import roles
from dof_core.reading.dom.html import Tree, absolute_url, base_url
from dof_core.reading.dom.layout import HEADINGS

_SHAPE_DEPTH = 2
_MAX_CLIMB = 8
_TEXT_CHARS = 2_000
_CLASS_STEM = re.compile(r"[A-Za-z_-]*")


@dataclass(slots=True, eq=False)
class Spot:
    """An element that holds links."""

    node: LexborNode
    tag: str
    parent: "Spot | None"
    role: int
    within: int
    """The roles of this element and of those around it."""
    path: int
    """Equal for elements under the same chain of tags."""
    shape: tuple[str, ...]
    """The classes of this element and the nearest around it."""
    in_heading: bool
    held: int = 0
    """How many links it holds."""

    def above(self) -> Iterator["Spot"]:
        """The elements around it, as far as one entry of a listing might reach."""
        spot = self
        for _ in range(_MAX_CLIMB):
            if not spot.parent:
                return
            yield (spot := spot.parent)


@dataclass(frozen=True, slots=True, eq=False)
class PageLink:
    url: str
    text: str
    spot: Spot


def find_links(tree: Tree, url: str) -> list[PageLink]:
    base = base_url(tree, url)
    spots: dict[int, Spot] = {}
    wrappers = _wrappers(tree)
    addresses: dict[str | None, str] = {}
    links = []
    for node in tree.tags("a"):
        href = node.attrs.get("href")
        if href not in addresses:
            addresses[href] = absolute_url(base, href)
        if addresses[href]:
            links.append(
                PageLink(
                    addresses[href],
                    squeeze(node.text(separator=" ", skip_empty=True)[:_TEXT_CHARS]),
                    _spot(node, spots, wrappers),
                )
            )
    links = _with_telling_anchors(links)
    for link in links:
        link.spot.held = 1
    for spot in reversed(spots.values()):
        if spot.parent:
            spot.parent.held += spot.held
    return links


def _with_telling_anchors(links: list[PageLink]) -> list[PageLink]:
    """Where several headlines lead into one page, each keeps the anchor that tells it from the others."""
    anchors: dict[PageLink, str] = {}
    headlines: dict[str, set[str]] = defaultdict(set)
    for link in links:
        anchor = (link.spot.node.attrs.get("href") or "").partition("#")[2].strip()
        if anchor and "#" not in link.url and link.text.count(" ") >= 3:
            anchors[link] = anchor
            headlines[link.url].add(link.text)
    return [
        replace(link, url=f"{link.url}#{anchors[link]}") if link in anchors and len(headlines[link.url]) > 1 else link
        for link in links
    ]


def _wrappers(tree: Tree) -> set[int]:
    """What holds the page's main part is no furniture, whatever its name."""
    found = set()
    for node in (*tree.tags("main")[:1], *tree.tags("h1")[:1], *tree.tags("body")):
        above = node if node.tag != "h1" else node.parent and node.parent.parent
        while above:
            if above.tag not in {"header", "nav"}:
                found.add(above.mem_id)
            above = above.parent
    return found


def _spot(anchor: LexborNode, spots: dict[int, Spot], wrappers: set[int]) -> Spot:
    unknown = []
    node: LexborNode | None = anchor
    while node and node.is_element_node and node.mem_id not in spots:
        unknown.append(node)
        node = node.parent
    parent = spots.get(node.mem_id) if node else None
    for node in reversed(unknown):
        tag, attributes = node.tag or "", node.attributes
        role = 0 if node.mem_id in wrappers else roles.role_of(attributes) | roles.ROLE_OF_TAG.get(tag, 0)
        stem = _CLASS_STEM.match((attributes.get("class") or "").lstrip())
        parent = spots[node.mem_id] = Spot(
            node,
            tag,
            parent,
            role,
            within=role | (parent.within if parent else 0),
            path=hash((tag, parent and parent.path)),
            shape=(stem[0] if stem else "", *(parent.shape if parent else ()))[:_SHAPE_DEPTH],
            in_heading=tag in HEADINGS or bool(parent and parent.in_heading),
        )
    return spots[anchor.mem_id]
