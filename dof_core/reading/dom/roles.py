"""What an element is for, as its tag, class, id and role say. The words are those that many sites share."""

import re
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from dof_core.language.wordlists import labels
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
# A company's page has no one text, and captions, sliders and biographies are its content. Only these lie around it.
FRAME = 1 << 14
"""Menus, the site's header and footer, and consent notices."""
NOTICE = 1 << 15
"""Forms, banners and dialogs."""
TEASER = 1 << 16
"""Customers' praise, and other pages' headlines."""
EDGE = 1 << 17
"""A header or footer, which may be the site's or a card's."""
CONSENT = 1 << 18
BUTTON = 1 << 19
HOVER = 1 << 20
"""Words that show a card when pointed at, or that card."""

ELSEWHERE = CHROME | OTHER_STORIES | COMMENTS
FURNITURE = ELSEWHERE | EXTRAS | BYLINE | HIDDEN
"""What is no part of an article."""
SURROUNDINGS = FRAME | NOTICE | TEASER
"""What is no part of a company's page."""

_ROLE_OF_WORD: dict[str, int] = {
    word: sum(globals()[name] for name in names.split()) for word, names in labels("elements.roles").items()
}
ROLE_OF_TAG = {
    "nav": CHROME | FRAME,
    "header": EDGE,
    "footer": CHROME | EDGE,
    "dialog": CHROME | NOTICE,
    "aside": OTHER_STORIES | NOTICE,
    "form": NOTICE,
    "button": NOTICE,
    "figcaption": EXTRAS,
}

_NAMING = frozenset(("class", "id", "role", "itemprop", "data-testid", "data-component"))
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Generated names spell "ad" by chance.
_HASH = re.compile(r"(?<![^\W_])(?:[0-9a-f]{8}(?:-[0-9a-f]{4,12})+|(?=[a-f]*\d+[a-f])[0-9a-f]{4,})(?![^\W_])")
_BODY = re.compile(
    r"(?:article|entry|post|story|news|blog|release)[-_]{0,2}(?:body|content|text)$|rich-?text$|^prose$", re.IGNORECASE
)
_HIDDEN = re.compile(r"sr-only|visually-?hidden|screen-?reader(?:-text)?|w-condition-invisible", re.IGNORECASE)
_SHOWN_WHEN_WIDE = re.compile(r"(?::|d-\w\w-)(?:block|flex|inline|grid|table)")
_UNLESS = {"sidebar": words("content main layout grid"), "social": words("embed")}
_DIGIT = re.compile("[0-9]")
_CLUES = AhoCorasick([*_ROLE_OF_WORD, *words("sronly hidden reader invisible body content text prose")])
# These say how a thing looks or what it is about, not what it is.
_STATE = re.compile(
    r"(?:has|no|not|with|without|is|tag|tags|category|topic|format|show|hide|enable|bg|border|[pm][trblxy])[-_]|.*[\[:]"
)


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


@lru_cache(maxsize=32_768)
def _role_of_name(name: str) -> int:
    # Most names are new and say nothing, so they are let go at the first glance.
    if not _CLUES.find_matches_as_indexes(name.lower().replace("-", "").replace("_", "")):
        return 0
    if _HIDDEN.fullmatch(name):
        return HIDDEN | NOTICE
    if name == "updated":
        return UPDATED | DATE
    if _STATE.match(name):
        return 0
    parts = [part.lower() for part in _PART.findall(_HASH.sub(" ", name) if _DIGIT.search(name) else name)]
    role, last = 0, ""
    for part in parts:
        if part in {"with", "has", "no"}:
            break
        for word in (part, last + part):
            if word in _ROLE_OF_WORD and not (word in _UNLESS and _UNLESS[word].intersection(parts)):
                role |= _ROLE_OF_WORD[word]
        last = part
    return role | BODY if not role & FURNITURE and _BODY.search(name) else role
