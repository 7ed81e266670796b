"""Pages that stand in place of the content: bot checks, consent walls, soft 404s and empty script shells.

A wall is short and speaks to the visitor. An article that only mentions one is long, or speaks of others.
"""

import re

from dof_core.reading import roles
from dof_core.reading.html import Tree
from dof_core.reading.layout import Block, Layout, lay_out
from dof_core.reading.problems import Problem, ProblemKind
from dof_core.reading.text import squeeze

_SHORT_CHARS = 900
_CONSENT_CHARS = 4_000
_BARE_CHARS = 120


def _pattern(*parts: str) -> re.Pattern[str]:
    return re.compile("|".join(parts))


_BOT_TITLE = _pattern(
    r"just a moment|one (?:more step|moment,? please)|attention required|access (?:is )?(?:denied|blocked|restricted)",
    r"access to this page has been denied|(?:error )?(?:403|429)(?: error)?(?:\W+forbidden)?|forbidden",
    r"too many requests|(?:security|bot|browser|human|robot) (?:check(?:point)?|verification|challenge)|captcha",
    r"pardon our interruption|are you (?:a )?(?:human|robot)|(?:the )?request (?:rejected|blocked|unsuccessful)",
    r"(?:sorry, )?you(?: have|'ve) been blocked|verification required|checking your browser|zugriff verweigert",
    r"accès (?:refusé|interdit)|acceso denegado|accesso negato|acesso negado|un instant|nur einen moment",
    r"доступ (?:запрещ[её]н|ограничен)|访问被拒绝|安全验证|アクセスが拒否されました",
)
_BOT_TEXT = _pattern(
    r"(?:verify|confirm|prove|sure|show|check|know)\w* (?:us )?(?:that )?you(?:'re| are) (?:not )?(?:a |an )?"
    r"(?:real )?(?:human|robot|bot|person|visitor)",
    r"checking (?:your browser|if the site connection)|(?:verifying|verify) your browser|security of your connection",
    r"enable (?:javascript and cookies|js and disable)|(?:unusual|suspicious|automated) (?:traffic|activity|requests)"
    r" (?:\w+ )?from your|complete the (?:security check|captcha|challenge)|press (?:&|and) hold|think you (?:were|are) a bot",
    r"you don't have permission to access|your (?:request|access|ip(?: address)?) (?:has been|was|is) (?:\w+ )?blocked",
    r"the requested url was rejected|incapsula incident|i'm not a robot|solve (?:the|this) (?:captcha|puzzle)",
    r"(?:sie|du) (?:ein mensch|kein (?:ro)?bot(?:er)?) (?:sind|bist)|vous (?:êtes (?:bien )?(?:un )?humain|n'êtes pas un robot)",
    r"(?:eres|usted es) (?:un )?(?:ser )?humano|no (?:eres|es) un robot|non sei un robot|(?:sei|essere) un (?:essere )?umano",
    r"você (?:é humano|não é um robô)|(?:u|je) (?:een mens|geen robot) bent|вы не робот|您是真人|人机验证|ロボットでは|로봇이 아",
)
_MISSING_TITLE = _pattern(
    r"(?:(?:oops|whoops|sorry|error|fehler|erreur|http|404|410)\W*)*(?:404|410|(?:\w+ ){0,2}(?:not found|"
    r"(?:can't|cannot|could not|couldn't) be found|(?:does not|doesn't) exist|no longer (?:exists|available))|"
    r"page (?:unavailable|not available|missing)|nothing (?:was )?found|(?:\w+ )?nicht gefunden|page (?:introuvable|non trouvée)|"
    r"página (?:no|não) encontrada|pagina (?:non trovata|niet gevonden)|sidan (?:hittades inte|kunde inte hittas)|"
    r"nie znaleziono strony|страница не найдена|ページが見つかりません|页面(?:未找到|不存在)|페이지를 찾을 수 없습니다)(?:\W+(?:error|404|page))*",
)
_MISSING_TEXT = _pattern(
    r"(?:page|article|content|release|story) (?:that )?you(?:'re| are| were|'ve| have)? (?:looking for|requested|asked for|"
    r"tried to \w+|trying to \w+).{0,40}(?:not|n't|no longer|moved|removed|missing|unavailable)",
    r"we (?:can't|cannot|couldn't|could not|were unable to|can not) (?:seem to )?find (?:the|that|this|what) (?:page|you)",
    r"(?:this|that|the requested) (?:page|url|article) (?:\S+ )?(?:does not exist|doesn't exist|was not found|"
    r"(?:could not|can't|cannot) be found|is no longer available|has been (?:re)?moved)",
    r"seite (?:\w+ ){0,3}(?:nicht gefunden|existiert (?:leider )?nicht)|page (?:\w+ ){0,3}(?:n'existe p|est introuvable)",
    r"página (?:\w+ ){0,3}(?:no|não) existe|お探しのページ",
)
_CONSENT_TITLE = _pattern(
    r"before you continue.*|(?:manage )?(?:your )?(?:privacy|cookie) (?:choices|settings|preferences|consent)",
    r"we (?:value|care about|respect) your privacy|your privacy(?: matters)?|(?:we use|this (?:web)?site uses) cookies",
    r"consent(?: required)?|bevor sie (?:zu .* weitergehen|fortfahren)|avant (?:d'accéder|de continuer).*|antes de continuar.*",
    r"(?:ihre )?(?:datenschutz|cookie|privatsphäre)\W?einstellungen",
)
_CONSENT_SUBJECT = _pattern(r"cookie|consent|privacy|einwillig|tracking|personal data|куки|クッキー|쿠키")
_VISITOR = _pattern(
    r"\b(?:you|your|sie|ihre?\w{0,2}|vous|votre|vos|tus?|usted|sus?|tuo|tua|você|seu|uw?|je|din|ваш\w*)\b|您"
)
_ACCEPT = _pattern(
    r"accept|agree|allow|consent|reject|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|godkänn|принять|同意"
)
_NEEDS_SCRIPT = _pattern(
    r"(?:enable|turn on|activate|requires?|needs?|without|aktivieren sie|activer|activez|activa|habilit\w+) (?:\w+ )?javascript",
    r"javascript (?:is |must be |ist )?(?:required|disabled|enabled|not (?:available|enabled)|(?:de)?aktivier)",
    r"^(?:loading|please wait|wird geladen|chargement|cargando)\b",
)
_CHALLENGE = (
    "#challenge-form, #challenge-running, #px-captcha, iframe[src*=captcha-delivery], script[src*=captcha-delivery],"
    " iframe[src*=_Incapsula_], script[src*='awswaf.com'], .cf-browser-verification"
)
_MOUNTS = ":is(div, ul, ol, section, main, tbody):blank"
_MOUNT_NAME = re.compile(
    r"\b(?:app|root)\b|__next|__nuxt|news(?!letter)|press|release|list|results|items|posts", re.IGNORECASE
)
_NO_ENTRIES = _pattern(
    r"\b(?:no|keine|aucune?) (?:\w+ )?(?:news|results?|releases|posts|articles|items|meldungen|actualité)"
)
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
    if not _runs_scripts(tree) or any(_NO_ENTRIES.search(text) for text in texts):
        return None
    mounts = (f"{node.id} {node.attrs.get('class')}" for node in tree.css(_MOUNTS))
    if any(_NEEDS_SCRIPT.search(text) for text in texts) or any(map(_MOUNT_NAME.search, mounts)):
        return Problem("script_shell", "the list is empty until the page's scripts run")
    return None


def _runs_scripts(tree: Tree) -> bool:
    kinds = (script.attrs.get("type") or "script" for script in tree.tags("script"))
    return any("script" in kind or kind == "module" for kind in kinds)


def _kind(tree: Tree, layout: Layout) -> ProblemKind | None:
    own = _own_blocks(layout)
    size = sum(len(block.text) for block in own)
    if size > _CONSENT_CHARS:
        return None
    tab = tree.css_first("title")
    headings = [block.text for block in own if block.box.tag == "h1"][:1] or [
        b.text for b in own[:1] if b.box.tag == "h2"
    ]
    titles = [_plain(title) for title in (*headings, squeeze(tab.text())[:300] if tab else "")]
    prose = [_plain(block.text) for block in own if block.linked * 2 < len(block.text)]
    prose_size = sum(map(len, prose))
    # Words in quotation marks are someone else's.
    text = re.sub(r"[\"“„«][^\"“”„«»]{0,200}[\"”“»]", "", " ".join(prose))
    has_headline = bool(headings) and len(headings[0].split()) >= 5 and not _VISITOR.search(titles[0])
    is_story = has_headline and size > 250

    def says(title: re.Pattern[str], body: re.Pattern[str]) -> bool:
        in_title, in_text = _is_titled(titles, title), bool(body.search(text))
        if in_title and in_text and not is_story:
            return prose_size < 2 * _SHORT_CHARS
        return (
            (in_title or in_text) and not is_story and prose_size < _SHORT_CHARS and (in_title or size < _SHORT_CHARS)
        )

    if says(_BOT_TITLE, _BOT_TEXT) or (size < 2 * _BARE_CHARS and tree.css_first(_CHALLENGE)):
        return "bot_check"
    if says(_MISSING_TITLE, _MISSING_TEXT):
        return "soft_404"
    if not has_headline and _asks_consent(tree, prose, _is_titled(titles, _CONSENT_TITLE)):
        return "consent"
    return _nothing_shown(tree, layout, own, text) if size < 2 * _BARE_CHARS else None


def _own_blocks(layout: Layout) -> list[Block]:
    """Those outside the site's frame. A box that holds a main heading, or much text, is no frame whatever its name."""
    framed = set()
    mains = [box.start for box in layout.boxes if box.tag in {"h1", "main", "article"}][:20]
    for box in layout.boxes:
        is_frame = box.role & (roles.CHROME | roles.HIDDEN) or (box.tag == "header" and box.start < 3)
        if box.parent in framed or (is_frame and not any(box.start <= at < box.end for at in mains)):
            framed.add(box)
    return [block for block in layout.blocks if block.box not in framed]


def _plain(text: str) -> str:
    return text.lower().replace("’", "'")


def _is_titled(titles: list[str], pattern: re.Pattern[str]) -> bool:
    parts = (part.strip(" .!?…") for title in titles for part in (title, *_TITLE_PARTS.split(title)))
    return any(len(part) < 80 and pattern.fullmatch(part) for part in parts)


def _asks_consent(tree: Tree, prose: list[str], is_titled: bool) -> bool:
    sentences = [text for text in prose if len(text) > 40]
    asking = sum(len(text) for text in sentences if _CONSENT_SUBJECT.search(text) and _VISITOR.search(text))
    if not asking or (not is_titled and asking * 2 < sum(map(len, sentences))):
        return False
    buttons = tree.css("button, input[type=submit], [role=button], a")[:200]
    labels = (_plain(squeeze(button.text()) or button.attrs.get("value") or "") for button in buttons)
    return any(len(label) < 40 and _ACCEPT.search(label) for label in labels)


def _nothing_shown(tree: Tree, layout: Layout, own: list[Block], text: str) -> ProblemKind | None:
    shown = sum(len(block.text) for block in own if block.box.tag != "h1")
    if shown < 2 * _BARE_CHARS and any(_NEEDS_SCRIPT.search(_plain(block.text)) for block in own):
        return "script_shell"
    if shown >= _BARE_CHARS / 4 or any(block.linked and block.box.tag != "h1" for block in own[1:]):
        return None
    runs_scripts = _runs_scripts(tree)
    if not shown and _asks_consent(tree, [_plain(block.text) for block in layout.blocks], False) and not runs_scripts:
        return "consent"
    if runs_scripts and not (shown and tree.css_first("main p, article p, main li, table")):
        return "script_shell"
    return None if layout.blocks else "empty"
