"""What an element is for, as its tag, class, id and role say. The words are those that many sites share."""

import re
from functools import lru_cache

from dof_core.reading.text import words

CHROME = 1
"""The site's own frame: menus, footers, banners, forms."""
OTHER_STORIES = 2
"""Sidebars and boxes of related, popular or recent items."""
COMMENTS = 4
EXTRAS = 8
"""Things within an article that are not its text: captions, adverts, share buttons."""
BYLINE = 16
HIDDEN = 32
BODY = 64
LEAD = 128
DATE = 256
MODIFIED = 512
PUBLISHED = 1024
TITLE = 2048
UPDATED = 4096
"""The bare class `updated`, which need not mean that anything was."""
OVERLAY = 8192
"""A dialog or notice, which is never the article however long it is."""

ELSEWHERE = CHROME | OTHER_STORIES | COMMENTS
FURNITURE = ELSEWHERE | EXTRAS | BYLINE | HIDDEN

_WORDS = {
    CHROME: words(
        "nav navbar navigation navi menu submenu megamenu footer masthead breadcrumb breadcrumbs offcanvas drawer login"
        " signin topbar pagination pager contentinfo colophon skiplink dropdown"
    ),
    CHROME | OVERLAY: words("cookie cookies consent gdpr onetrust optanon modal popup dialog"),
    OTHER_STORIES: words(
        "sidebar aside related recommended recommendations recommend popular trending latest recent outbrain taboola"
        " complementary similar rail recirc recirculation yarpp next prev previous morestories readnext crosslinks"
    ),
    COMMENTS: words("comment comments commentlist disqus respond replies kommentar kommentare"),
    EXTRAS: words(
        "share shares sharing sharedaddy sharebar social socials newsletter subscribe subscription signup promo ad ads"
        " advert advertisement advertising adsbygoogle dfp sponsor caption figcaption credit credits cta tags toc"
        " gallery slideshow carousel toolbar print donate rating copyright button btn player banner"
        " tooltip feedback lightbox disclosure poll"
    ),
    BYLINE: words("byline author authors bio meta metadata postmeta postmetadata timestamp autor"),
    LEAD: words("lead lede standfirst intro summary dek deck subtitle subheadline subhead excerpt chapo abstract"),
    DATE: words(
        "date datum dateline time timestamp datetime published pubdate posted postdate publish byline fecha created"
        " meta postmeta postmetadata submitted authored"
    ),
    MODIFIED: words("updated modified update edited lastmod datemodified"),
    PUBLISHED: words("published pubdate publish publication posted created"),
    TITLE: words("title headline heading titel"),
}
_ROLE_OF_WORD = {
    word: sum(role for role, group in _WORDS.items() if word in group) for word in frozenset().union(*_WORDS.values())
}
ROLE_OF_TAG = {"nav": CHROME, "footer": CHROME, "dialog": CHROME, "aside": OTHER_STORIES, "figcaption": EXTRAS}

_NAMING = frozenset(("class", "id", "role", "itemprop", "data-testid", "data-component"))
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_BODY = re.compile(
    r"(?:article|entry|post|story|news|blog|release)[-_]{0,2}(?:body|content|text)$|rich-?text$|^prose$", re.IGNORECASE
)
_HIDDEN = re.compile(r"sr-only|visually-?hidden|screen-?reader(?:-text)?|w-condition-invisible", re.IGNORECASE)
_SHOWN_WHEN_WIDE = re.compile(r"(?::|d-\w\w-)(?:block|flex|inline|grid|table)")
_COLUMNS = words("content main layout grid")
# These say how a thing looks or what it is about, not what it is.
_STATE = re.compile(r"(?:has|no|not|with|without|is|tag|tags|category|topic|format|show|hide|enable)[-_]|.*[\[:]")


def role_of(attributes: dict[str, str | None]) -> int:
    role = 0
    for name, value in attributes.items():
        if name in _NAMING:
            if value:
                role |= role_of_names(value)
        elif name == "hidden" or (name == "style" and value and _HIDING_STYLE.search(value)):
            role |= HIDDEN
    return role


@lru_cache(maxsize=16_384)
def role_of_names(names: str) -> int:
    each = names.split()
    role = HIDDEN if ("hidden" in each or "d-none" in each) and not _SHOWN_WHEN_WIDE.search(names) else 0
    for name in each:
        role |= _role_of_name(name[:100])
    return role


@lru_cache(maxsize=16_384)
def _role_of_name(name: str) -> int:
    if _HIDDEN.fullmatch(name):
        return HIDDEN
    if name == "updated":
        return UPDATED | DATE
    if _STATE.match(name):
        return 0
    parts = " ".join(_PART.findall(name)).lower().split()
    role = 0
    for part in parts:
        if part in {"with", "has", "no"}:
            break
        is_misleading = (part == "sidebar" and not _COLUMNS.isdisjoint(parts)) or (
            part == "social" and "embed" in parts
        )
        if not is_misleading:
            role |= _ROLE_OF_WORD.get(part, 0)
    return role | BODY if not role & FURNITURE and _BODY.search(name) else role
