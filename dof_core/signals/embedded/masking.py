"""Puts one sign in place of the company's name, so that a model learns its role and not its fame."""

import re
from functools import lru_cache

from dof_core.language.tokens import SUBJECT
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.lexicon import is_ordinary
from dof_core.names.vocabulary import HOLDING_WORDS, LEGAL_FORMS
from dof_core.names.words import Words

_QUOTED_TICKER = re.compile(r" ?\((?:[A-Za-z]{2,10} ?: ?)?[A-Z0-9@][A-Z0-9.]{0,8}\)")
_REPEATED = re.compile(rf"(?:^The |\$)?{SUBJECT}(?:[ .:-]{{1,3}}\$?{SUBJECT})*")


def mask(subject: Subject, text: str) -> str:
    """The text with `@` for each name of the subject, its legal form included. A theme has no name to mask."""
    words = Words.of(text.replace(SUBJECT, " "))
    forms, trailing = _forms(subject) if subject.kind != "theme" else ({}, frozenset())
    pieces, place, gap = [], 0, words.gaps[0]
    while place < len(words.written):
        length = next((len(form) for form in forms.get(words.lower[place], ()) if _stands_at(form, words, place)), 0)
        pieces += [gap, SUBJECT if length else words.written[place]]
        place += length or 1
        while length and words.at(place) in trailing and words.gaps[place] in (" ", ", ") and _is_name(words, place):
            place += 1
        is_abbreviated = length and words.at(place - 1) in LEGAL_FORMS
        gap = words.gaps[place].removeprefix(".") if is_abbreviated else words.gaps[place]
    return "".join(pieces) + gap


def without_tickers(masked: str) -> str:
    return _REPEATED.sub(SUBJECT, _QUOTED_TICKER.sub("", masked))


def _stands_at(form: tuple[str, ...], words: Words, place: int) -> bool:
    written = tuple("&" if word == "and" else word for word in words.lower[place : place + len(form)])
    return written == form and (words.is_capital(place) or not words.written[place].islower() or _is_brand(form))


def _is_brand(form: tuple[str, ...]) -> bool:
    """Names such as adidas are written small; a small "target" is only a word."""
    return not all(map(is_ordinary, form))


def _is_name(words: Words, place: int) -> bool:
    if words.at(place) == "&":
        return words.at(place + 1) in LEGAL_FORMS
    return words.is_capital(place) or words.at(place) == "plc"


@lru_cache(maxsize=4_096)
def _forms(subject: Subject) -> tuple[dict[str, list[tuple[str, ...]]], frozenset[str]]:
    """The subject's names by first word, longest first; and the words that may trail them."""
    names = names_of(subject)
    by_first: dict[str, list[tuple[str, ...]]] = {}
    keys = {form.key for form in names.forms if form.kind != "ticker" or len(form.key) > 3}
    # The company is known to be in the story, so a first word that is unsafe to search by is safe to mask.
    keys |= {first for key in keys if not is_ordinary(first := key.split()[0]) and len(first) > 3}
    for form in sorted((tuple(key.split()) for key in keys), key=len, reverse=True):
        by_first.setdefault(form[0], []).append(form)
    return by_first, names.own_words | LEGAL_FORMS | HOLDING_WORDS - {"global", "worldwide"} | {"&"}
