"""Which lower-case words are ordinary English, and what part they can play. See NOTICE for the sources."""

import gzip
import json
from functools import cache, lru_cache
from importlib.resources import files

from dof_core.language.wordlists import word_set
from dof_core.names.vocabulary import COUNTRIES, PLACES

_PLACE_STEMS = {place[:4] for place in COUNTRIES} | frozenset({"euro", "amer", "afri", "asia"})
_IRREGULAR_NATIONALITIES = word_set("names.irregular_nationalities")
_IRREGULAR_VERBS = word_set("names.irregular_verbs")


@cache
def _words(name: str) -> frozenset[str]:
    if name == "ordinary":
        return _words("everyday") | _words("rare")
    file = "people.json.gz" if name in {"given", "surnames"} else "words.json.gz"
    lists = json.loads(gzip.decompress(files(__name__).joinpath(file).read_bytes()))
    return frozenset(lists[name].split())


def is_everyday(word: str) -> bool:
    return word in _words("everyday")


def is_ordinary(word: str) -> bool:
    return word in _words("ordinary")


def is_proper(word: str) -> bool:
    """A known name of a person, place or people."""
    return word in _words("proper")


def is_given_name(word: str) -> bool:
    return word in _words("given")


def is_surname(word: str) -> bool:
    return word in _words("surnames")


def is_nationality(word: str) -> bool:
    return word in _IRREGULAR_NATIONALITIES or (
        word.endswith(("an", "ese", "ish")) and word[:4] in _PLACE_STEMS and word not in PLACES
    )


def is_verb(word: str) -> bool:
    """A verb's plain form, known by its having a past tense and a participle."""
    if word in _IRREGULAR_VERBS:
        return True
    stems = (word, word.removesuffix("e"), word + word[-1:], word[:-1] + "i")
    return (
        is_ordinary(word)
        and any(is_ordinary(f"{stem}ed") for stem in stems)
        and any(is_ordinary(f"{stem}ing") for stem in stems)
    )


@lru_cache(maxsize=65_536)
def is_inflected_verb(word: str) -> bool:
    """As in "buys", "named" or "closing": what follows the subject of a headline."""
    if word.endswith(("ed", "ing")):
        return len(word) > 3 and is_ordinary(word)
    return word.endswith("s") and is_ordinary(word) and any(map(is_verb, (word[:-1], word[:-2], word[:-3] + "y")))
