"""The one walk over a page's tree."""

import re

from selectolax.lexbor import LexborNode

from dof_core.reading.dom import roles
from dof_core.reading.dom.html import Tree
from dof_core.reading.dom.layout import HEADINGS, Block, Box, Layout, Marked, Piece, join_pieces
from dof_core.reading.text import words

_BOXES = HEADINGS | words(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer"
    " form header hgroup hr li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul"
)
_IN_TEXT = words("a abbr b bdi cite code del em font i ins kbd mark q s small span strike strong sub sup time u wbr")
_UNSEEN = words(
    "script style template svg iframe object embed video audio canvas select textarea input source"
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


def lay_out(tree: Tree, *, in_detail: bool = False) -> Layout:
    """Runs once per node of every page, so it is one flat loop. The tree is left as it was.

    Cards of people and prices need it `in_detail`: every element is then a box, blocks keep their pieces, and buttons
    and menus are read too. An article needs none of that, and is read faster without.
    """
    box = inner = Box("body", None, 0, 0, {})
    layout = Layout(boxes=[box])
    blocks = layout.blocks
    texts: list[str] = []
    pieces: list[Piece] = []
    linked = extras = links_open = extras_open = pre_open = 0
    continues = False
    role_of, unseen = roles.role_of, _UNSEEN if in_detail else _UNSEEN | {"button"}

    def close_block() -> None:
        nonlocal linked, extras, continues
        text = "".join(texts)
        if in_detail:
            text = join_pieces(pieces)
        else:
            text = text.rstrip().lstrip("\r\n") if pre_open else " ".join(text.split())
        if not text.isprintable():
            text = _INVISIBLE.sub("", text).rstrip()
        if text:
            shown = tuple(piece for piece in pieces if not piece.text.isspace()) if pieces else ()
            blocks.append(Block(len(blocks), text, box, linked, extras, continues, shown))
        texts.clear()
        pieces.clear()
        linked = extras = 0
        continues = False

    above: list[tuple[LexborNode, Box | None, bool, bool]] = []
    node = tree.body.first_child if tree.body else None
    while node is not None or above:
        if node is None:
            node, outer, is_link, is_extra = above.pop()
            links_open -= is_link
            extras_open -= is_extra
            if outer:
                if texts:
                    close_block()
                continues = False
                pre_open -= box.tag == "pre"
                box = outer
            if outer or in_detail:
                inner.end = len(blocks) + bool(texts)
                inner = inner.parent or inner
        elif (tag := node.tag or "") == "-text":
            text = node.text_content or ""
            if in_detail and (text := _INVISIBLE.sub("", text)) and (texts or not text.isspace()):
                pieces.append(Piece(text, inner))
            if text and not text.isspace():
                texts.append(text)
                if links_open:
                    linked += len(text.strip())
                if extras_open:
                    extras += len(text.strip())
            elif texts or (pre_open and not in_detail):
                texts.append(text if pre_open else " ")
        elif tag == "br":
            if pre_open and not in_detail:
                texts.append("\n")
            elif texts:
                close_block()
                continues = True
            else:
                continues = False
        elif tag == "img":
            box.has_picture = box.has_picture or not (texts or box.start < len(blocks))
        elif tag not in unseen and (tag != "noscript" or len(node.text()) > _FALLBACK_CHARS):
            attributes = node.attributes
            role = role_of(attributes) if attributes else 0
            inside = node.first_child
            is_block = tag in _BOXES or (in_detail and _stands_apart(tag, attributes, pieces))
            if is_block and texts:
                close_block()
            if is_block or in_detail:
                inner = _open_box(tag, inner, role, len(blocks), attributes)
                layout.boxes.append(inner)
            is_link = tag == "a" and not (attributes.get("href") or "tel:").startswith(_NOT_A_PAGE)
            is_extra = not is_block and role & _INLINE_FURNITURE != 0
            links_open += is_link
            extras_open += is_extra
            above.append((node, box if is_block else None, is_link, is_extra))
            if is_block:
                box, continues = inner, False
                pre_open += tag == "pre"
                if box.role & roles.CHROME and tag in _MENUS and not (in_detail or node.css_first(_NOT_IN_MENUS)):
                    # Menus are most of many pages' elements. One block stands for each.
                    texts.append(node.text(separator=" ", skip_empty=True)[:_MENU_CHARS])
                    linked, inside = _MENU_CHARS, None
            if role & roles.DATE or tag == "time":
                layout.marked.append(Marked(node, role, box, len(blocks)))
            node = inside
            continue
        node = node.next
    close_block()
    box.end = len(blocks)
    return layout


def _open_box(tag: str, parent: Box, role: int, start: int, attributes: dict[str, str | None]) -> Box:
    level = int(tag[1]) if tag in HEADINGS else 3 if attributes.get("role") == "heading" else parent.level
    link = (attributes.get("href") or parent.link) if tag == "a" else parent.link
    box = Box(tag, parent, role | roles.ROLE_OF_TAG.get(tag, 0), start, attributes, level, link)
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
