"""Whether a name is part of another: a person, a place, a relative or a market index."""

from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_inflected_verb, is_ordinary
from dof_core.names.mention import Mention

_MODIFIERS = v.COUNTRIES | v.BUSINESS_NOUNS
_PLAIN_LEGAL_FORMS = v.LEGAL_FORMS - v.AMBIGUOUS_LEGAL_FORMS
_AFTER_A_NAME = v.DESCRIPTORS | v.LEGAL_FORMS | v.AUXILIARIES | v.BUSINESS_NOUNS
_INDEX_AS_COMPANY = {"ceo", "cfo", "to"} | v.BUSINESS_VERBS - {"posts", "opens", "extends", "beats"}


def is_namesake(mention: Mention) -> bool:
    if extends_a_name_before(mention) or _is_index(mention) or _is_local_body(mention):
        return True
    following, words = mention.following(), mention.words
    if " " in mention.form.key and mention.form.kind == "name":
        return False
    if following == "of" and mention.following(1) in v.PLACES and " " in mention.form.key:
        return not mention.is_own(mention.following(1))
    if not following or mention.is_own(following):
        return False
    if f"{mention.form.key} {following}" in v.PLACES or (following == "holdings" and words.is_capital(mention.end)):
        return True
    is_word = mention.form.kind == "word"
    is_shortened = mention.form.key not in mention.names.given and mention.form.kind != "acronym"
    if (is_word or is_shortened) and following in v.PLACE_NOUNS:
        return True
    if following == "&" and mention.form.need > 1 and is_shortened and "," not in words.gaps[mention.start]:
        return True
    if not words.is_capital(mention.end) or following in v.BUSINESS_NOUNS or following in v.SMALL_WORDS:
        return False
    if _heads_another_name(mention) or _precedes_another_ticker(mention):
        return True
    if not is_word or mention.form.need < 1:
        return False
    if mention.form.key in v.GIVEN_NAMES and not is_ordinary(following) and not words.written[mention.end].isupper():
        return True
    if following in v.PLACES:
        return mention.form.key.startswith(("north", "south", "east", "west", "central"))
    # A surname, or the rest of a firm's name, where this one's domain does not vouch for it.
    if words.written[mention.end].istitle() and following not in v.AUXILIARIES and not is_inflected_verb(following):
        if mention.names.brand == mention.form.key:
            return following in v.GIVEN_NAMES and not is_ordinary(mention.following(1))
        return not is_ordinary(following) or not words.in_title_case(mention.start)
    return False


def _heads_another_name(mention: Mention) -> bool:
    """As "Acme Minerals" or "Acme River Holdings" does, for an Acme that is neither."""
    words, following = mention.words, mention.following()
    is_weak = mention.form.kind == "word" and mention.names.brand != mention.form.key
    if following in v.TRADE_WORDS or (is_weak and following in v.DIVISION_WORDS):
        if following == "partners" and mention.following(1) in v.PREPOSITIONS:
            return False
        after = mention.following(1)
        ends_there = not after or after in _AFTER_A_NAME or after in v.COUNTRIES
        if after in {"deal", "merger", "unit", "business"} and not is_weak:
            return False
        return is_weak or ends_there or is_inflected_verb(after) or not words.in_title_case(mention.start)
    if is_inflected_verb(following) or following in _AFTER_A_NAME:
        return False
    return mention.following(1) in _PLAIN_LEGAL_FORMS and mention.form.kind == "word"


def _precedes_another_ticker(mention: Mention) -> bool:
    """As in "Acme Healthineers (XTRA:AHL)"."""
    words, place = mention.words, mention.end
    while place < mention.end + 2 and words.is_joined(place) and words.is_capital(place):
        if words.lower[place] in v.LEADS_IN or is_inflected_verb(words.lower[place]):
            return False
        place += 1
    is_quoted = mention.names.ticker and words.gaps[place].endswith("(") and words.at(place) in v.EXCHANGES
    return bool(is_quoted) and words.at(place + 1) != mention.names.ticker and mention.following() not in v.LEGAL_FORMS


def extends_a_name_before(mention: Mention) -> bool:
    """As in "Harrison Ford" or "Norfolk Southern"."""
    words, previous = mention.words, mention.previous()
    if words.gaps[mention.start] == ". " and words.is_capital(mention.start - 1) and " " not in mention.form.key:
        previous = words.at(mention.start - 1)
        is_initial = (
            len(previous) == 1 and words.at(mention.start - 2) != "u" and previous not in mention.names.own_words
        )
        return (len(previous) <= 4 and previous in v.HONORIFICS) or (is_initial and mention.form.kind == "word")
    if not words.is_capital(mention.start - 1) or not previous or previous in mention.names.own_words:
        return False
    if previous in v.LEADS_IN or (is_inflected_verb(previous) and previous not in v.GENERIC_OPENINGS):
        return False
    if " " in mention.form.key and mention.form.kind == "name":
        return previous in v.GENERIC_OPENINGS and is_ordinary(mention.form.key.partition(" ")[0])
    if mention.form.kind == "acronym":
        return False
    if previous in v.GIVEN_NAMES or (previous in v.HONORIFICS and previous != "president"):
        return True
    is_word, is_shortened = mention.form.kind == "word", mention.form.key not in mention.names.given
    if not (is_word or is_shortened) or previous in _MODIFIERS:
        return False
    if previous in v.TRADE_WORDS or (mention.form.need >= 2 and not is_ordinary(mention.form.key)):
        return True
    if words.written[mention.start - 1].isupper():
        return False
    is_telling = not words.in_title_case(mention.start)
    if not is_ordinary(previous):
        return is_word or is_telling
    return is_word and is_telling and not words.opens_clause(mention.start - 1)


def _is_local_body(mention: Mention) -> bool:
    if mention.form.kind == "acronym" or not mention.words.is_capital(mention.end):
        return False
    return f"{mention.following()} {mention.following(1)}" in v.INSTITUTIONS


def _is_index(mention: Mention) -> bool:
    if mention.form.key not in v.MARKET_INDEXES:
        return False
    return mention.following() not in _INDEX_AS_COMPANY and not mention.is_own(mention.following())
