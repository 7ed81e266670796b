"""Pages that stand in place of the content: bot checks, consent walls, soft 404s and empty script shells.

A wall is short and speaks to the visitor. An article that only mentions one is long, or speaks of others.
"""

import re
from collections.abc import Callable

from dof_core.model.text import squeeze
from dof_core.reading.article import wall_phrases as phrases
from dof_core.reading.dom.furniture import unframed_blocks
from dof_core.reading.dom.html import Tree, tab_title
from dof_core.reading.dom.layout import Block, Layout
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.problems import Problem, ProblemKind

_SHORT_CHARS = 900
_CONSENT_CHARS = 4_000
_BARE_CHARS = 120
_CHALLENGE = (
    "#challenge-form, #challenge-running, #px-captcha, iframe[src*=captcha-delivery], script[src*=captcha-delivery],"
    " iframe[src*=_Incapsula_], script[src*='awswaf.com'], .cf-browser-verification, .g-recaptcha, .h-captcha,"
    " .cf-turnstile"
)
_MOUNTS = ":is(div, ul, ol, section, main, tbody):blank"
_MOUNT_NAME = re.compile(
    r"\b(?:app|root)\b|__next|__nuxt|news(?!letter)|press|release|list|results|items|posts", re.IGNORECASE
)
_DATED = "time, meta[property*=published], [itemprop=datePublished]"
_QUOTED = re.compile(r"[\"“„«][^\"“”„«»]{0,200}[\"”“»]")
_TITLE_PARTS = re.compile(r" [|–—·-] |: ")
_REASONS: dict[ProblemKind, str] = {
    "bot_check": "the site answered with a bot check or a block page",
    "consent": "the site answered with a consent wall",
    "soft_404": "the site says that the page does not exist",
    "script_shell": "the page is empty until its scripts run",
    "empty": "the page has no text",
}


def find_wall(tree: Tree, layout: Layout | None = None) -> Problem | None:
    """Pass the page's layout if you have it."""
    kind = _kind(tree, layout or lay_out(tree))
    return Problem(kind, _REASONS[kind]) if kind else None


def find_unfilled_list(tree: Tree, layout: Layout) -> Problem | None:
    """For a listing without entries: whether a script was to bring them, so that it is not taken for a quiet one."""
    texts = [_plain(block.text) for block in layout.blocks if len(block.text) < 200]
    if not _runs_scripts(tree) or any(phrases.NO_ENTRIES.search(text) for text in texts):
        return None
    mounts = (f"{node.id} {node.attrs.get('class')}" for node in tree.css(_MOUNTS))
    if any(phrases.NEEDS_SCRIPT.search(text) for text in texts) or any(map(_MOUNT_NAME.search, mounts)):
        return Problem("script_shell", "the list is empty until the page's scripts run")
    return None


def _runs_scripts(tree: Tree) -> bool:
    kinds = (script.attrs.get("type") or "script" for script in tree.tags("script"))
    return any("script" in kind or kind == "module" for kind in kinds)


def _kind(tree: Tree, layout: Layout) -> ProblemKind | None:
    own = unframed_blocks(layout)
    size = sum(len(block.text) for block in own)
    if size > _CONSENT_CHARS:
        return None
    heading = next((_plain(block.text) for block in own if block.box.tag in {"h1", "h2"}), "")
    titles = [heading, _plain(tab_title(tree)[:300])]
    # Words in quotation marks are someone else's.
    prose = [_QUOTED.sub("", _plain(block.text)) for block in own if block.linked * 2 < len(block.text)]
    has_headline = len(heading.split()) >= 5 and not phrases.VISITOR.search(heading)
    is_addressed = _share(prose, phrases.VISITOR.search) > 0.7 and not tree.css_first(_DATED)
    if has_headline and size > 2 * _BARE_CHARS and not is_addressed:
        return None
    text = " ".join(prose)

    def says(title: re.Pattern[str], body: re.Pattern[str]) -> bool:
        is_titled, is_said = _is_titled(titles, title), bool(body.search(text))
        return (len(text) if is_titled else size) < (is_titled + is_said) * _SHORT_CHARS

    is_bare = size < 2 * _BARE_CHARS
    if says(phrases.BOT_TITLE, phrases.BOT_TEXT) or (is_bare and not has_headline and tree.css_first(_CHALLENGE)):
        return "bot_check"
    if says(phrases.MISSING_TITLE, phrases.MISSING_TEXT):
        return "soft_404"
    least = 0 if _is_titled(titles, phrases.CONSENT_TITLE) else 0.8 if has_headline else 0.5
    if _asks_consent(tree, prose, least):
        return "consent"
    return _nothing_shown(tree, layout, own) if is_bare else None


def _share(prose: list[str], test: Callable[[str], object]) -> float:
    sentences = [text for text in prose if len(text) > 40]
    return sum(len(text) for text in sentences if test(text)) / max(sum(map(len, sentences)), 1)


def _plain(text: str) -> str:
    return text.lower().replace("’", "'")


def _is_titled(titles: list[str], pattern: re.Pattern[str]) -> bool:
    parts = (part.strip(" .!?…") for title in titles for part in (title, *_TITLE_PARTS.split(title)))
    return any(len(part) < 80 and pattern.fullmatch(part) for part in parts)


def _asks_consent(tree: Tree, prose: list[str], least: float) -> bool:
    """Whether more than `least` of the text asks for it, and there is a button to give it."""
    if _share(prose, lambda text: phrases.CONSENT_SUBJECT.search(text) and phrases.VISITOR.search(text)) <= least:
        return False
    buttons = tree.css("button, input[type=submit], [role=button], a")[:200]
    labels = (_plain(squeeze(button.text()) or button.attrs.get("value") or "") for button in buttons)
    return any(len(label) < 40 and phrases.ACCEPT.search(label) for label in labels)


def _nothing_shown(tree: Tree, layout: Layout, own: list[Block]) -> ProblemKind | None:
    if any(phrases.NEEDS_SCRIPT.search(_plain(block.text)) for block in own):
        return "script_shell"
    rest = [block for block in own if block.box.tag != "h1"]
    shown = sum(len(block.text) for block in rest)
    if shown >= _BARE_CHARS / 4 or sum(bool(block.linked) for block in rest) > 1:
        return None
    if _runs_scripts(tree):
        return None if shown and tree.css_first("main p, article p, main li, table") else "script_shell"
    if not shown and _asks_consent(tree, [_plain(block.text) for block in layout.blocks], least=0.5):
        return "consent"
    return None if layout.blocks else "empty"
