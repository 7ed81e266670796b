"""Where a page's own date may stand: by the headline, at the text's opening, or in the post's sign-off."""

import re
from dataclasses import dataclass

from dof_core.model.dates import Stamp
from dof_core.reading.dates.datelines import Label
from dof_core.reading.dom import roles
from dof_core.reading.dom.furniture import leads_away
from dof_core.reading.dom.layout import HEADINGS, Block, Box, Layout

LINE_CHARS = 130
DATE_CHARS = 35
# Distances are in blocks.
_BEFORE = 6
_AFTER = 30
_AFTER_ARTICLE = 6
FAR = 100
_FIELD = re.compile(r"[^\d:]{2,20}: ")


@dataclass(frozen=True, slots=True)
class Shown:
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


class Places:
    """The places where a page's own date may stand."""

    def __init__(self, layout: Layout, headline: int | None, article: list[int]) -> None:
        self.blocks = layout.blocks
        self.start = article[0] if article else headline or 0
        self.end = article[-1] if article else self.start
        self.headline = headline
        self.top = self.start if headline is None else headline
        long = (at for at in article if len(self.blocks[at].text) > LINE_CHARS)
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

    def distance(self, shown: Shown) -> float | None:
        """Nothing where the date is out of reach, or is some other thing's."""
        is_elsewhere = shown.box.within & roles.ELSEWHERE
        if self._is_told_of(shown) or (is_elsewhere and not (self._is_own_note(shown) or self._is_byline(shown))):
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
        return FAR if is_called and shown.is_marked and not self._is_by_a_story(shown) else None

    def lone(self, shown: list[Shown]) -> list[Shown]:
        """The page's only date that belongs to nothing else, wherever it stands."""
        free = [
            one
            for one in shown[: 2 * FAR]
            if one.label in {"published", "none"}
            and not (one.is_doubtful or self._is_told_of(one) or one.box.within & (roles.COMMENTS | roles.HIDDEN))
            and (one.label == "published" or one.is_marked or one.is_bare or one.box.within & roles.BYLINE)
            and (one.label == "published" or not self.opening < one.position < self.end)
            and (one.label == "published" or not one.box.within & roles.OTHER_STORIES)
            and not (one.position < self.top and one.label == "none" and self._is_in_masthead(one))
            and not self._is_by_a_story(one)
            and not _is_in_site_footer(one.box)
        ]
        microdata = [one for one in shown if one.stamp and one.stamp.rung == "meta"]
        own = [one for one in microdata if len(microdata) == 1 and not one.box.within & roles.ELSEWHERE]
        chosen = [one for one in free if one.label == "published"] or free or own
        return chosen if len({one.stamp and one.stamp.day for one in chosen}) == 1 else []

    def _is_told_of(self, shown: Shown) -> bool:
        """A date in the headline, or in the text's tables and lists, is the story's subject."""
        is_in_text = self.first_sentence < shown.position <= self.end
        if is_in_text and not (shown.box.within & roles.BYLINE or self._is_in_head(shown)):
            above = self.blocks[shown.position - 1].text
            is_listed = shown.box.tag in {"td", "th", "li", "dd"} or (above.endswith(":") and " " in above)
            if is_listed or (not shown.is_marked and _FIELD.match(self.blocks[shown.position].text)):
                return shown.label != "published"
        if shown.position == self.headline and shown.box.tag in HEADINGS:
            return not shown.leads
        return "blockquote" in {shown.box.tag, shown.box.parent and shown.box.parent.tag}

    def _is_by_a_story(self, shown: Shown) -> bool:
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
        return is_own_link or any(leads_away(block) or (is_aside and _is_title(block)) for block in others)

    def _is_in_head(self, shown: Shown) -> bool:
        """In the `<header>` that holds the headline."""
        box = shown.box
        while box.parent and box.tag != "header":
            box = box.parent
        return box.tag == "header" and box.start <= self.top < box.end <= self.end

    def _is_byline(self, shown: Shown) -> bool:
        """Between the headline and the text, whatever its box is called, with no other title in between."""
        at = shown.position
        if self.headline is None or not self.top < at <= min(self.opening, self.top + _BEFORE):
            return False
        has_titles = any(block.linked and _is_title(block) for block in self.blocks[self.top + 1 : at + 3])
        is_a_comment = shown.box.within & roles.COMMENTS and not self._is_in_head(shown)
        is_a_link = leads_away(self.blocks[at]) and len(self.blocks[at].text) > DATE_CHARS
        return shown.is_marked and not (has_titles or is_a_comment or is_a_link)

    def _is_in_masthead(self, shown: Shown) -> bool:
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

    def _is_own_note(self, shown: Shown) -> bool:
        """A post's own footer or side note: small, beside the post, and leading to no other story."""
        box = shown.box
        while box.parent and box.parent.within & roles.ELSEWHERE:
            box = box.parent
        if box.end - box.start > 8 or not box.parent:
            return False
        inside = self.blocks[box.start : box.end]
        has_titles = any(block.box.tag in HEADINGS or leads_away(block) for block in inside)
        if shown.label == "published":
            has_titles = any(_is_title(block) or leads_away(block) for block in inside)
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


def _is_title(block: Block) -> bool:
    """A short heading without a link is a label, such as "Published" or "Share this"."""
    return block.box.tag in HEADINGS and (block.linked > 0 or len(block.text) > 20)


def _is_in_site_footer(box: Box) -> bool:
    in_footer = False
    while box.parent and box.tag != "article":
        in_footer = in_footer or box.tag == "footer" or "footer" in box.classes.split()
        box = box.parent
    return in_footer and box.tag != "article"
