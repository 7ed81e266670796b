"""Telling a date of publication from the other dates that a text mentions."""

import re
from typing import Literal

from dof_core.reading.dates.datetext import DateMention
from dof_core.reading.text import words

Label = Literal["published", "modified", "other", "none"]

_REACH = 45
_PUBLISHED = (
    r"publi(?:sh|é|ca|cé|k|ser|cer)\w*|posted|released?|issued|written|created|filed|veröffentlich\w*|erstellt|"
    r"erschienen|verfasst|geschrieben|gepostet|posté|mise? en ligne|paru|pubblicat\w+|gepubliceerd|geplaatst|postado|"
    r"udgivet|julkaistu|opublikowan\w+|опубликован\w*|yayın\w*|发布|發布|發佈|公開|掲載|配信|投稿|입력|등록|작성"
)
_MODIFIED = (
    r"\bupdated|(?:last|latest) update|^\W*update\b|\bupdate ?:|modifi\w*|edited|revised|reviewed|last changed?|"
    r"aktualis\w*|aktualiz\w*|geändert|änderung|bearbeitet|"
    r"mise? à jour|\bmàj|actualiza\w*|atualiza\w*|aggiorna\w*|bijgewerkt|gewijzigd|uppdaterad|op[dp]+ater\w*|"
    r"päivitetty|обновл\w*|оновл\w*|güncel\w*|更新|修改|수정|업데이트"
)
_OTHER = (
    r"(?:©|\(c\)|copyright)(?!.*\|)|引用日期|"
    r"\b(?:deadline|due|until|through|expires?|ends?|ended|ending|starts?|effective|as of|since|"
    r"before|when|event|webinar|register|born|founded|retrieved|accessed|today is|next|previous|bis|seit|ab|abgerufen|"
    r"termin|jusqu|depuis|hasta)\b(?=\W{0,3}(?:\w+\W{1,3})?$)"
)
_LABEL = re.compile(f"(?P<modified>{_MODIFIED})|(?P<published>{_PUBLISHED})|(?P<other>{_OTHER})")
_LABEL_AFTER = re.compile(
    r" ?(?:\((?:last )?(?:updated|edited|modified)\)|更新|수정|(?:aktualisiert|geändert)\W*$)", re.IGNORECASE
)
_VERB_AFTER = re.compile(
    r"[^.|]{0,50} (?:veröffentlicht|geschrieben|erstellt|verfasst)\b(?! am)|\W{1,3}(?i:originally published)\W*$"
)
_RANGE = re.compile(r"(?<![\d:/.-])\d\d?\.?(?:[–-]| (?:[–-]|to|bis|und|and|au|et) )$")
_DATELINE_END = re.compile(r"[.,]? ?(?:[–—―:/|(\[)\]）】]|-+ |--|-[A-Z]|[·•] )|\. (?=[^\Wa-z])|\.?$|(?:[电電]|讯|訊)")
_PARTICLES = words("and de du la le les den der am an del di da do el on the of upon im in op il los för")


def label_of(text: str, mention: DateMention, after: int = 0) -> Label:
    """What the words just before a date call it. `after` is where the text's previous date ends."""
    if _LABEL_AFTER.match(text, mention.end):
        return "modified"
    label = label_in(text[max(after, mention.start - _REACH) : mention.start])
    return "published" if label == "none" and _VERB_AFTER.match(text, mention.end) else label


def label_in(text: str) -> Label:
    found = {match.lastgroup for match in _LABEL.finditer(text.lower())}
    order: tuple[Label, ...] = ("modified", "other", "published")
    return next((label for label in order if label in found), "none")


def opens_story(text: str, mention: DateMention, start: int = 0) -> bool:
    """Whether it is a dateline, as in "OSLO, Norway, May 4, 2026 /Wire/ -- Acme today…", and no part of a sentence."""
    before = text[start : mention.start].rstrip()
    runs_on = before.endswith(",") and before[:4].isupper() and text[mention.end + 1 : mention.end + 2].isupper()
    if len(before) > 110 or not (runs_on or _DATELINE_END.match(text, mention.end)):
        return False
    running = [word for word in before.split() if word.islower() and word[0].isalpha() and word not in _PARTICLES]
    return not running and (not before or not before[-1].isalpha() or _ends_with_place(before))


def is_in_range(text: str, mention: DateMention) -> bool:
    """The last day of an event, as in "3–5 May 2026"."""
    return bool(_RANGE.search(text, max(0, mention.start - 8), mention.start))


def is_sentence(text: str, is_heading: bool) -> bool:
    """Whether a short line says something about a date, and does not merely give it."""
    running = sum(word.islower() and word[0].isalpha() and word not in _PARTICLES for word in text.split())
    return running > 4 or (is_heading and len(text) > 45) or (running > 1 and text.endswith((".", "!", ":")))


def _ends_with_place(before: str) -> bool:
    *rest, last = before.split()
    return last.lower() not in {"on", "in", "of"} and (not last.islower() or (bool(rest) and rest[-1].endswith(",")))
