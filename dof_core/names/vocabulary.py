"""Classes of words that stand in and around company names. No company is listed here."""

from dof_core.language import legal_forms
from dof_core.language.places import place_names, places
from dof_core.language.wordlists import word_set

DETERMINERS = word_set("names.determiners")
AUXILIARIES = word_set("names.auxiliaries")
PREPOSITIONS = word_set("names.prepositions")
SMALL_WORDS = DETERMINERS | PREPOSITIONS | word_set("names.small_words")
OPENERS = word_set("names.openers")

LEADS_IN = SMALL_WORDS | OPENERS | AUXILIARIES | {"s", "new"}
"""Words that may stand before a name without being part of it."""

LEGAL_FORMS, AMBIGUOUS_LEGAL_FORMS = legal_forms.LEGAL_FORMS, legal_forms.AMBIGUOUS_LEGAL_FORMS
HOLDING_WORDS = word_set("names.holding_words")
DIVISION_WORDS = word_set("names.division_words")
"""After a distinctive name these mean a part of the company; after a common word, another company."""
TRADE_WORDS = word_set("names.trade_words")
DESCRIPTORS = HOLDING_WORDS | DIVISION_WORDS | TRADE_WORDS

GENERIC_OPENINGS = word_set("names.generic_openings")
BUSINESS_NOUNS = word_set("names.business_nouns")
BUSINESS_VERBS = word_set("names.business_verbs")
BUSINESS_TOPICS = word_set("names.business_topics")
OTHER_TOPICS = word_set("names.other_topics")
"""Crime, sport and leisure news, where initials and common words seldom mean a company."""
PRODUCT_NOUNS = word_set("names.product_nouns")
"""What brands put after their name."""
OWNING_SUFFIXES = word_set("names.owning_suffixes")
PLACE_NOUNS = word_set("names.place_nouns")
INSTITUTIONS = {
    f"{kind} {noun}"
    for kinds, nouns in {
        "high middle primary secondary elementary grammar public": "school schools",
        "school": "district board",
        "community state junior": "college university",
        "police fire sheriff": "department chief",
        "town city parish borough": "council",
        "baptist methodist catholic parish": "church",
        "football rugby cricket golf": "club",
    }.items()
    for kind in kinds.split()
    for noun in nouns.split()
}
"""Local bodies that bear a place's name, which a company may share."""
HONORIFICS = word_set("names.honorifics")
COUNTRIES = frozenset(places("countries")) | {"zealand"}
CALENDAR = word_set("names.calendar")
PLACES = place_names() | COUNTRIES | {"carolina", "dakota", "united nations", "united arab"}

ABBREVIATIONS = word_set("names.abbreviations")
REGION_CODES = word_set("names.region_codes")
MARKET_INDEXES = word_set("names.market_indexes")
US_EXCHANGES = word_set("names.us_exchanges")
EXCHANGES = US_EXCHANGES | word_set("names.exchanges")
