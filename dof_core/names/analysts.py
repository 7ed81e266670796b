"""A bank that rates another company's shares is the source of a headline, and not its subject."""

import re
from itertools import dropwhile

from dof_core.names.mention import NameMention

_UNIT = r"(?:(?:capital|markets|securities|research|equity|analysts?|strategists?|group|co|inc|&|s|just) ){0,3}"
_TARGET = r"(?:price targets?|target price|pt)"
_RATING = r"(?:buy|sell|hold|neutral|(?:out|under|market |sector )perform|(?:over|under|equal ?)weight)"
_VIEW = (
    rf"{_TARGET}|{_RATING} (?:rating|on)|target (?:on|for) \S+ (?:stock|shares)"
    rf"|(?:at|with|to) (?:an? )?{_RATING}(?! (?!rating|on|as|amid|after|with|ahead))"
)
_RATES = re.compile(
    rf"{_UNIT}(?:(?:up|down)grades (?!(?:its|to|\S+ (?:app|systems?|platform))\b)"
    r"(?!(?:\S+ ){0,3}(?:guidance|outlook|forecasts?|targets?)\b)"
    r"|(?:raises|lifts|boosts|hikes|ups|cuts|lowers|trims|adjusts|sets|maintains|reiterates|reaffirms|keeps|sticks"
    rf"|remains|initiates|resumes|starts|assigns) (?:\S+ ){{0,8}}?(?:{_VIEW})\b"
    r"|(?:initiates|resumes|starts) coverage\b)"
)
_RATED_BY = re.compile(
    rf"\b(?:{_TARGET} (?:\S+ )?(?:raised|lowered|cut|increased|trimmed|reiterated)|(?:up|down)graded|{_RATING} rating"
    rf"|(?:gets|receives) an? {_RATING})(?: \S+){{0,8}} (?:at|by|from)$"
)
_REACH = 14


def is_analyst(mention: NameMention) -> bool:
    words = mention.words.lower
    if mention.names.industries and "finance" not in mention.names.industries:
        return False
    after = dropwhile(mention.names.own_words.__contains__, words[mention.end : mention.end + _REACH])
    if mention.following() and _RATES.match(" ".join(after)):
        return True
    is_agent = mention.previous() in {"at", "by", "from"}
    return is_agent and bool(_RATED_BY.search(" ".join(words[max(mention.start - _REACH, 0) : mention.start])))
