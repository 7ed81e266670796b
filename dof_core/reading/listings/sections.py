"""A page that holds several releases itself, each under a heading."""

from dataclasses import replace
from html import escape

from dof_core.model.dates import Stamp
from dof_core.model.hits import Hit
from dof_core.model.text import squeeze
from dof_core.reading.dates.datelines import label_of, opens_story
from dof_core.reading.dates.datetext import DateStyle, find_dates, site_date_style
from dof_core.reading.dom import roles
from dof_core.reading.dom.html import Tree, declared_language, parse_html
from dof_core.reading.dom.layout import Block, Layout
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.problems import Problem

_HEADINGS = ("h2", "h3", "h4", "h5", "summary", "dt")
_HEADLINE_WORDS = 3
_DATE_LINE_CHARS = 60
_LEAST_CHARS = 80


def read_sections(body: bytes, url: str, content_type: str = "") -> list[Hit]:
    tree = parse_html(body, content_type)
    return [] if isinstance(tree, Problem) else _sections(tree, lay_out(tree), url)


def _sections(tree: Tree, layout: Layout, url: str) -> list[Hit]:
    """Those under the level of heading that has the most dated ones."""
    blocks = [block for block in layout.blocks if not block.box.role & roles.EXTRAS and not _is_framed(block)]
    style = site_date_style((block.text for block in blocks), declared_language(tree), url)
    levels = [_under(tag, blocks, style, url) for tag in _HEADINGS]
    return max(levels, key=lambda found: (sum(bool(section.stamp) for section in found), len(found)))


def inline_items(tree: Tree, layout: Layout, url: str) -> tuple[Hit, ...]:
    """The dated sections, as the items of a listing."""
    dated = [section for section in _sections(tree, layout, url) if section.stamp]
    anchors = {
        squeeze(node.text()): anchor
        for node in (tree.css(", ".join(_HEADINGS)) if dated else ())
        if (anchor := node.attrs.get("id") or (node.parent and node.parent.attrs.get("id")))
    }
    page = url.partition("#")[0]
    return tuple(replace(s, url=f"{page}#{anchors[s.title]}") if s.title in anchors else s for s in dated)


def _is_framed(block: Block) -> bool:
    return any(box.tag in {"nav", "footer", "aside"} for box in block.box.outwards())


def _under(tag: str, blocks: list[Block], style: DateStyle, url: str) -> list[Hit]:
    closing = {"h1", *_HEADINGS[: _HEADINGS.index(tag) + 1]}
    edges = [at for at, block in enumerate(blocks) if block.box.tag in closing]
    spans = [
        (start, end)
        for start, end in zip(edges, [*edges[1:], len(blocks)], strict=False)
        if (head := blocks[start]).box.tag == tag and len(head.text.split()) >= _HEADLINE_WORDS
    ]
    # Dates stand all above their headings or all below them, and the first one shows which.
    is_above = bool(spans) and spans[0][0] > 0 and _is_date_line(blocks[spans[0][0] - 1], style)
    sections = []
    for start, end in spans:
        text = blocks[start + 1 : end]
        if is_above and text and _is_date_line(text[-1], style):
            text = text[:-1]
        near = [blocks[start - 1]] if is_above else text[:2]
        if sum(len(block.text) - block.linked for block in text) >= _LEAST_CHARS:
            html = "".join(f"<p>{escape(block.text)}</p>" for block in text if not _is_date_line(block, style))
            stamp = next(filter(None, (_published(block, style) for block in near)), None)
            sections.append(Hit(url, blocks[start].text, stamp, html=html, shares_page=True))
    return sections


def _is_date_line(block: Block, style: DateStyle) -> bool:
    return len(block.text) <= _DATE_LINE_CHARS and bool(_published(block, style))


def _published(block: Block, style: DateStyle) -> Stamp | None:
    text = block.text[:200]
    for mention in find_dates(text, style)[:1]:
        is_own_line = len(text) <= _DATE_LINE_CHARS and label_of(text, mention) in {"none", "published"}
        if is_own_line or opens_story(text, mention):
            return mention.stamp("listing")
    return None
