"""Signs that a name is part of another: a person's, a place's, a relative's or a market index's."""

from collections.abc import Iterator

from dof_core.language.wordlists import word_set
from dof_core.names import vocabulary as v
from dof_core.names.background import countries_of, industries_of
from dof_core.names.lexicon import is_given_name, is_inflected_verb, is_nationality, is_ordinary, is_surname
from dof_core.names.mention import NameMention
from dof_core.names.tickers import quoted_ticker

DECISIVE = frozenset(
    {
        "local body",
        "after a generic opening",
        "after a title",
        "eponym",
        "another trade",
        "place",
        "after a given name",
        "a person's full name",
        "another's legal form",
        "market index",
        "first of two partners",
        "ticker of other after a longer name",
    }
)
"""The signs that no other evidence outweighs."""
_MODIFIERS = v.COUNTRIES | v.BUSINESS_NOUNS
_PLAIN_LEGAL_FORMS = v.LEGAL_FORMS - v.AMBIGUOUS_LEGAL_FORMS
_AFTER_A_NAME = v.DESCRIPTORS | v.LEGAL_FORMS | v.AUXILIARIES | v.BUSINESS_NOUNS
_OF_AN_INDEX = frozenset({"posts", "opens", "extends", "beats"})
_INDEX_AS_COMPANY = word_set("names.index_as_company") | v.BUSINESS_VERBS - _OF_AN_INDEX
_OF_A_LISTED_COMPANY = word_set("names.of_a_listed_company")
_ACTS_OF_A_COMPANY = word_set("names.acts_of_a_company")
_CARE = word_set("names.care")
_EPONYMS = word_set("names.eponyms")
_COMPASS_POINTS = ("north", "south", "east", "west", "central")
_NO_PART = v.LEADS_IN - v.TRADE_WORDS
_UNITS = frozenset({"arm", "unit", "branch", "wing", "division"})
_OFFICES = word_set("names.offices")


def namesake_signs(mention: NameMention) -> Iterator[str]:
    if sign := name_before(mention):
        yield sign
    if (ticker := quoted_ticker(mention)).startswith("other"):
        yield f"ticker of {ticker}"
    if mention.legal_form() == "other":
        yield "another legal form"
    if _is_local_body(mention):
        yield "local body"
    if " " not in mention.form.key or mention.form.kind != "name":
        yield from _name_after(mention)


def _name_after(mention: NameMention) -> Iterator[str]:
    words, key, following = mention.words, mention.form.key, mention.following()
    if words.gaps[mention.end] == "'" and _is_eponym(mention):
        yield "eponym"
    is_company = following in _INDEX_AS_COMPANY or mention.is_own(following) or quoted_ticker(mention) == "own"
    if key in v.MARKET_INDEXES and not is_company:
        yield "market index"
    if following == "of" and mention.following(1) in v.PLACES and " " in key:
        yield from () if mention.is_own(mention.following(1)) else ["of another place"]
    if not following or mention.is_own(following) or mention.legal_form() == "own":
        return
    is_shortened = key not in mention.names.given and mention.form.kind != "acronym"
    is_place = following in v.PLACE_NOUNS and (is_shortened or mention.form.kind == "word")
    if is_place or f"{key} {following}" in v.PLACES:
        yield "place"
    if following == "&" and words.is_capital(mention.end + 1) and "," not in words.gaps[mention.start]:
        yield "first of two partners" if is_shortened and mention.form.kind == "word" else "before &"
    if words.is_capital(mention.end) and following not in v.BUSINESS_NOUNS and following not in _NO_PART:
        yield from _longer_name(mention)


def _longer_name(mention: NameMention) -> Iterator[str]:
    """As "Acme Minerals" or "Acme River Holdings" is, for an Acme that is neither."""
    words, following, after = mention.words, mention.following(), mention.following(1)
    is_telling = not words.in_title_case(mention.start)
    if following in v.LEGAL_FORMS or (following == "partners" and after in v.PREPOSITIONS):
        return
    if following in v.TRADE_WORDS or following == "holdings":
        ends_there = not after or after in _AFTER_A_NAME or after in v.COUNTRIES or is_inflected_verb(after)
        is_topic = after in {"deal", "merger", "unit", "business"} or not (ends_there or is_telling)
        is_own_trade = mention.form.key == mention.names.brand and industries_of([following]) & mention.names.industries
        if is_own_trade or quoted_ticker(mention) == "own":
            yield "its own trade"
        else:
            yield "trade word in passing" if is_topic else "another trade"
    elif following in v.DESCRIPTORS:
        yield "division word"
    elif is_inflected_verb(following) and not is_telling:
        return
    elif following in v.PLACES or f"{following} {after}" in v.PLACES:
        yield "place" if mention.form.key.startswith(_COMPASS_POINTS) else "before a place"
    elif _is_person(mention):
        yield "a person's full name"
    elif words.written[mention.end].istitle() and (is_surname(following) or not is_ordinary(following)):
        yield "before a surname" if is_given_name(mention.form.key) else "before another name"
    elif words.written[mention.end].isupper() and following.isalpha() and following not in v.ABBREVIATIONS:
        yield "before initials"
    elif is_telling and words.written[mention.end].istitle():
        yield "before a capitalised word"
    is_in_passing = following in v.PRODUCT_NOUNS or following in v.ABBREVIATIONS or following in v.BUSINESS_VERBS
    if after in _PLAIN_LEGAL_FORMS or after == "holdings":
        yield "longer name with a legal form"
    elif after in _OF_A_LISTED_COMPANY and not is_in_passing and not any(map(str.isdigit, following)):
        yield "longer name with shares of its own"
    elif is_inflected_verb(after) and is_ordinary(following) and not is_in_passing and following not in v.DESCRIPTORS:
        countries = countries_of(mention.neighbours())
        if following in v.PLACES or following.endswith("ly"):
            return
        if after in _ACTS_OF_A_COMPANY:
            yield "longer name that acts as a company"
        if countries and mention.names.country and mention.names.country not in countries:
            yield "longer name that acts abroad"


def _is_person(mention: NameMention) -> bool:
    """A word that is only a given name, and then one that is in no dictionary, as "Ottavio DeLuca" is."""
    key, surname = mention.form.key, mention.words.written[mention.end]
    is_word = is_ordinary(key) or is_ordinary(surname.lower())
    return is_given_name(key) and not is_word and surname.isalpha() and not surname.isupper()


def name_before(mention: NameMention) -> str:
    """How the words before make it the end of another name, as in "Harrison Ford", or nothing."""
    words, previous, form = mention.words, mention.previous(), mention.form
    last, gap = words.at(mention.start - 1), words.gaps[mention.start]
    if form.key in _UNITS and (previous == "s" or gap == "' "):
        return "another's unit"
    if not words.is_capital(mention.start - 1) or last in mention.names.own_words:
        is_partner = previous == "&" and words.is_capital(mention.start - 2) and form.key not in mention.names.given
        return "second of two partners" if is_partner and not mention.is_own(words.at(mention.start - 2)) else ""
    if form.key in v.LEGAL_FORMS and previous:
        return "another's legal form"
    if gap == ". " and " " not in form.key:
        is_initial = len(last) == 1 and words.at(mention.start - 2) != "u" and form.kind == "word"
        return "after a title" if is_initial or (len(last) <= 4 and last in v.HONORIFICS) else ""
    if not previous or previous in v.LEADS_IN or (is_inflected_verb(previous) and previous not in v.GENERIC_OPENINGS):
        return ""
    if " " in form.key and form.kind == "name":
        is_extended = previous in v.GENERIC_OPENINGS and is_ordinary(form.key.partition(" ")[0])
        return "after a generic opening" if is_extended else ""
    if form.kind == "acronym":
        return ""
    if previous in v.HONORIFICS and previous != "president":
        return "after a title"
    if is_given_name(previous):
        is_doubtful = is_ordinary(previous) or (form.kind == "name" and not is_surname(form.key))
        return "after a possible given name" if is_doubtful else "after a given name"
    if previous in _OFFICES and is_surname(form.key):
        return "after an office"
    if (form.kind != "word" and form.key in mention.names.given) or previous in _MODIFIERS or is_nationality(previous):
        return ""
    if previous in v.TRADE_WORDS:
        return "after a trade word"
    if words.written[mention.start - 1].isupper():
        return "after initials"
    if not is_ordinary(previous):
        return "after another name"
    is_telling = not words.in_title_case(mention.start) and not words.opens_clause(mention.start - 1)
    return "after a capitalised word" if is_telling else ""


def _is_eponym(mention: NameMention) -> bool:
    """As in "Addison's disease" or, for the short name of a company outside medicine, "Addison's therapy"."""
    owned, names = mention.words.lower[mention.end + 1 : mention.end + 3], mention.names
    is_outsider = bool(names.industries) and "health" not in names.industries and mention.form.key not in names.given
    return not _EPONYMS.isdisjoint(owned[:1]) or (is_outsider and not _CARE.isdisjoint(owned))


def _is_local_body(mention: NameMention) -> bool:
    if mention.form.kind == "acronym" or not mention.words.is_capital(mention.end):
        return False
    return f"{mention.following()} {mention.following(1)}" in v.INSTITUTIONS
