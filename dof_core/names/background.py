"""The industries and countries of which a text speaks, to be compared with a subject's own."""

from collections.abc import Iterable
from functools import lru_cache

from dof_core.language.places import country_named, places
from dof_core.names.lexicon import is_nationality

_INDUSTRY_WORDS = {
    "finance": "financial finance bank banking bancorp bancshares lender loan mortgage deposit insurance insurer "
    "assurance annuity underwriting fintech payment brokerage wealth",
    "property": "property properties realty reit estate mall tenant landlord apartment homebuilder",
    "health": "health healthcare pharma pharmaceutical drug drugmaker therapy therapeutic vaccine cancer oncology fda "
    "patient disease clinical biotech medical medicine hospital surgical diagnostic treatment",
    "energy": "energy utility utilities oil gas power nuclear reactor solar grid pipeline refinery lng electricity "
    "renewable petroleum crude drilling megawatt",
    "technology": "technology technologies tech software cloud chip chipmaker semiconductor cyber cybersecurity "
    "computing computer server smartphone app electronic",
    "consumer": "retail retailer consumer shopper grocery supermarket beer brewer wine spirits beverage drink food "
    "snack restaurant apparel fashion luxury cosmetic tobacco",
    "industry": "industrial industries automotive automaker carmaker motor car vehicle truck steel mining miner metal "
    "chemical machinery aerospace defense defence navy shipbuilding shipbuilder shipyard submarine missile hvac",
    "transport": "travel logistics transport airline flight airport cruise hotel freight railroad railway shipping "
    "passenger",
    "media": "telecom telecommunication media broadband wireless 5g streaming film movie television broadcaster "
    "publisher publishing book entertainment",
}
_INDUSTRY_OF = {
    spelling: industry
    for industry, words in _INDUSTRY_WORDS.items()
    for word in words.split()
    for spelling in (word, f"{word}s")
}
_COUNTRY_WORDS = {
    "United States": "us american",
    "United Kingdom": "british",
    "France": "french",
    "Netherlands": "dutch",
    "Switzerland": "swiss",
    "Spain": "spanish",
    "Denmark": "danish",
    "Ireland": "irish",
    "India": "indian rs crore cr",
    "Australia": "australian",
}
_COUNTRY_OF = {word: country for country, words in _COUNTRY_WORDS.items() for word in words.split()}
_MARKETS = {
    "L": "United Kingdom",
    "DE": "Germany",
    "PA": "France",
    "MI": "Italy",
    "MC": "Spain",
    "AS": "Netherlands",
    "SW": "Switzerland",
    "T": "Japan",
    "TO": "Canada",
    "NS": "India",
    "BO": "India",
    "AX": "Australia",
}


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
    return country_named(country) or _COUNTRY_OF.get(country.lower()) or _MARKETS.get(market.upper(), "")
