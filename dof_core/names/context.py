"""Whether the words around a name say that it means the company."""

from enum import Enum, auto

from dof_core.names import evidence
from dof_core.names import vocabulary as v
from dof_core.names.analysts import is_analyst
from dof_core.names.forms import has_inner_capital
from dof_core.names.lexicon import is_inflected_verb, is_ordinary
from dof_core.names.mention import NameMention
from dof_core.names.namesakes import DECISIVE, name_before, namesake_signs
from dof_core.names.tickers import quoted_ticker, settled_ticker

STRONG = 2.0
"""The log-odds above which a text cannot overturn its headline."""


class NameReading(Enum):
    SURE = auto()
    LIKELY = auto()
    UNCLEAR = auto()
    PLAIN_WORD = auto()
    NAMESAKE = auto()
    ANALYST = auto()

    @property
    def is_named(self) -> bool:
        return self in {NameReading.SURE, NameReading.LIKELY}


def read(mention: NameMention) -> NameReading:
    reading = settled(mention) or _weighed(mention)
    return (
        NameReading.ANALYST if reading.is_named and mention.form.kind != "phrase" and is_analyst(mention) else reading
    )


def settled(mention: NameMention) -> NameReading | None:
    """The reading of a mention that needs no weighing of evidence."""
    written, kind = mention.words.written[mention.start : mention.end], mention.form.kind
    if kind == "phrase":
        return NameReading.SURE
    if any(gap.strip(" \xa0.,'`-!/+*") for gap in mention.words.gaps[mention.start + 1 : mention.end]):
        return NameReading.UNCLEAR
    if kind == "ticker":
        return {True: NameReading.SURE, False: NameReading.UNCLEAR, None: None}[settled_ticker(mention)]
    if kind == "acronym" and (not _is_acronym("".join(written), mention.form.key) or _is_quantity(mention)):
        return NameReading.UNCLEAR
    if kind == "contraction" and not has_inner_capital(written[0]):
        return NameReading.UNCLEAR
    has_plain_word = any(word.islower() and word not in v.SMALL_WORDS and is_ordinary(word) for word in written)
    # "Acme airlines" is a name loosely typed; "best buy" is none.
    if has_plain_word and (written[0].islower() or written[-1] not in v.DESCRIPTORS):
        return NameReading.PLAIN_WORD
    is_whole = mention.legal_form() == "own" and mention.form.key in mention.names.given
    if (is_whole or quoted_ticker(mention) == "own") and not name_before(mention):
        return NameReading.SURE
    if _is_turn_of_phrase(mention) or _begins_a_compound(mention):
        return NameReading.UNCLEAR
    if not DECISIVE.isdisjoint(namesake_signs(mention)):
        return NameReading.NAMESAKE
    return NameReading.SURE if kind == "contraction" or (kind == "name" and " " in mention.form.key) else None


def _weighed(mention: NameMention) -> NameReading:
    log_odds, form = evidence.log_odds(evidence.features_of(mention)), mention.form
    if log_odds <= 0:
        return NameReading.NAMESAKE if form.kind != "ticker" and any(namesake_signs(mention)) else NameReading.UNCLEAR
    may_be_surname = form.kind == "word" or (form.kind == "name" and form.key not in mention.names.given)
    is_company = mention.following() in v.BUSINESS_NOUNS or mention.legal_form() == "own"
    is_sure = not (form.ambiguity or may_be_surname) or (is_company and log_odds > STRONG)
    return NameReading.SURE if is_sure else NameReading.LIKELY


def _is_quantity(mention: NameMention) -> bool:
    """As "5M" is in "$1.5M" and "5M more users"."""
    following = mention.following()
    # In "Chip Stock 5M Nears A High", it is the subject of the verb.
    acts = following in v.BUSINESS_VERBS or (mention.previous() in v.BUSINESS_NOUNS and is_inflected_verb(following))
    is_plural = following.endswith("s") and not acts
    is_counted = following == "more" or (is_plural and not mention.words.opens_clause(mention.start))
    is_figure = mention.words.gaps[mention.start].endswith(("$", "€", "£", "."))
    return mention.form.key[0].isdigit() and (is_figure or (is_counted and following not in v.BUSINESS_NOUNS))


def _is_turn_of_phrase(mention: NameMention) -> bool:
    """Ordinary words that only a headline's capitals make look like a name: "The Best Buy Of The Year"."""
    if mention.form.kind != "name" or not all(map(is_ordinary, mention.form.key.split())):
        return False
    if "," in "".join(mention.words.gaps[mention.start + 1 : mention.end]):
        return True
    has_article = mention.previous() in v.DETERMINERS - {"that", "this"} and not mention.names.takes_article
    is_noun_phrase = not mention.following() or mention.following() in v.PREPOSITIONS | {"right", "now", "today"}
    return has_article and is_noun_phrase and mention.words.in_title_case(mention.start)


def _begins_a_compound(mention: NameMention) -> bool:
    """As in "Anchor-free" or "an Anchor-Point". "Anchor-backed" and "the Anchor-Summit deal" are about the company."""
    words, rest = mention.words, mention.words.at(mention.end)
    if mention.form.kind != "word" or not mention.form.ambiguity or words.gaps[mention.end] != "-":
        return False
    is_no_name = not words.is_capital(mention.end) or mention.previous() in {"a", "an"}
    return is_no_name and is_ordinary(rest) and rest not in v.OWNING_SUFFIXES and not is_inflected_verb(rest)


def _is_acronym(written: str, key: str) -> bool:
    return written.removesuffix("s").isupper() or (len(key) > 3 and written.istitle() and not is_ordinary(key))
