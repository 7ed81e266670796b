"""The one walk over a page's tree."""

import re
from typing import Literal

from selectolax.lexbor import LexborNode

from dof_core.reading.dom import roles
from dof_core.reading.dom.html import Tree
from dof_core.reading.dom.layout import HEADINGS, Block, Box, Layout, Marked, Piece, join_pieces
from dof_core.reading.text import words

Purpose = Literal["text", "links", "cards"]
"""How closely a page is read; each costs more than the one before.

text: only block elements are boxes. links: so are links, and all that holds one. cards, as of people and prices: every
element is a box, blocks keep their pieces, and buttons and menus are read too.
"""

_BOXES = HEADINGS | words(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer"
    " form header hgroup hr li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul"
)
_IN_TEXT = words("a abbr b bdi cite code del em font i ins kbd mark q s small span strike strong sub sup time u wbr")
_UNSEEN = words(
    "script style template svg iframe object embed video audio canvas select textarea input source"
    " link map title rt rp annotation"
) | {"-comment"}
_SELDOM_SEEN = words("button noscript")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b]")
_NOT_A_PAGE = ("mailto:", "tel:")
# So much text for visitors without scripts is the page itself.
_FALLBACK_CHARS = 1_000
_MENUS = words("nav ul footer")
_NOT_IN_MENUS = "h1, main, article, time"
_MENU_CHARS = 300
_DATE_OR_TITLE = re.compile(r"\d\d|(?: [^ \0]+){4}|[\u2e80-\uffff]{8}")
_CELLS = words("td th")
_INLINE_FURNITURE = roles.EXTRAS | roles.HIDDEN
_UNSHOWN = roles.HIDDEN | roles.HOVER


def lay_out(tree: Tree, purpose: Purpose = "text") -> Layout:
    """Runs once per node of every page, so it is one flat loop. The tree is left as it was."""
    assert tree.root
    box = inner = Box(tree.body or tree.root, "body", None, 0, 0, {})
    layout = Layout(boxes=[box])
    blocks, boxes = layout.blocks, layout.boxes
    texts: list[str] = []
    pieces: list[Piece] = []
    linked = extras = pre_open = 0
    continues = in_link = in_extra = False
    in_detail, for_links, role_of = purpose == "cards", purpose == "links", roles.role_of

    def close_block() -> None:
        nonlocal linked, extras, continues
        if in_detail:
            text = join_pieces(pieces)
        elif pre_open:
            text = "".join(texts).rstrip().lstrip("\r\n")
        else:
            text = "".join(texts).strip()
        if not text.isprintable() or "  " in text:
            text = text if pre_open else " ".join(text.split())
            text = text if text.isprintable() else _INVISIBLE.sub("", text).rstrip()
        if text:
            shown = tuple(piece for piece in pieces if not piece.text.isspace()) if pieces else ()
            blocks.append(Block(len(blocks), text, box, linked, extras, continues, shown))
        texts.clear()
        pieces.clear()
        linked = extras = 0
        continues = False

    above: list[tuple[LexborNode, Box, Box, bool, bool]] = []
    node = tree.body.first_child if tree.body else None
    while node is not None or above:
        if node is None:
            node, outer, outer_inner, in_link, in_extra = above.pop()
            if outer is not box:
                if texts:
                    close_block()
                continues = False
                pre_open -= box.tag == "pre"
                box = outer
            if outer_inner is not inner:
                inner.end = len(blocks) + 1 if texts else len(blocks)
                inner = outer_inner
        elif (text := node.text_content) is not None:
            if in_detail and (text := _INVISIBLE.sub("", text)) and (texts or not text.isspace()):
                pieces.append(Piece(text, inner))
            if text and not text.isspace():
                texts.append(text)
                if in_link:
                    linked += len(text.strip())
                if in_extra:
                    extras += len(text.strip())
            elif texts or (pre_open and not in_detail):
                texts.append(text if pre_open else " ")
        elif (tag := node.tag or "") == "br":
            if pre_open and not in_detail:
                texts.append("\n")
            elif texts:
                close_block()
                continues = True
            else:
                continues = False
        elif tag == "img":
            box.has_picture = box.has_picture or not (texts or box.start < len(blocks))
        elif tag not in _UNSEEN and (tag not in _SELDOM_SEEN or _is_seen(node, purpose)):
            attributes = node.attributes
            role = role_of(attributes) if attributes else 0
            inside = node.first_child
            above.append((node, box, inner, in_link, in_extra))
            is_block = tag in _BOXES or (in_detail and _stands_apart(tag, attributes, pieces))
            if is_block and texts:
                close_block()
            if is_block or in_detail or (for_links and (tag == "a" or not in_link)):
                inner = _open_box(node, tag, inner, role, len(blocks), attributes)
                boxes.append(inner)
            if is_block:
                box, continues = inner, False
                if tag == "pre":
                    pre_open += 1
                elif tag in _MENUS and box.role & roles.CHROME and (menu := _menu_text(box, purpose)) is not None:
                    texts.append(menu)
                    linked, inside = _MENU_CHARS, None
            elif role & _UNSHOWN and texts and purpose == "text" and _is_unshown(node, role):
                inside = None
            elif role & _INLINE_FURNITURE:
                in_extra = True
            if tag == "a" and not (attributes.get("href") or "tel:").startswith(_NOT_A_PAGE):
                in_link = True
            if role & roles.DATE or tag == "time":
                layout.marked.append(Marked(node, role, box, len(blocks)))
            node = inside
            continue
        node = node.next
    close_block()
    box.end = len(blocks)
    return layout


def _is_seen(node: LexborNode, purpose: Purpose) -> bool:
    if node.tag == "button":
        return purpose == "cards" or (purpose == "links" and node.css_first("a") is not None)
    return len(node.text()) > _FALLBACK_CHARS or (purpose == "links" and len(node.css("a")) > 2)


def _is_unshown(node: LexborNode, role: int) -> bool:
    """Whether a reader of its sentence sees none of it. A hover card lies within the words that call it up."""
    if role & roles.HIDDEN:
        return not role & roles.DATE
    return node.tag != "a" and bool(node.parent and roles.role_of(node.parent.attributes) & roles.HOVER)


def _menu_text(box: Box, purpose: Purpose) -> str | None:
    """Menus are most of many pages' elements, so one block stands for each. Nothing where this box must be read."""
    if purpose == "cards" or (purpose == "text" and box.tag == "footer") or box.node.css_first(_NOT_IN_MENUS):
        return None
    text = box.node.text(separator="\0", skip_empty=True)
    may_list = box.tag == "ul" or (box.parent and box.parent.tag in {"article", "li"})
    if purpose == "links" and may_list and (box.tag != "ul" or _DATE_OR_TITLE.search(text)):
        return None
    return text[:_MENU_CHARS].replace("\0", " ")


def _open_box(node: LexborNode, tag: str, parent: Box, role: int, start: int, attributes: dict[str, str | None]) -> Box:
    level = int(tag[1]) if tag in HEADINGS else 3 if attributes.get("role") == "heading" else parent.level
    link = (attributes.get("href") or parent.link) if tag == "a" else parent.link
    box = Box(node, tag, parent, role | roles.ROLE_OF_TAG.get(tag, 0), start, attributes, level, link)
    if tag in _CELLS:
        span = attributes.get("colspan") or ""
        box.column = parent.column
        parent.column += max(int(span), 1) if span.isdecimal() and len(span) < 3 else 1
    return box


def _stands_apart(tag: str, attributes: dict[str, str | None], pieces: list[Piece]) -> bool:
    """Links side by side are separate entries; a link within a sentence is not."""
    if tag == "a" and pieces and pieces[0].box.link is not None and len(pieces) < 4:
        return all(piece.box.link is not None or piece.text.isspace() for piece in pieces)
    return tag not in _IN_TEXT or not {"block", "d-block"}.isdisjoint((attributes.get("class") or "").split())
