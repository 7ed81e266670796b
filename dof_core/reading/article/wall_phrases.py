"""What walls say, in lower case. A title must match whole; a text may match anywhere."""

import re


def _pattern(*parts: str) -> re.Pattern[str]:
    return re.compile("|".join(parts))


BOT_TITLE = _pattern(
    r"just a moment|one (?:more step|moment,? please)|attention required|access (?:is )?(?:denied|blocked|restricted)",
    r"access to this page has been denied|(?:error )?(?:403|429)(?: error)?(?:\W+forbidden)?|forbidden",
    r"too many requests|(?:security|bot|browser|human|robot) (?:check(?:point)?|verification|challenge)|captcha",
    r"pardon our interruption|are you (?:a )?(?:human|robot)|(?:the )?request (?:rejected|blocked|unsuccessful)",
    r"(?:sorry, )?you(?: have|'ve) been blocked|verification required|checking your browser|zugriff verweigert",
    r"accès (?:refusé|interdit)|acceso denegado|accesso negato|acesso negado|un instant|nur einen moment",
    r"доступ (?:запрещ[её]н|ограничен)|访问被拒绝|安全验证|アクセスが拒否されました",
)
BOT_TEXT = _pattern(
    r"(?:verify|confirm|prove|sure|show|check|know)\w* (?:us )?(?:that )?you(?:'re| are) (?:not )?(?:a |an )?"
    r"(?:real )?(?:human|robot|bot|person|visitor)",
    r"checking (?:your browser|if the site connection)|(?:verifying|verify) your browser|security of your connection",
    r"enable (?:javascript and cookies|js and disable)|(?:unusual|suspicious|automated) (?:traffic|activity|requests)"
    r" (?:\w+ )?from your|complete the (?:security check|captcha|challenge)|press (?:&|and) hold|"
    r"think you (?:were|are) a bot",
    r"you don't have permission to access|your (?:request|access|ip(?: address)?) (?:has been|was|is) (?:\w+ )?blocked",
    r"the requested url was rejected|incapsula incident|i'm not a robot|solve (?:the|this) (?:captcha|puzzle)",
    r"(?:sie|du) (?:ein mensch|kein (?:ro)?bot(?:er)?) (?:sind|bist)|"
    r"vous (?:êtes (?:bien )?(?:un )?humain|n'êtes pas un robot)",
    r"(?:eres|usted es) (?:un )?(?:ser )?humano|no (?:eres|es) un robot|non sei un robot|"
    r"(?:sei|essere) un (?:essere )?umano",
    r"você (?:é humano|não é um robô)|(?:u|je) (?:een mens|geen robot) bent|вы не робот|您是真人|人机验证|"
    r"ロボットでは|로봇이 아",
)
MISSING_TITLE = _pattern(
    r"(?:(?:oops|whoops|sorry|error|fehler|erreur|http|404|410)\W*)*(?:404|410|(?:\w+ ){0,2}(?:not found|"
    r"(?:can't|cannot|could not|couldn't) be found|(?:does not|doesn't) exist|no longer (?:exists|available))|"
    r"page (?:unavailable|not available|missing)|nothing (?:was )?found|(?:\w+ )?nicht gefunden|"
    r"page (?:introuvable|non trouvée)|"
    r"página (?:no|não) encontrada|pagina (?:non trovata|niet gevonden)|sidan (?:hittades inte|kunde inte hittas)|"
    r"nie znaleziono strony|страница не найдена|ページが見つかりません|页面(?:未找到|不存在)|"
    r"페이지를 찾을 수 없습니다)(?:\W+(?:error|404|page))*",
)
MISSING_TEXT = _pattern(
    r"(?:page|article|content|release|story) (?:that )?you(?:'re| are| were|'ve| have)? (?:looking for|requested|"
    r"asked for|"
    r"tried to \w+|trying to \w+).{0,40}(?:not|n't|no longer|moved|removed|missing|unavailable)",
    r"we (?:can't|cannot|couldn't|could not|were unable to|can not) (?:seem to )?find (?:the|that|this|"
    r"what) (?:page|you)",
    r"(?:this|that|the requested) (?:page|url|article) (?:\S+ )?(?:does not exist|doesn't exist|was not found|"
    r"(?:could not|can't|cannot) be found|is no longer available|has been (?:re)?moved)",
    r"seite (?:\w+ ){0,3}(?:nicht gefunden|existiert (?:leider )?nicht)|"
    r"page (?:\w+ ){0,3}(?:n'existe p|est introuvable)",
    r"página (?:\w+ ){0,3}(?:no|não) existe|お探しのページ",
)
CONSENT_TITLE = _pattern(
    r"before you continue.*|(?:manage )?(?:your )?(?:privacy|cookie) (?:choices|settings|preferences|consent)",
    r"we (?:value|care about|respect) your privacy|your privacy(?: matters)?|(?:we use|this (?:web)?site uses) cookies",
    r"consent(?: required)?|bevor sie (?:zu .* weitergehen|fortfahren)|avant (?:d'accéder|de continuer).*|"
    r"antes de continuar.*",
    r"(?:ihre )?(?:datenschutz|cookie|privatsphäre)\W?einstellungen",
)
CONSENT_SUBJECT = _pattern(r"cookie|consent|privacy|einwillig|tracking|personal data|куки|クッキー|쿠키")
VISITOR = _pattern(
    r"\b(?:you|your|sie|ihre?\w{0,2}|vous|nous|votre|vos|tus?|usted|sus?|tuo|tua|você|seu|uw?|je|din|ваш\w*)\b|您"
)
ACCEPT = _pattern(
    r"accept|agree|allow|consent|reject|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|godkänn|принять|同意"
)
NEEDS_SCRIPT = _pattern(
    r"(?:enable|turn on|activate|requires?|needs?|without|aktivieren sie|activer|activez|activa|"
    r"habilit\w+) (?:\w+ )?javascript",
    r"javascript (?:is |must be |ist )?(?:required|disabled|enabled|not (?:available|enabled)|(?:de)?aktivier)",
    r"^(?:loading|please wait|wird geladen|chargement|cargando)\b",
)
NO_ENTRIES = _pattern(
    r"\b(?:no|keine|aucune?) (?:\w+ )?(?:news|results?|releases|posts|articles|items|meldungen|actualité)"
)
