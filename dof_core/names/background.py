"""The industries and countries of which a text speaks, to be compared with a subject's own."""

from collections.abc import Iterable
from functools import lru_cache

from dof_core.language.places import country_named, places
from dof_core.language.wordlists import labels
from dof_core.names.lexicon import is_nationality

_INDUSTRY_OF = {word + s: industry for word, industry in labels("names.industries").items() for s in ("", "s")}
_COUNTRY_OF = labels("names.country_words")


def industries_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(_INDUSTRY_OF[word] for word in words if word in _INDUSTRY_OF)


def countries_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_country_of, words)))


@lru_cache(maxsize=65_536)
def _country_of(word: str) -> str:
    country = _COUNTRY_OF.get(word) or places("countries", "states", "cities").get(word, "")
    if country or not is_nationality(word):
        return country
    return next((country for name, country in places("countries").items() if name[:4] == word[:4]), "")


def home_country(country: str, market: str) -> str:
    """The country as the user typed it, else that of the market in a ticker such as `ORV.PA`."""
    return country_named(country) or _COUNTRY_OF.get(country.lower()) or labels("names.markets").get(market.lower(), "")
