"""The date that a page shows its readers: microdata, a `<time>`, a byline or a dateline."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from dof_core.model.dates import Rung, Stamp
from dof_core.model.text import squeeze
from dof_core.reading.dates.datelines import Label, is_in_range, is_sentence, label_in, label_of, opens_story
from dof_core.reading.dates.datetext import DateStyle, find_dates, parse_date
from dof_core.reading.dates.places import DATE_CHARS, FAR, LINE_CHARS, Places, Shown
from dof_core.reading.dom import roles
from dof_core.reading.dom.layout import HEADINGS, Block, Layout, Marked

_CAPTION_CHARS = 50
_DIGIT = re.compile(r"\d")
_SIGN_OFF = re.compile(
    r"\W*(?:(?:first |originally )?(?:published|posted)|veröffentlicht|publié|publicado|"
    r"this (?:entry|post|article|story) was|dieser (?:beitrag|artikel|eintrag))",
    re.IGNORECASE,
)


def shown_stamps(
    layout: Layout, headline: int | None, article: list[int], style: DateStyle, edited: set[date], search_far: bool
) -> Iterator[Stamp]:
    """At most one for each rung. `edited` holds the days on which the page says that it was changed."""
    page = Places(layout, headline, article)
    shown = [*_marked(layout, style), *_written(layout, page.reach(), style)]
    measured = [(page.distance(one), one) for one in shown if one.label in {"published", "none"}]
    sure = [(distance, one) for distance, one in measured if distance is not None and not one.is_doubtful]
    doubtful = [(d, one) for d, one in measured if d is not None and one.stamp and one.stamp.day not in edited]
    ranked = sorted(sure or doubtful, key=lambda pair: pair[0])
    if not ranked and search_far:
        everywhere = [*shown, *_written(layout, range(len(layout.blocks)), style)]
        ranked = [(FAR, one) for one in page.lone(everywhere)]
    rungs: set[Rung] = set()
    for distance, one in ranked:
        if not one.stamp:
            return  # The date is shown but cannot be read, and one farther off is some other thing's.
        is_near = distance <= ranked[0][0] + 3 or one.position == ranked[0][1].position
        if one.stamp.rung == "time" and any(_belies(other, one) for _, other in ranked):
            continue
        if one.stamp.rung not in rungs and (is_near or one.stamp.rung == "meta"):
            rungs.add(one.stamp.rung)
            yield one.stamp


def _belies(line: Shown, time: Shown) -> bool:
    """Whether the line of a `<time>` says that it was published days before the element's value."""
    is_own_line = line.position == time.position and line.label == "published"
    return bool(is_own_line and line.stamp and time.stamp and (time.stamp.day - line.stamp.day).days > 1)


def _marked(layout: Layout, style: DateStyle) -> Iterator[Shown]:
    for marked in layout.marked[:FAR]:
        attributes = marked.node.attributes
        is_microdata = "datepublished" in (attributes.get("itemprop") or attributes.get("property") or "").lower()
        text = attributes.get("datetime") or attributes.get("content") or attributes.get("title")
        if not (text or is_microdata):
            yield from _run_together(layout, marked, style)
        elif stamp := parse_date(text or marked.node.text(), "meta" if is_microdata else "time", style):
            label = "published" if is_microdata else _marked_label(layout, marked)
            yield Shown(stamp, marked.position, marked.box, label, True, True, True, _is_doubtful(marked.role))


def _run_together(layout: Layout, marked: Marked, style: DateStyle) -> Iterator[Shown]:
    """A date that only styles set apart from the words beside it, as in `<span>4 May 2026</span><span>10:30</span>`."""
    if marked.position >= len(layout.blocks) or marked.node.tag == marked.box.tag:
        return
    own, line = squeeze(marked.node.text()[:LINE_CHARS]), layout.blocks[marked.position].text
    before, found, after = line.partition(own or "\n")
    if found and ((before[-1:].strip() and not after) or (after[:1].isalnum() and not before)):
        for mention in find_dates(own, style)[:1]:
            label, stamp = _marked_label(layout, marked), mention.stamp("dateline")
            yield Shown(stamp, marked.position, marked.box, label, True, True, True, _is_doubtful(marked.role))


def _is_doubtful(role: int) -> bool:
    return role & (roles.UPDATED | roles.PUBLISHED) == roles.UPDATED


def _marked_label(layout: Layout, marked: Marked) -> Label:
    node, parent = marked.node, marked.node.parent
    before = node.prev
    while before and before.is_empty_text_node:
        before = before.prev
    before = before or (parent.prev if parent and parent.tag == "span" else None)
    lead_in = squeeze(before.text())[-25:] if before and before.tag not in {"time", *HEADINGS} else ""
    label = label_in(f"{_DIGIT.split(lead_in)[-1]} {_DIGIT.split(squeeze(node.text())[:30])[0]}")
    if label == "none" and not lead_in:
        label = _label_above(layout, marked.position)
    if label != "none":
        return label
    role = marked.role | (roles.role_of_names(parent.attrs.get("class") or "") & roles.MODIFIED if parent else 0)
    return "modified" if role & roles.MODIFIED else "published" if role & roles.PUBLISHED else "none"


def _label_above(layout: Layout, at: int) -> Label:
    """A label on a line of its own, as in a definition list."""
    above = layout.blocks[at - 1] if at else None
    is_label = above and len(above.text) < 25 and above.box.tag != "h1" and not above.linked and "©" not in above.text
    return label_in(above.text) if above and is_label and not _DIGIT.search(above.text) else "none"


def _written(layout: Layout, positions: Iterable[int], style: DateStyle) -> Iterator[Shown]:
    marks: dict[int, int] = {}
    for marked in layout.marked:
        marks[marked.position] = marks.get(marked.position, 0) | marked.role
    for at in positions:
        block = layout.blocks[at]
        text = block.text[: 2 * LINE_CHARS]
        mentions = find_dates(text, style)
        role = marks.get(at, 0) | block.box.role
        is_marked = at in marks or bool(role & roles.DATE)
        in_byline = bool(block.box.within & roles.BYLINE)
        is_byline = is_marked or in_byline
        previous = 0
        for mention in mentions:
            label = label_of(text, mention, previous)
            previous = mention.end
            if label == "none" and mention.start < 12:
                label = _label_above(layout, at)
            if label == "none" and role & roles.MODIFIED and len(mentions) == 1:
                label = "modified"
            is_bare = opens_story(text, mention) or mention.end - mention.start > len(block.text) - 15
            is_line = _is_line(block, is_byline) or (is_marked and in_byline and mention.start < DATE_CHARS)
            is_called = label == "published" and (is_byline or block.box.within or _SIGN_OFF.match(text))
            if (is_bare or is_line or is_called) and not is_in_range(text, mention):
                is_doubtful = _is_doubtful(role) and label == "none" and len(mentions) == 1
                yield Shown(
                    mention.stamp("dateline"), at, block.box, label, is_marked, is_bare, not mention.start, is_doubtful
                )


def _is_line(block: Block, is_byline: bool) -> bool:
    """A short line that gives a date, and is no sentence or caption that mentions one."""
    if len(block.text) > LINE_CHARS:
        return False
    is_caption = block.box.within & roles.EXTRAS and len(block.text) > _CAPTION_CHARS
    return is_byline or not (is_caption or is_sentence(block.text, block.box.tag in HEADINGS))
