"""A page's text as blocks under their headings."""

from itertools import accumulate, islice

from dof_core.language.money import find_money
from dof_core.language.wordlists import has
from dof_core.model.surfaces import Surface
from dof_core.reading.dom.layout import Block, Layout
from dof_core.watch.content import Paragraph

_PROSE_WORDS = 14
_LINK_WORDS = 12
_CARD_LINES = 45
LEGAL_DOCUMENTS = {"legal_terms", "legal_privacy"}


def read_blocks(layout: Layout, surface: Surface) -> tuple[Paragraph, ...]:
    span = _document_span(layout) if surface in LEGAL_DOCUMENTS else _content_span(layout)
    terms = _term_lines(layout) if surface == "pricing" else set()
    blocks = []
    heading = label = ""
    for line in layout.blocks:
        is_body = line.index in span and _is_content(line, surface)
        if is_body and _is_heading(line):
            heading = line.text[:120]
        text = line.text
        if any(map(str.isalpha, text)):
            label = text[:60]
        elif line.index in terms and text[0].isdigit():
            text = f"{label}: {text}"  # a bare figure in a table means nothing without its row
        blocks.append(Paragraph(text, heading if is_body else "", is_body, line.index in terms))
    return tuple(blocks)


def _is_content(line: Block, surface: Surface) -> bool:
    if line.is_button:
        # "Start a 14-day trial" is often the only place that gives the term.
        has_term = surface == "pricing" and any(map(str.isdigit, line.text)) and has("plans.offer", line.text)
        return has_term and line.zone != "chrome"
    if line.zone != "body" or (line.is_link and not line.inner.level and line.words < _LINK_WORDS):
        return False
    if surface == "pricing" and line.words < 4 and has("plans.badges", line.text):
        return False
    if surface not in LEGAL_DOCUMENTS and line.words < 80 and has("page.cookie_notice", line.text):
        return False
    return line.words > 40 or not ("©" in line.text or has("page.boilerplate", line.text))


def _is_heading(line: Block) -> bool:
    is_bold = line.inner.tag in {"b", "strong"} and len(line.pieces) == 1 and line.words < 12
    return bool(line.inner.level) or (is_bold and line.box.tag not in {"td", "th"} and not has("page.dated", line.text))


def _term_lines(layout: Layout) -> set[int]:
    """What the plans give: lines in a table, or short ones in a box with a price."""
    sums = [0, *accumulate(line.words < 9 and bool(find_money(line.text)) for line in layout.blocks)]
    title = next((line.index for line in layout.blocks if line.inner.level == 1 and line.zone == "body"), 0)

    def is_term(line: Block) -> bool:
        if any(box.tag in {"td", "th"} or box.attribute("role") == "cell" for box in islice(line.box.outwards(), 3)):
            return True
        cards = (box for box in line.box.outwards() if box.end - box.start <= _CARD_LINES and box.start > title)
        is_entry = line.box.tag == "li" or (line.words < 9 and any(map(str.isdigit, line.text)))
        return is_entry and any(sums[box.end] > sums[box.start] for box in cards)

    return {line.index for line in layout.blocks if line.zone == "body" and not line.is_link and is_term(line)}


def _content_span(layout: Layout) -> range:
    """From the page's title, since notices stand above it, to where its footer starts."""
    lines = layout.blocks
    text = [0, *accumulate(len(line.text) * (line.zone == "body" and not line.is_link) for line in lines)]
    headings = [line for line in lines if line.inner.level and line.zone == "body" and text[line.index] < 400]
    title = min(headings, key=lambda line: line.inner.level > 1).index if headings else 0
    if headings and lines[title].inner.level > 1 and text[title] > 0.5 * text[-1]:
        title = 0
    notices = (
        line.index for line in lines if "©" in line.text and line.words < 40 and text[line.index] > 0.7 * text[-1]
    )
    return range(title, min(max(notices, default=len(lines)), _link_farm_start(layout)))


def _link_farm_start(layout: Layout) -> int:
    """An unmarked footer is the largest box at the end that is mostly links."""
    shown = [line for line in layout.blocks if line.zone == "body"]
    links = [0, *accumulate(line.zone == "body" and line.is_link and not line.inner.level for line in layout.blocks)]
    others = [0, *accumulate(line.zone == "body" and not line.is_link for line in layout.blocks)]
    for box in layout.boxes if shown else ():
        is_at_end = box.start <= shown[-1].index < box.end and others[box.start]
        if is_at_end and links[box.end] - links[box.start] >= max(5, 1.5 * (others[box.end] - others[box.start])):
            return box.start
    return len(layout.blocks)


def _document_span(layout: Layout) -> range:
    """The smallest box with nearly all of the prose."""
    prose = [0, *accumulate(len(line.text) * (line.zone == "body" and _is_prose(line)) for line in layout.blocks)]
    page = _content_span(layout)
    holding = [box for box in layout.boxes if prose[box.end] - prose[box.start] >= 0.95 * prose[-1]]
    if prose[-1] < 1500 or not holding or holding[-1].end - holding[-1].start < 3:
        return page
    return range(max(holding[-1].start, page.start), min(holding[-1].end, page.stop))


def _is_prose(line: Block) -> bool:
    return not line.is_link and (line.words >= _PROSE_WORDS or len(line.text) > 100)
