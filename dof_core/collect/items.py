"""Whether the page behind a newsroom's item is that item's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from dof_core.model.hits import Hit
from dof_core.reading.dates.ladder import choose_date
from dof_core.reading.page import Page
from dof_core.reading.titles import HEADLINE_WORDS, is_same_headline, share_told

_OTHER_DAYS = 6
_TELLS_IT = 0.9
_TOUCHES_IT = 0.34


@dataclass(frozen=True, slots=True)
class ListedItem:
    """What a feed or listing says of a release."""

    headline: str
    day: date | None
    summary: str
    shares_page: bool

    def heads(self, page: Page) -> bool:
        """A title that is too short to be a headline gives no ground for doubt."""
        if len(self.headline.split()) < HEADLINE_WORDS and not self.shares_page:
            return True
        return self._is_titled(page.title)

    def section_in(self, sections: Sequence[Hit]) -> Hit | None:
        """One dated section is an article under a label such as "Press release", and is read as any other."""
        if not self.shares_page and sum(bool(section.stamp) for section in sections) < 2:
            return None
        own = [section for section in sections if self._is_titled(section.title)]
        return next((s for s in own if s.stamp and s.stamp.day == self.day), next(iter(own), None))

    def fit_of(self, page: Page, *, is_redirected: bool) -> Literal["own", "other", "unrelated"]:
        """For a page under another title. The item links to an `other` page, or an `unrelated` one is served."""
        if self.shares_page:
            return "other"
        told, stamp = (
            share_told(self.headline, f"{page.title}\n{page.markdown}"),
            choose_date(page.stamps, seen_on=None),
        )
        if told >= _TELLS_IT:
            return "own"
        if stamp and self.day and abs((stamp.day - self.day).days) > (_OTHER_DAYS if told > 0.5 else 1):
            return "unrelated" if is_redirected else "other"
        is_foreign = told < _TOUCHES_IT or (is_redirected and told <= 0.5)
        return "unrelated" if is_foreign and not stamp else "own"

    def _is_titled(self, title: str) -> bool:
        return is_same_headline(self.headline, title) and share_told(self.headline, title) > 0.5
