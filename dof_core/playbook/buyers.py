"""Whether a signal tells of a new holder of a buyer's role."""

import re

from dof_core.language.roles import posts_in, title_words
from dof_core.model.rows import JudgedEvent

_PAGE_ARRIVALS = {"new_executive", "executive_title_change"}
_ARRIVALS = {"appointment", *_PAGE_ARRIVALS}
_NOT_THE_POST = re.compile(r"(?i)\b(?:deputy|assistant|former|ex)[ -](?:(?!as )\S+ ){0,2}?(?:c[a-z]{1,2}o\b|chief \w+)")
_SUCCESSOR = re.compile(r"(?i)\b(?:(?P<names>name[sd]|appoint(?:s|ed)|taps)|(?:replac|succeed)ed by|to succeed)\b")
_FILLERS = {"officer", "head"}
# Initials that two posts share mean the one that buys services, unless the buyer is written out as the other.
_OTHER_MEANINGS = re.compile(r"chief (?:investment|medical|revenue)\b", re.IGNORECASE)


def new_buyer(event: JudgedEvent, buyers: tuple[str, ...]) -> str:
    """The first of these roles that the event gives a new holder, or nothing."""
    # A headline that names no post, such as "Acme announces leadership changes", leaves it to the evidence.
    told = event.title if posts_in(event.title) else f"{event.title} {event.evidence}"
    if event.subtype == "departure" and (successor := _SUCCESSOR.search(event.title)):
        # "CEO retires; Acme names a successor" gives the post before the verb.
        before, after = event.title[: successor.start()], event.title[successor.end() :]
        told = after if successor["names"] and posts_in(after) else before
    elif event.subtype not in _ARRIVALS:
        return ""
    told = _NOT_THE_POST.sub(" ", told[:600])
    return next((buyer for buyer in buyers if _names_role(_new_post(told), buyer) and _is_weighty(event, buyer)), "")


def _is_weighty(event: JudgedEvent, role: str) -> bool:
    """A judge rates a unit's or a region's chief lower than the company's own, whose title is the same."""
    if event.decided_by or event.subtype in _PAGE_ARRIVALS or not (posts := posts_in(role)):
        return True
    return event.strength >= (4 if "ceo" in posts else 3)


def _new_post(text: str) -> str:
    """In "names its CFO as CEO", the words after "as"."""
    after = re.split(r"(?i)\b(?:as|becomes?|role of|to(?= c[a-z]{1,2}o\b| chief)) ", text, maxsplit=1)[-1]
    return after if posts_in(after) else text


def _names_role(text: str, role: str) -> bool:
    wanted = title_words(role, text) - _FILLERS
    if bool(_OTHER_MEANINGS.search(text)) != bool(_OTHER_MEANINGS.search(role)):
        text = _OTHER_MEANINGS.sub(" ", text)
    if role.isupper() and (posts := set(posts_in(role))):
        return posts <= set(posts_in(text))
    return bool(wanted) and wanted <= title_words(text, role)
