"""A page as a reader sees it: a run of text blocks, each inside nested boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from selectolax.lexbor import LexborNode

from dof_core.model.text import squeeze
from dof_core.reading.dom import roles
from dof_core.reading.text import words

Zone = Literal["body", "aside", "teaser", "chrome"]
"""aside: forms, banners and dialogs. teaser: quotes and other pages' headlines. chrome: menus, footers and consent."""

HEADINGS = words("h1 h2 h3 h4 h5 h6")
MAX_ANCESTORS = 14


@dataclass(slots=True, eq=False)
class Box:
    node: LexborNode
    tag: str
    parent: "Box | None"
    role: int
    start: int
    """Its blocks are `blocks[start:end]`."""
    attributes: dict[str, str | None]
    level: int = 0
    """The level of the heading that it is, or is inside."""
    link: str | None = None
    """The address of the link that it is, or is inside."""
    end: int = 0
    column: int = 0
    """For a table's cell, its column; for a row, how many columns it has."""
    has_picture: bool = False
    """A picture opens it."""
    within: int = 0
    """The roles of this box and of those around it, once the page's wrappers have been told from its furniture."""

    links: int = 0
    """How many links it holds. Only a listing counts them."""

    def attribute(self, name: str) -> str:
        return (self.attributes.get(name) or "")[:400]

    @property
    def classes(self) -> str:
        return squeeze(self.attribute("class"))

    @property
    def shape(self) -> tuple[str, str]:
        """What the entries of one list have in common."""
        return self.tag, self.classes.partition(" ")[0].rstrip("0123456789")

    def above(self) -> Iterator["Box"]:
        """Its ancestors, as far as one entry of a list might reach."""
        return islice(self.outwards(), 1, 9)

    def outwards(self) -> Iterator["Box"]:
        """Itself and its nearest ancestors."""
        box: Box | None = self
        for _ in range(MAX_ANCESTORS):
            if box is None:
                return
            yield box
            box = box.parent


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text within one element."""

    text: str
    box: Box


@dataclass(slots=True, eq=False)
class Block:
    index: int
    text: str
    box: Box
    linked: int
    """How many of its characters are a link's."""
    extras: int
    """How many are an inline caption's, button's or the like."""
    continues: bool
    """Only one line break parts it from the block before."""
    pieces: tuple[Piece, ...]
    """Only in a page laid out in detail, which the properties below need."""
    zone: Zone = "body"
    """Set once a company's page is settled."""

    @property
    def inner(self) -> Box:
        return self.pieces[0].box

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def is_link(self) -> bool:
        return all(piece.box.link is not None for piece in self.pieces if any(map(str.isalnum, piece.text)))

    @property
    def is_bold(self) -> bool:
        return self.inner.tag in {"b", "strong"} or self.box.tag in {"dt", "th", "summary"}

    @property
    def is_button(self) -> bool:
        boxes = filter(None, (self.inner, self.inner.parent))
        return any(box.tag == "button" or (box.link is not None and box.role & roles.BUTTON) for box in boxes)


@dataclass(slots=True)
class Marked:
    """An element that says it holds a date."""

    node: LexborNode
    role: int
    box: Box
    position: int


@dataclass(slots=True)
class Layout:
    blocks: list[Block] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """In document order, the body first."""
    marked: list[Marked] = field(default_factory=list)

    def cards(self, heads: Sequence[Block], reach: int = 40) -> list[list[Block]]:
        """The blocks that belong to each head of a list: its own box, else what follows it up to the next."""
        cards = []
        for place, head in enumerate(heads):
            earlier = heads[place - 1].index if place else -1
            later = heads[place + 1].index if place + 1 < len(heads) else len(self.blocks)
            start, end = head.index, head.index + 1
            for box in head.box.outwards():
                if box.start <= earlier or box.end > later or box.end - box.start > reach:
                    if end - start == 1:
                        following = self.blocks[end : (limit := min(later, box.end, start + reach))]
                        end = next((b.index for b in following if 0 < b.box.level <= (head.box.level or 6)), limit)
                    break
                start, end = box.start, box.end
            cards.append(self.blocks[start:end])
        return cards


def join_pieces(pieces: Sequence[Piece]) -> str:
    """Styles can set two elements apart with no space between them in the markup."""
    parts: list[str] = []
    for piece in pieces:
        last, first = parts[-1][-1] if parts else "", piece.text[0]
        if last.isalnum() and (first in "$€£" or (first.isupper() and len(parts[-1]) > 1)):
            parts.append(" ")
        parts.append(piece.text)
    return squeeze("".join(parts))
