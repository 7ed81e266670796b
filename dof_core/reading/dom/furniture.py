"""Telling a page's furniture from the boxes that are only named like it.

Every kind of page is settled the same way: what wraps its main part is freed, and the rest passes its roles inwards.
The kinds differ in which roles count, and in what they mark by its shape beforehand.
"""

from itertools import accumulate

from dof_core.language.wordlists import has
from dof_core.reading.dom import roles
from dof_core.reading.dom.layout import HEADINGS, Block, Box, Layout, Zone

_NEVER_A_WRAPPER = roles.COMMENTS | roles.OVERLAY
_PICTURE_WRAPPERS = 4
_CAPTION_CHARS = 200
_UNDER_A_PICTURE = "br + em, br + i, br + small"
_BANNER_CHARS = 400
_NOTICE_BLOCKS = 8
_ZONES: dict[int, Zone] = {roles.FRAME: "chrome", roles.TEASER: "teaser", roles.NOTICE: "aside"}
_CARD_TAGS = frozenset(("div", "li", "article", "section"))


def settle_page(layout: Layout, *, is_legal: bool = False) -> None:
    """Sets `within` on every box, and `zone` on every block, of a company's page, which is laid out for its cards."""
    blocks = layout.blocks
    text = [0, *accumulate(0 if block.is_link else len(block.text) for block in blocks)]
    links = [0, *accumulate(sum(piece.box.link is not None for piece in block.pieces) for block in blocks)]
    consents = [0, *accumulate(block.words < 5 and has("page.agree", block.text) for block in blocks)]
    main = next((box for box in layout.boxes if _is_main(box) and _sum(text, box) > 0.3 * text[-1]), None)
    titles = [block.inner for block in blocks if block.inner.level == 1 and not block.is_link]
    for box in layout.boxes[1:]:
        if box.tag == "section":  # Its id is often its heading, such as "social-media" in a privacy policy.
            box.role = roles.role_of(box.attributes | {"id": ""})
        size, link_count = _sum(text, box), _sum(links, box)
        if box.level:
            box.role &= ~roles.SURROUNDINGS
        elif (_sum(consents, box) and _is_about_cookies(layout, box)) or (
            box.tag == "nav" and size < 2000 and link_count
        ):
            box.role |= roles.FRAME
        elif size > max(text[-1] / 2, _BANNER_CHARS):
            box.role &= ~roles.SURROUNDINGS
        # Cards have headers and footers too, with few links.
        elif box.role & roles.EDGE and (link_count >= 4 or _is_outermost(box, text[-1] - text[box.end])):
            box.role |= roles.FRAME
        elif box.role & roles.FRAME and not link_count:
            box.role = box.role & ~roles.FRAME | roles.NOTICE
        if main and (box.end <= main.start or box.start >= main.end):
            box.role |= roles.NOTICE
    _settle(layout, titles, roles.SURROUNDINGS)
    for block in blocks:
        within = max(block.pieces, key=lambda piece: len(piece.text)).box.within
        block.zone = next((zone for role, zone in _ZONES.items() if within & role), "body")
    _mark_teaser_sections(layout, is_legal)


def settle_article(layout: Layout, prose: list[int], headline: int | None) -> None:
    """The same for an article's page. `prose` has each block's characters of running text."""
    sums = [0, *accumulate(prose)]
    for box in layout.boxes:
        if box.role & roles.BODY and _sum(sums, box) > max(300, sums[-1] / 3):
            _free(box, roles.FURNITURE, unless=_NEVER_A_WRAPPER)
        elif (
            box.tag == "figure" and not any(map(_is_set_apart, layout.blocks[box.start : min(box.end, box.start + 3)]))
        ) or (box.tag == "form" and _sum(sums, box) < sums[-1] / 5):
            box.role |= roles.EXTRAS
        elif _is_data(box):
            box.role &= ~(roles.EXTRAS | roles.BYLINE)
    _mark_teasers(layout)
    _mark_captions(layout)
    _mark_other_articles(layout, sums, headline)
    _settle(layout, [] if headline is None else [layout.blocks[headline].box])
    for _ in range(4):
        if not (wrapper := _wrapper_of_the_text(layout, prose, sums, headline or 0)):
            return
        wrapper.role &= ~roles.FURNITURE
        _settle(layout, [])


def settle_listing(layout: Layout) -> None:
    """The same for a listing. Its title may stand in the site's header, which stays furniture."""
    title = next((box for box in layout.boxes if box.tag == "h1"), None)
    around = [box for box in title.outwards() if box.tag not in {"header", "nav"}][2:3] if title else []
    _settle(layout, around)


def unframed_blocks(layout: Layout) -> list[Block]:
    """Those of a page whose kind is not yet known. A box with a main heading, or paragraphs, is no frame."""
    framed = set()
    mains = [box.start for box in layout.boxes if box.tag in {"h1", "main"} and box.end > box.start][:20]
    paragraphs = [0, *accumulate(block.box.tag == "p" and len(block.text) > 100 for block in layout.blocks)]
    for box in layout.boxes:
        if box.parent in framed:
            framed.add(box)
        elif box.role & (roles.CHROME | roles.HIDDEN) or box.tag == "aside" or (box.tag == "header" and box.start < 3):
            may_wrap = not box.role & roles.OVERLAY and box.tag not in {"footer", "aside"}
            has_text = may_wrap and paragraphs[box.end] - paragraphs[box.start] > 1
            if not (has_text or any(box.start <= at < box.end for at in mains)):
                framed.add(box)
    return [block for block in layout.blocks if block.box not in framed]


def _settle(layout: Layout, titles: list[Box], kinds: int = roles.FURNITURE) -> None:
    for box in layout.boxes:
        if _is_main(box):
            _free(box, kinds, unless=_NEVER_A_WRAPPER)
    for box in titles:
        _free(box, kinds)
    for box in layout.boxes:
        if box.parent:
            box.within = box.parent.within | box.role & kinds


def leads_away(block: Block) -> bool:
    """Whether it reads as the linked title of another page."""
    return block.linked > 20 and block.linked * 2 > len(block.text) and not block.box.within & roles.BYLINE


def _free(box: Box | None, kinds: int, unless: int = 0) -> None:
    while box and not box.role & unless:
        box.role &= ~kinds
        box = box.parent


def _sum(totals: list[int], box: Box) -> int:
    return totals[box.end] - totals[box.start]


def _is_main(box: Box) -> bool:
    return box.tag == "main" or box.attributes.get("role") == "main"


def _is_about_cookies(layout: Layout, box: Box) -> bool:
    own = layout.blocks[box.start : box.end] if box.end - box.start <= _NOTICE_BLOCKS else []
    return bool(box.role & roles.CONSENT) or any(has("page.cookie_notice", block.text) for block in own)


def _is_outermost(edge: Box, text_after: int) -> bool:
    is_footer = edge.role & roles.CHROME
    return bool((edge.parent and edge.parent.tag == "body") or (is_footer and text_after < 200))


def _is_data(box: Box) -> bool:
    """A table's rows and cells are named after their figures: shares, credit, rating."""
    row = box.parent if box.tag in {"td", "th"} else box
    return row is not None and row.tag == "tr" and 1 < row.end - row.start <= row.column


def _is_set_apart(block: Block) -> bool:
    """A figure may hold a table, code or a quotation, and not a picture."""
    return block.box.tag in {"td", "th", "pre", "blockquote", "caption"}


def _wrapper_of_the_text(layout: Layout, prose: list[int], sums: list[int], top: int) -> Box | None:
    """The furniture with the most prose, if little else follows the headline."""
    suspects = (
        box
        for box in layout.boxes
        if box.within and box.parent and not box.parent.within and box.end > top
        if not box.role & _NEVER_A_WRAPPER and box.tag not in {"nav", "footer"}
    )
    box = max(suspects, key=lambda box: _sum(sums, box), default=None)
    if not box or (size := _sum(sums, box)) < 100:
        return None
    free = [(at, prose[at]) for at in range(top, len(prose)) if prose[at] and not layout.blocks[at].box.within]
    before = [chars for at, chars in free if at < box.start]
    paragraphs = sum(chars > 80 for chars in prose[box.start : box.end])
    titles = sum(map(leads_away, layout.blocks[box.start : box.end]))
    if not free:
        return box
    if titles * 2 > paragraphs and box.role & roles.ELSEWHERE:
        return None
    is_all_there_is = size > 5 * sum(chars for _, chars in free) and paragraphs > 3
    follows_lead = len(before) <= 1 and paragraphs > 1 and size > 2 * sum(before) and size * 2 > sum(c for _, c in free)
    return box if is_all_there_is or follows_lead else None


def _mark_teasers(layout: Layout) -> None:
    """Small boxes of one shape, each led by a link, tell other stories; so does a list of links."""
    alike: dict[tuple[Box | None, str, str], list[Box]] = {}
    for box in layout.boxes:
        if not 2 <= box.end - box.start <= 10 or box.role & roles.FURNITURE:
            continue
        own = layout.blocks[box.start : box.end]
        if box.tag == "ul" and all(map(_is_link_item, own)):
            box.role |= roles.EXTRAS
        elif box.tag in _CARD_TAGS and _is_teaser(own):
            alike.setdefault((box.parent, box.tag, box.classes[:8]), []).append(box)
    for group in alike.values():
        for box in group if len(group) > 1 else ():
            box.role |= roles.OTHER_STORIES


def _mark_teaser_sections(layout: Layout, is_legal: bool) -> None:
    """Those that show other pages' headlines or customers' praise, known by their headings."""
    level = end = 0
    for line in layout.blocks:
        if line.index >= end or 0 < line.inner.level <= level:
            end = 0
            is_teaser = line.inner.level > 1 and line.words < 9 and has("page.teaser_headings", line.text)
            if is_teaser and not (is_legal and has("page.legal_topics", line.text)):
                level = line.inner.level
                end = next((box.end for box in line.box.outwards() if box.end > line.index + 2), len(layout.blocks))
        if end and line.zone != "chrome":
            line.zone = "teaser"


def _mark_captions(layout: Layout) -> None:
    """A few words that share a box with a picture, and with nothing else. A sentence that flows round it is text."""
    for picture in (box for box in layout.boxes if box.has_picture):
        box = picture
        for _ in range(_PICTURE_WRAPPERS):
            box = box.parent if box.start == box.end and box.parent else box
        own = layout.blocks[box.start : min(box.end, box.start + 3)]
        is_short = len(own) < 3 and sum(len(block.text) for block in own) < _CAPTION_CHARS
        is_text = any(block.box.tag in HEADINGS or (block.box is picture and block.text[-1] == ".") for block in own)
        is_set_as_one = box.tag == "div" or (box.tag == "p" and box.node.css_first(_UNDER_A_PICTURE))
        if is_set_as_one and is_short and not (is_text or box.role & (roles.BODY | roles.LEAD)):
            box.role |= roles.EXTRAS


def _is_link_item(block: Block) -> bool:
    """A sentence with a link in it is not one."""
    size = len(block.text)
    return block.linked > max(15, size / 3) and not (size - block.linked > 25 and block.text.endswith("."))


def _is_teaser(blocks: list[Block]) -> bool:
    for block in blocks[:4]:
        if block.linked >= 15 and block.linked >= 0.9 * len(block.text):
            sizes = [len(block.text) for block in blocks]
            return sum(sizes) < 700 and sum(size > 110 for size in sizes) <= 1
        if len(block.text) > 200:
            break
    return False


def _mark_other_articles(layout: Layout, sums: list[int], headline: int | None) -> None:
    """Where the headline's `<article>` has its text, the others on the page are other stories."""
    articles = [box for box in layout.boxes if box.tag == "article"]
    own = next((box for box in reversed(articles) if headline is not None and box.start <= headline < box.end), None)
    if own and _sum(sums, own) > 200:
        for box in articles:
            if box.end <= own.start or box.start >= own.end:
                box.role |= roles.OTHER_STORIES
