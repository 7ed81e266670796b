"""The date that a page shows its readers: microdata, a `<time>`, a byline or a dateline.

Pages show many dates. The one that counts stands by the headline, opens the text, or signs the post off.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from dof_core.dates import Rung, Stamp
from dof_core.reading import roles
from dof_core.reading.datelines import Label, is_in_range, is_sentence, label_in, label_of, opens_story
from dof_core.reading.datetext import Habit, find_dates, stamp_of
from dof_core.reading.furniture import leads_away
from dof_core.reading.layout import HEADINGS, Box, Layout, Marked
from dof_core.reading.text import squeeze

_LINE_CHARS = 130
# Distances are in blocks.
_BEFORE = 6
_AFTER = 30
_AFTER_ARTICLE = 6
_FAR = 100
_FIELD = re.compile(r"[^\d:]{2,20}: ")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, slots=True)
class _Shown:
    stamp: Stamp | None
    position: int
    box: Box
    label: Label
    is_marked: bool
    """Its markup says that it is a date."""
    is_bare: bool = False
    """It is a line of its own, or a dateline."""
    leads: bool = True
    """It opens its line, or is an element of its own."""
    is_doubtful: bool = False
    """Its class is `updated`, which many blog themes put on their only date."""


def shown_stamps(
    layout: Layout, headline: int | None, article: list[int], habit: Habit, edited: set[date], search_far: bool
) -> Iterator[Stamp]:
    """At most one for each rung. `edited` holds the days on which the page says that it was changed."""
    page = _Page(layout, headline, article)
    shown = [*_marked(layout, habit), *_written(layout, page.reach(), habit)]
    measured = [(page.distance(one), one) for one in shown if one.label in {"published", "none"}]
    sure = [(distance, one) for distance, one in measured if distance is not None and not one.is_doubtful]
    doubtful = [(d, one) for d, one in measured if d is not None and one.stamp and one.stamp.day not in edited]
    ranked = sorted(sure or doubtful, key=lambda pair: pair[0])
    if not ranked and search_far:
        everywhere = [*shown, *_written(layout, range(len(layout.blocks)), habit)]
        ranked = [(_FAR, one) for one in page.lone(everywhere)]
    rungs: set[Rung] = set()
    for distance, one in ranked:
        if not one.stamp:
            return  # The date is shown but cannot be read, and one farther off is some other thing's.
        is_near = distance <= ranked[0][0] + 3 or one.position == ranked[0][1].position
        if one.stamp.rung not in rungs and (is_near or one.stamp.rung == "meta"):
            rungs.add(one.stamp.rung)
            yield one.stamp


class _Page:
    """The places where a page's own date may stand."""

    def __init__(self, layout: Layout, headline: int | None, article: list[int]) -> None:
        self.blocks = layout.blocks
        self.start = article[0] if article else headline or 0
        self.end = article[-1] if article else self.start
        self.headline = headline
        self.top = self.start if headline is None else headline
        long = (at for at in article if len(self.blocks[at].text) > _LINE_CHARS)
        first = next(long, self.start + 8)
        self.opening = min(next(long, first + 1), self.start + _AFTER, self.end)
        sentences = (at for at in article if len(self.blocks[at].text) > 80 and self.blocks[at].text.endswith("."))
        self.first_sentence = next(sentences, self.end)

    def reach(self) -> list[int]:
        near = {
            *range(self.top - 2 * _BEFORE, self.top + _AFTER),
            *range(self.start - _AFTER, self.opening + 1),
            *range(self.end - 2, self.end + 3 * _AFTER_ARTICLE),
        }
        return sorted(at for at in near if 0 <= at < len(self.blocks))

    def distance(self, shown: _Shown) -> float | None:
        """Nothing where the date is out of reach, or is some other thing's."""
        if self._is_told_of(shown) or (shown.box.within & roles.ELSEWHERE and not self._is_own_note(shown)):
            return None
        at, is_called = shown.position, shown.label == "published"
        is_told = is_called or shown.is_marked
        merit = 6 * is_called + 2 * shown.is_marked + 2 * shown.is_bare
        merit -= 4 * bool(shown.box.within & (roles.EXTRAS | roles.HIDDEN | roles.ELSEWHERE))
        if at < self.top and (self._is_in_masthead(shown) or self._is_by_a_story(shown)) and self.top <= self.start:
            return None
        if self.top - _BEFORE * (1 + is_told) <= at < self.top:
            return 2.0 * (self.top - at) - merit
        if self.top <= at <= max(self.opening, self.top + 1):
            return min(at - self.top, _AFTER) / 2 - merit
        if self.start - _BEFORE <= at <= self.opening and not self._is_in_masthead(shown):
            return _AFTER / 2 + abs(self.start - at) - merit
        if (is_told or shown.is_bare) and self.end - 2 <= at <= self.end + _AFTER_ARTICLE * (1 + 2 * is_called):
            return _AFTER + at - self.end - merit if is_called or not self._is_by_a_story(shown) else None
        return _FAR if is_called and shown.is_marked and not self._is_by_a_story(shown) else None

    def lone(self, shown: list[_Shown]) -> list[_Shown]:
        """The page's only date that belongs to nothing else, wherever it stands."""
        free = [
            one
            for one in shown[: 2 * _FAR]
            if one.label in {"published", "none"}
            and not (one.is_doubtful or self._is_told_of(one) or one.box.within & (roles.COMMENTS | roles.HIDDEN))
            and (one.label == "published" or one.is_marked or one.is_bare or one.box.within & roles.BYLINE)
            and (one.label == "published" or not self.opening < one.position < self.end)
            and (one.label == "published" or not one.box.within & roles.OTHER_STORIES)
            and not (one.position < self.top and one.label == "none" and self._is_in_masthead(one))
            and not self._is_by_a_story(one)
            and not _is_in_site_footer(one.box)
        ]
        chosen = [one for one in free if one.label == "published"] or free
        return chosen if len({one.stamp and one.stamp.day for one in chosen}) == 1 else []

    def _is_told_of(self, shown: _Shown) -> bool:
        """A date in the headline, or in the text's tables and lists, is the story's subject."""
        if self.first_sentence < shown.position <= self.end and not shown.box.within & roles.BYLINE:
            above = self.blocks[shown.position - 1].text
            is_listed = shown.box.tag in {"td", "th", "li", "dd"} or (above.endswith(":") and " " in above)
            if is_listed or (not shown.is_marked and _FIELD.match(self.blocks[shown.position].text)):
                return shown.label != "published"
        if shown.position == self.headline and shown.box.tag in HEADINGS:
            return not shown.leads
        return "blockquote" in {shown.box.tag, shown.box.parent and shown.box.parent.tag}

    def _is_by_a_story(self, shown: _Shown) -> bool:
        """Whether its smallest box also holds the title of something else."""
        box = shown.box
        while box.parent and box.end - box.start < 2 and box.tag != "li":
            box = box.parent
        near = range(max(box.start, shown.position - 2), min(box.end, shown.position + 3))
        if (self.headline is not None and box.start <= self.headline < box.end and shown.position <= self.start) or (
            shown.label == "published" and not shown.box.within & roles.OTHER_STORIES and box.end - box.start > 4
        ):
            return False
        is_aside = not box.start <= self.end < box.end
        others = (self.blocks[at] for at in near if at != shown.position)
        is_own_link = shown.position in near and leads_away(self.blocks[shown.position])
        return is_own_link or any(leads_away(block) or (is_aside and block.box.tag in HEADINGS) for block in others)

    def _is_in_masthead(self, shown: _Shown) -> bool:
        """Today's date stands there."""
        box, header = shown.box, False
        while box.parent and not box.start <= self.top < box.end:
            header = header or box.tag == "header" or bool(box.role & roles.CHROME)
            box = box.parent
        between = self.blocks[shown.position + 1 : self.top][:_AFTER]
        has_menu = sum(block.box.within & roles.CHROME and len(block.text) for block in between) > 80
        return has_menu or (
            header and box.tag not in {"article", "main"} and box.start <= 3 and not shown.box.within & roles.BYLINE
        )

    def _is_own_note(self, shown: _Shown) -> bool:
        """A post's own footer or side note: small, beside the post, and leading to no other story."""
        box = shown.box
        while box.parent and box.parent.within & roles.ELSEWHERE:
            box = box.parent
        if box.end - box.start > 8 or not box.parent:
            return False
        inside = self.blocks[box.start : box.end]
        has_titles = any(block.box.tag in HEADINGS or leads_away(block) for block in inside)
        if shown.label == "published":
            return (
                box.parent.parent is not None
                and not box.within & roles.COMMENTS
                and not (has_titles and box.within & roles.OTHER_STORIES)
            )
        if has_titles and not box.role & roles.DATE:
            return False
        if shown.position <= self.start:
            return abs(shown.position - self.top) <= 3
        return (
            box.parent.tag == "article"
            and box.parent.start <= self.end < box.parent.end
            and not box.role & roles.COMMENTS
        )


def _is_in_site_footer(box: Box) -> bool:
    in_footer = False
    while box.parent and box.tag != "article":
        in_footer = in_footer or box.tag == "footer" or "footer" in box.names.split()
        box = box.parent
    return in_footer and box.tag != "article"


def _marked(layout: Layout, habit: Habit) -> Iterator[_Shown]:
    for marked in layout.marked[:_FAR]:
        attributes = marked.node.attributes
        is_microdata = "datepublished" in (attributes.get("itemprop") or attributes.get("property") or "").lower()
        text = attributes.get("datetime") or attributes.get("content") or attributes.get("title")
        if not (text or is_microdata):
            continue
        if stamp := stamp_of(text or marked.node.text(), "meta" if is_microdata else "time", habit):
            label = "published" if is_microdata else _marked_label(layout, marked)
            yield _Shown(stamp, marked.position, marked.box, label, True, True, True, _is_doubtful(marked.role))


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
    is_label = above and len(above.text) < 25 and above.box.tag != "h1" and not above.linked
    return label_in(above.text) if above and is_label and not _DIGIT.search(above.text) else "none"


def _written(layout: Layout, positions: Iterable[int], habit: Habit) -> Iterator[_Shown]:
    marks: dict[int, int] = {}
    for marked in layout.marked:
        marks[marked.position] = marks.get(marked.position, 0) | marked.role
    for at in positions:
        block = layout.blocks[at]
        text = block.text[: 2 * _LINE_CHARS]
        mentions = find_dates(text, habit)
        role = marks.get(at, 0) | block.box.role
        is_marked = at in marks or bool(role & roles.DATE)
        previous = 0
        for mention in mentions:
            label = label_of(text, mention, previous)
            previous = mention.end
            if label == "none" and mention.start < 12:
                label = _label_above(layout, at)
            if label == "none" and role & roles.MODIFIED and len(mentions) == 1:
                label = "modified"
            is_byline = is_marked or bool(block.box.within & roles.BYLINE)
            is_bare = opens_story(text, mention) or mention.end - mention.start > len(block.text) - 15
            is_line = len(block.text) <= _LINE_CHARS and (is_byline or not is_sentence(text, block.box.tag in HEADINGS))
            is_called = label == "published" and (is_byline or block.box.within or _SIGN_OFF.match(text))
            if (is_bare or is_line or is_called) and not is_in_range(text, mention):
                is_doubtful = _is_doubtful(role) and label == "none" and len(mentions) == 1
                yield _Shown(
                    mention.stamp("dateline"), at, block.box, label, is_marked, is_bare, not mention.start, is_doubtful
                )


_SIGN_OFF = re.compile(
    r"\W*(?:(?:first |originally )?(?:published|posted)|veröffentlicht|publié|publicado|"
    r"this (?:entry|post|article|story) was|dieser (?:beitrag|artikel|eintrag))",
    re.IGNORECASE,
)
