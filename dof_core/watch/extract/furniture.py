"""Telling a page's own content from what surrounds it on every page of the site."""

import re
from functools import lru_cache
from itertools import accumulate

from dof_core.language.wordlists import has, pattern
from dof_core.watch.extract.outline import Box, Outline, Zone

_BY_TAG: dict[str, Zone] = {"nav": "chrome", "aside": "aside", "form": "aside", "dialog": "aside", "button": "aside"}
_BY_ROLE: dict[str, Zone] = {
    **dict.fromkeys(("navigation", "contentinfo", "menu", "menubar", "search"), "chrome"),
    **dict.fromkeys(("dialog", "alertdialog", "alert", "complementary", "status", "tooltip", "banner"), "aside"),
}
_EDGE = re.compile(r"(?:^| )(?:(?:site|page|main|global|l|c)[-_]?)?(?:header|footer)|footer(?: |$)", re.IGNORECASE)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Utility and state classes borrow words such as `nav` and `sidebar` without being one.
_NO_NAME = re.compile(
    r"(?:text|bg|has|with|no|is|[pm][trblxy]?|[hw]|top|z|border|category|tag)-(?!bar|ban|nav)|.*[:\[]"
)
_BANNER_CHARS = 400
_NOTICE_LINES = 8
_STRICTNESS: tuple[Zone, ...] = ("body", "aside", "teaser", "chrome")


def mark_furniture(outline: Outline) -> None:
    """Set each box's zone."""
    page = _Totals(outline)
    main = next((box for box in outline.boxes if _is_main(box) and page.share(box) > 0.3), None)
    for box in outline.boxes:
        if box.parent is None or box.start == box.end:
            continue
        own = "body" if box.parent.zone == "chrome" else _zone_of(box, page)
        if own == "body" and main and (box.end <= main.start or box.start >= main.end) and not page.has_title(box):
            own = "aside"
        box.zone = max(own, box.parent.zone, key=_STRICTNESS.index)


class _Totals:
    """Running totals, so that any box is measured at once."""

    def __init__(self, outline: Outline) -> None:
        lines = self._lines = outline.lines
        self._text = [0, *accumulate(0 if line.is_link else len(line.text) for line in lines)]
        self._links = [0, *accumulate(sum(p.box.link is not None for p in line.pieces) for line in lines)]
        self._titles = [0, *accumulate(line.inner.level == 1 and not line.is_link for line in lines)]
        self._consents = [0, *accumulate(line.words < 5 and has("page.agree", line.text) for line in lines)]

    def text(self, box: Box) -> int:
        return self._text[box.end] - self._text[box.start]

    def share(self, box: Box) -> float:
        return self.text(box) / max(self._text[-1], 1)

    def links(self, box: Box) -> int:
        return self._links[box.end] - self._links[box.start]

    def has_title(self, box: Box) -> bool:
        return self._titles[box.end] > self._titles[box.start]

    def asks_consent(self, box: Box) -> bool:
        return self._consents[box.end] > self._consents[box.start]

    def is_cookie_notice(self, box: Box) -> bool:
        lines = self._lines[box.start : box.end] if box.end - box.start <= _NOTICE_LINES else []
        return any(has("page.cookie_notice", line.text) for line in lines)

    def is_last(self, box: Box) -> bool:
        return self._text[-1] - self._text[box.end] < 200


def _is_main(box: Box) -> bool:
    return box.tag == "main" or box.role == "main"


def _zone_of(box: Box, page: _Totals) -> Zone:
    if box.tag == "body" or box.level or _is_main(box):
        return "body"
    # A section's id is often its heading, such as "social-media" in a privacy policy.
    names = box.classes if box.tag == "section" else f"{box.classes} {box.id}"
    named = _named_zone(names)
    if page.asks_consent(box) and (_is_consent(names) or page.is_cookie_notice(box)) and not page.has_title(box):
        return "chrome"
    if box.tag == "nav" and page.text(box) < 2000 and page.links(box):
        return "chrome"
    if (page.share(box) > 0.5 and page.text(box) > _BANNER_CHARS) or page.has_title(box):
        return "body"
    if box.tag in {"header", "footer"} or _EDGE.search(names):
        is_footer = "footer" in f"{box.tag} {names.lower()}"
        # Cards have headers and footers too, with few links.
        if page.links(box) >= 4 or (box.parent and box.parent.tag == "body") or (is_footer and page.is_last(box)):
            return "chrome"
    if named == "chrome" and not page.links(box):
        named = "aside"
    return _BY_ROLE.get(box.role) or (named if named != "body" else _BY_TAG.get(box.tag, "body"))


@lru_cache(maxsize=8192)
def _is_consent(names: str) -> bool:
    return has("page.consent", _CAMEL.sub("-", names))


@lru_cache(maxsize=8192)
def _named_zone(names: str) -> Zone:
    words = " , ".join(_CAMEL.sub("-", name) for name in names.split() if not _NO_NAME.match(name))
    return next((zone for zone in _STRICTNESS[:0:-1] if pattern(f"page.{zone}").search(words)), "body")


def is_button(box: Box) -> bool:
    return any(
        b.tag == "button" or (b.link is not None and has("page.button", b.classes)) for b in (box, box.parent) if b
    )
