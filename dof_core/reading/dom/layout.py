"""A page as a reader sees it: a run of text blocks, each inside nested boxes. One walk serves every reader."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from dof_core.reading.dom import roles
from dof_core.reading.dom.html import Tree
from dof_core.reading.text import words

HEADINGS = words("h1 h2 h3 h4 h5 h6")
_BOXES = HEADINGS | words(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer"
    " form header hgroup hr li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul"
)
_UNSEEN = words(
    "script style template svg iframe object embed video audio canvas select textarea button input source"
    " link map title rt rp annotation"
) | {"-comment"}
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b]")
_NOT_A_PAGE = ("mailto:", "tel:")
# So much text for visitors without scripts is the page itself.
_FALLBACK_CHARS = 1_000
_MENUS = words("nav ul")
_NOT_IN_MENUS = "h1, main, article, time"
_MENU_CHARS = 300
_CELLS = words("td th")
_INLINE_FURNITURE = roles.EXTRAS | roles.HIDDEN


@dataclass(slots=True, eq=False)
class Box:
    tag: str
    parent: "Box | None"
    role: int
    start: int
    """Its blocks are `blocks[start:end]`."""
    names: str = ""
    end: int = 0
    column: int = 0
    """For a table's cell, its column; for a row, how many columns it has."""
    has_picture: bool = False
    """A picture opens it."""
    within: int = 0
    """The roles of this box and of those around it, once the page's wrappers have been told from its furniture."""


@dataclass(slots=True, eq=False)
class Block:
    text: str
    box: Box
    linked: int
    """How many of its characters are a link's."""
    extras: int
    """How many are an inline caption's, button's or the like."""
    continues: bool
    """Only one line break parts it from the block before."""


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


def lay_out(tree: Tree) -> Layout:
    """Runs once per node of every page, so it is one flat loop. The tree is left as it was."""
    box = Box("body", None, 0, 0)
    layout = Layout(boxes=[box])
    blocks = layout.blocks
    pieces: list[str] = []
    linked = extras = links_open = extras_open = pre_open = 0
    continues = False
    role_of = roles.role_of

    def close_block() -> None:
        nonlocal linked, extras, continues
        text = "".join(pieces)
        text = text.rstrip().lstrip("\r\n") if pre_open else " ".join(text.split())
        if not text.isprintable():
            text = _INVISIBLE.sub("", text).rstrip()
        if text:
            blocks.append(Block(text, box, linked, extras, continues))
        pieces.clear()
        linked = extras = 0
        continues = False

    above: list[tuple[LexborNode, bool, bool, bool]] = []
    node = tree.body.first_child if tree.body else None
    while node is not None or above:
        if node is None:
            node, is_box, is_link, is_extra = above.pop()
            links_open -= is_link
            extras_open -= is_extra
            if is_box:
                if pieces:
                    close_block()
                continues = False
                pre_open -= box.tag == "pre"
                box.end = len(blocks)
                box = box.parent or box
        elif (tag := node.tag or "") == "-text":
            text = node.text_content or ""
            if not text.isspace():
                pieces.append(text)
                if links_open:
                    linked += len(text.strip())
                if extras_open:
                    extras += len(text.strip())
            elif pieces or pre_open:
                pieces.append(text if pre_open else " ")
        elif tag == "br":
            if pre_open:
                pieces.append("\n")
            elif pieces:
                close_block()
                continues = True
            else:
                continues = False
        elif tag == "img":
            box.has_picture = box.has_picture or not (pieces or box.start < len(blocks))
        elif tag not in _UNSEEN and (tag != "noscript" or len(node.text()) > _FALLBACK_CHARS):
            attributes = node.attributes
            role = role_of(attributes) if attributes else 0
            inside = node.first_child
            if tag in _BOXES:
                if pieces:
                    close_block()
                continues = False
                box = Box(tag, box, role | roles.ROLE_OF_TAG.get(tag, 0), len(blocks), attributes.get("class") or "")
                layout.boxes.append(box)
                if tag in _CELLS:
                    _take_columns(box, attributes.get("colspan") or "")
                elif tag == "pre":
                    pre_open += 1
                elif box.role & roles.CHROME and tag in _MENUS and not node.css_first(_NOT_IN_MENUS):
                    # Menus are most of many pages' elements. One block stands for each.
                    pieces.append(node.text(separator=" ", skip_empty=True)[:_MENU_CHARS])
                    linked, inside = _MENU_CHARS, None
                above.append((node, True, False, False))
            else:
                is_link = tag == "a" and not (attributes.get("href") or "tel:").startswith(_NOT_A_PAGE)
                is_extra = role & _INLINE_FURNITURE != 0
                links_open += is_link
                extras_open += is_extra
                above.append((node, False, is_link, is_extra))
            if role & roles.DATE or tag == "time":
                layout.marked.append(Marked(node, role, box, len(blocks)))
            node = inside
            continue
        node = node.next
    close_block()
    box.end = len(blocks)
    return layout


def _take_columns(cell: Box, span: str) -> None:
    if row := cell.parent:
        cell.column = row.column
        row.column += max(int(span), 1) if span.isdecimal() and len(span) < 3 else 1
