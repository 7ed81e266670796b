"""Countries, states and cities, and the country that a text names."""

import re
import unicodedata
from functools import cache

from dof_core.language.wordlists import has, labels, word_set

_STATE_CODE = re.compile(r", ([A-Z]{2})(?: \d{5}|$|,)")
_WORD = re.compile(r"[^\W\d_]+")
_ACCENT = re.compile("[\u0300-\u036f]")


@cache
def places(*kinds: str) -> dict[str, str]:
    """`countries`, `states`, `cities` or `towns`: each name, in lower case and unaccented, with its country."""
    lists = (labels(f"{file}.{kind}") for kind in kinds for file in ("gazetteer", "places"))
    return {_key(name): country for listed in lists for name, country in listed.items()}


@cache
def place_names() -> frozenset[str]:
    """Those that a headline can use without saying where they are."""
    return frozenset(places("countries", "states", "cities")) | word_set("places.regions")


def is_place(text: str) -> bool:
    return _key(text) in place_names()


def is_address(text: str) -> bool:
    has_number = len(text) < 160 and any(map(str.isdigit, text))
    return has_number and bool(has("places.streets", text) or _STATE_CODE.search(text))


def country_named(text: str) -> str:
    """The country that the whole text is, or is a state of."""
    return places("countries", "states").get(_key(text), "")


def country_in(text: str) -> str:
    """The last country named, else the one that a state or a city stands for."""
    words = _key(text).split()
    by_code = (labels("gazetteer.state_codes").get(code.lower()) for code in _STATE_CODE.findall(text))
    # Many towns are also surnames, so one counts only where it stands alone.
    by_town = (places("towns").get(_key(part)) for part in text.split(","))
    return (
        _last_named(words, places("countries", "states"))
        or next(filter(None, by_code), "")
        or _last_named(words, places("cities"))
        or next(filter(None, by_town), "")
    )


def _last_named(words: list[str], countries: dict[str, str]) -> str:
    for end in range(len(words), 0, -1):
        for start in range(max(end - 4, 0), end):
            if country := countries.get(" ".join(words[start:end])):
                return country
    return ""


def _key(name: str) -> str:
    return " ".join(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", name.lower()))))
