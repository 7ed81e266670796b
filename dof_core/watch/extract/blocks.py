"""A page's text as blocks under their headings."""

from itertools import accumulate

from dof_core.watch.content import Block, Surface
from dof_core.watch.extract.furniture import is_button
from dof_core.watch.extract.outline import Line, Outline
from dof_core.watch.vocabulary import has

_PROSE_WORDS = 14
_LINK_WORDS = 12
_DOCUMENTS = {"legal_terms", "legal_privacy"}


def read_blocks(outline: Outline, surface: Surface) -> tuple[Block, ...]:
    span = _document_span(outline) if surface in _DOCUMENTS else _content_span(outline)
    teasers = set() if surface in _DOCUMENTS else teaser_lines(outline)
    blocks = []
    heading = ""
    for line in outline.lines:
        is_body = line.index in span and line.index not in teasers and _is_content(line, surface)
        if is_body and (line.inner.level or _is_bold_heading(line)):
            heading = line.text[:120]
        blocks.append(Block(line.text, heading if is_body else "", is_body))
    return tuple(blocks)


def teaser_lines(outline: Outline) -> set[int]:
    """The sections that show other pages' headlines or customers' praise, known by their headings."""
    found = set()
    level = end = 0
    for line in outline.lines:
        if line.index >= end or 0 < line.inner.level <= level:
            end = 0
            if line.inner.level > 1 and line.words < 9 and has("page.teaser_headings", line.text):
                level = line.inner.level
                end = next((box.end for box in line.box.outwards() if box.end > line.index + 2), len(outline.lines))
        if end:
            found.add(line.index)
    return found


def _is_content(line: Line, surface: Surface) -> bool:
    if surface == "pricing" and line.zone != "chrome" and has("plans.offer", line.text) and _is_offer_button(line):
        return True
    if line.zone != "body" or is_button(line.inner):
        return False
    if line.is_link and not line.inner.level and line.words < _LINK_WORDS:
        return False
    return line.words > 40 or not ("©" in line.text or has("page.boilerplate", line.text))


def _is_offer_button(line: Line) -> bool:
    """Such as "Start a 14-day trial", which is often the only place that gives the term."""
    return is_button(line.inner) and any(map(str.isdigit, line.text))


def _is_bold_heading(line: Line) -> bool:
    return line.inner.tag in {"b", "strong"} and len(line.pieces) == 1 and line.words < 12


def _content_span(outline: Outline) -> range:
    """From the page's title, since notices stand above it, to the copyright line."""
    lines = outline.lines
    title = next((line.index for line in lines if line.inner.level == 1 and line.zone == "body"), 0)
    above = sum(len(line.text) for line in lines[:title] if line.zone == "body" and not line.is_link)
    return range(title if above < 400 else 0, _before_link_farm(outline))


def _before_link_farm(outline: Outline) -> int:
    """Where an unmarked footer starts: the largest box at the end that is mostly links."""
    shown = [line for line in outline.lines if line.zone == "body"]
    links = [0, *accumulate(line.zone == "body" and line.is_link and not line.inner.level for line in outline.lines)]
    others = [0, *accumulate(line.zone == "body" and not line.is_link for line in outline.lines)]
    for box in outline.boxes if shown else ():
        is_at_end = shown[0].index < box.start <= shown[-1].index < box.end and others[box.start]
        if is_at_end and links[box.end] - links[box.start] >= max(5, 1.5 * (others[box.end] - others[box.start])):
            return box.start
    return len(outline.lines)


def _document_span(outline: Outline) -> range:
    """The smallest box with nearly all of the prose."""
    sizes = (len(line.text) * (line.zone == "body" and _is_prose(line)) for line in outline.lines)
    prose = [0, *accumulate(sizes)]
    page = _content_span(outline)
    holding = [box for box in outline.boxes if prose[box.end] - prose[box.start] >= 0.95 * prose[-1]]
    if prose[-1] < 1500 or not holding or holding[-1].end - holding[-1].start < 3:
        return page
    return range(max(holding[-1].start, page.start), min(holding[-1].end, page.stop))


def _is_prose(line: Line) -> bool:
    return not line.is_link and (line.words >= _PROSE_WORDS or len(line.text) > 100)
