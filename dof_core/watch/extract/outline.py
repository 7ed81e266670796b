"""A page as lines of text inside nested boxes: the form that every reader here works on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from selectolax.lexbor import LexborNode

from dof_core.model.text import squeeze
from dof_core.reading.dom.html import Tree
from dof_core.reading.text import words

Zone = Literal["body", "aside", "teaser", "chrome"]
"""aside: forms, banners and dialogs. teaser: quotes and other pages' headlines. chrome: menus, footers and consent."""

MAX_ANCESTORS = 14
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = words("script style noscript template svg iframe select textarea canvas video audio object title")
_INLINE = words("a abbr b bdi cite code del em font i ins kbd mark q s small span strike strong sub sup time u wbr img")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


@dataclass(slots=True, eq=False)
class Box:
    """An element. It holds the page's lines from `start` up to `end`."""

    tag: str
    classes: str = ""
    id: str = ""
    role: str = ""
    style: str = ""
    parent: "Box | None" = None
    start: int = 0
    end: int = 0
    link: str | None = None
    """The address of the link that it is, or is inside."""
    level: int = 0
    """The level of the heading that it is, or is inside."""
    zone: Zone = "body"

    @property
    def shape(self) -> tuple[str, str]:
        """What the entries of one list have in common."""
        return self.tag, self.classes.partition(" ")[0].rstrip("0123456789")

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
class Line:
    index: int
    text: str
    box: Box
    """The block that holds it."""
    pieces: tuple[Piece, ...]

    @property
    def inner(self) -> Box:
        return self.pieces[0].box

    @property
    def zone(self) -> Zone:
        return max(self.pieces, key=lambda piece: len(piece.text)).box.zone

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def is_link(self) -> bool:
        return all(piece.box.link is not None for piece in self.pieces if any(map(str.isalnum, piece.text)))

    @property
    def is_bold(self) -> bool:
        return self.inner.tag in {"b", "strong"} or self.box.tag in {"dt", "th", "summary"}


@dataclass(slots=True)
class Outline:
    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """Every element, parents first."""
    captions: list[str] = field(default_factory=list)
    """The pictures' alternative texts."""

    def within(self, box: Box) -> list[Line]:
        return self.lines[box.start : box.end]

    def cards(self, heads: Sequence[Line], reach: int = 40) -> list[list[Line]]:
        """The lines that belong to each head of a list: its own box, else what follows it up to the next."""
        cards = []
        for place, head in enumerate(heads):
            earlier = heads[place - 1].index if place else -1
            later = heads[place + 1].index if place + 1 < len(heads) else len(self.lines)
            start, end = head.index, head.index + 1
            for box in head.box.outwards():
                if box.start <= earlier or box.end > later or box.end - box.start > reach:
                    if end - start == 1:
                        end = self._section_end(head, min(later, box.end, start + reach))
                    break
                start, end = box.start, box.end
            cards.append(self.lines[start:end])
        return cards

    def _section_end(self, head: Line, limit: int) -> int:
        following = self.lines[head.index + 1 : limit]
        return next((line.index for line in following if 0 < line.inner.level <= (head.inner.level or 6)), limit)


def outline_of(tree: Tree) -> Outline:
    outline = Outline()
    root = Box("html")
    pieces: list[Piece] = []
    blocks = [root]

    def end_line() -> None:
        if text := join_pieces(pieces):
            kept = tuple(piece for piece in pieces if not piece.text.isspace())
            outline.lines.append(Line(len(outline.lines), text, blocks[-1], kept))
        pieces.clear()

    waiting: list[tuple[Box, Iterator[LexborNode]]] = [(root, iter([tree.body] if tree.body else []))]
    while waiting:
        parent, children = waiting[-1]
        node = next(children, None)
        if node is None:
            waiting.pop()
            if parent is blocks[-1]:
                end_line()
                blocks.pop()
            parent.end = len(outline.lines) + bool(pieces)
        elif node.is_text_node:
            text = (node.text_content or "").translate(_INVISIBLE)
            if text and (pieces or not text.isspace()):
                pieces.append(Piece(text, parent))
        elif node.is_element_node and (tag := node.tag or "") not in _UNSEEN:
            box = _box(node, tag, parent)
            if tag == "img":
                outline.captions.append(node.attrs.get("alt") or "")
            elif tag not in _INLINE or _starts_own_line(box, pieces):
                end_line()
                blocks.append(box)
            box.start = len(outline.lines)
            outline.boxes.append(box)
            waiting.append((box, node.iter(include_text=True)))
    return outline


def join_pieces(pieces: Sequence[Piece]) -> str:
    """Styles can set two elements apart with no space between them in the markup."""
    parts: list[str] = []
    for piece in pieces:
        last, first = parts[-1][-1] if parts else "", piece.text[0]
        if last.isalnum() and (first in "$€£" or (first.isupper() and len(parts[-1]) > 1)):
            parts.append(" ")
        parts.append(piece.text)
    return squeeze("".join(parts))


def _starts_own_line(box: Box, pieces: list[Piece]) -> bool:
    """Links side by side are separate entries; a link within a sentence is not."""
    if box.tag == "a" and pieces and pieces[0].box.link is not None and len(pieces) < 4:
        return all(piece.box.link is not None or piece.text.isspace() for piece in pieces)
    return not {"block", "d-block"}.isdisjoint(box.classes.split())


def _box(node: LexborNode, tag: str, parent: Box) -> Box:
    attributes = node.attributes
    role = attributes.get("role") or ""
    return Box(
        tag=tag,
        classes=squeeze((attributes.get("class") or "")[:400]),
        id=(attributes.get("id") or "")[:100],
        role=role,
        style=(attributes.get("style") or "")[:400],
        parent=parent,
        link=(attributes.get("href") or parent.link) if tag == "a" else parent.link,
        level=_HEADINGS.get(tag) or (3 if role == "heading" else parent.level),
    )
