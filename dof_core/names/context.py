"""Whether the words around a name say that it means the company."""

from enum import Enum, auto

from dof_core.names import evidence
from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_ordinary
from dof_core.names.mention import Mention
from dof_core.names.namesakes import extends_a_name_before, is_namesake

_SPONSORING = v.word_set("deal rights partner partnership sponsor sponsors sponsorship contract")


class Reading(Enum):
    SURE = auto()
    LIKELY = auto()
    UNCLEAR = auto()
    PLAIN_WORD = auto()
    NAMESAKE = auto()


def read(mention: Mention) -> Reading:
    written, kind = mention.words.written[mention.start : mention.end], mention.form.kind
    if kind == "phrase":
        return Reading.SURE
    if any(gap.strip(" \xa0.,'-!/+*") for gap in mention.words.gaps[mention.start + 1 : mention.end]):
        return Reading.UNCLEAR
    if kind == "ticker":
        return Reading.SURE if _is_quoted_ticker(mention) else Reading.UNCLEAR
    if kind == "acronym" and (not _is_acronym("".join(written), mention.form.key) or _is_quantity(mention)):
        return Reading.UNCLEAR
    has_plain_word = any(word.islower() and word not in v.SMALL_WORDS and is_ordinary(word) for word in written)
    # "Acme airlines" is a name loosely typed; "best buy" is none.
    if has_plain_word and (written[0].islower() or written[-1] not in v.DESCRIPTORS):
        return Reading.PLAIN_WORD
    if _ends_in_legal_form(mention) and not extends_a_name_before(mention):
        return Reading.SURE
    if is_namesake(mention):
        return Reading.NAMESAKE
    if kind != "name" and _is_off_topic(mention):
        return Reading.UNCLEAR
    if kind == "name" or (kind == "acronym" and not mention.form.need):
        if _is_turn_of_phrase(mention):
            return Reading.UNCLEAR
        may_be_surname = kind == "name" and " " not in mention.form.key and mention.form.key not in mention.names.given
        return Reading.LIKELY if may_be_surname and mention.following() not in v.BUSINESS_NOUNS else Reading.SURE
    points = evidence.points(mention)
    if points < mention.form.need:
        return Reading.UNCLEAR
    return (
        Reading.SURE if points >= mention.form.need + 3 and mention.following() in v.BUSINESS_NOUNS else Reading.LIKELY
    )


def _is_quantity(mention: Mention) -> bool:
    """As "5M" is in "$1.5M" and "5M more users"."""
    following = mention.following()
    is_counted = following == "more" or (following.endswith("s") and not mention.words.opens_clause(mention.start))
    is_figure = mention.words.gaps[mention.start].endswith(("$", "€", "£", "."))
    return mention.form.key[0].isdigit() and (is_figure or (is_counted and following not in v.BUSINESS_NOUNS))


def _is_quoted_ticker(mention: Mention) -> bool:
    words, key = mention.words, mention.form.key
    if any(word != word.upper() for word in words.written[mention.start : mention.end]):
        return False
    before, after, exchange = words.gaps[mention.start], words.gaps[mention.end], words.at(mention.start - 1)
    if ":" in before and exchange in v.EXCHANGES:
        return (exchange not in v.US_EXCHANGES) == mention.names.listed_abroad
    if mention.names.listed_abroad or key.isdigit():
        return len(key) > 4 and not is_ordinary(key) and not key.isdigit()
    if before.endswith("$"):
        return True
    if key in v.ABBREVIATIONS or len(key) < 2:
        return False
    if before.endswith("(") and after.startswith(")"):
        return len(key) > 3 or mention.is_about_business()
    if len(key) < 3 or before == "-" or after in {"-", ":"} or not any(map(str.islower, "".join(words.written[:40]))):
        return False
    if mention.following() in {"stock", "shares", "earnings"}:
        return True
    return not is_ordinary(key) and (len(key) > 3 or (mention.is_about_business() and mention.is_in_list()))


def _ends_in_legal_form(mention: Mention) -> bool:
    following = mention.words.at(mention.end)
    if following not in v.LEGAL_FORMS or mention.words.gaps[mention.end].strip(", "):
        return False
    if following not in v.AMBIGUOUS_LEGAL_FORMS:
        return True
    is_prefix = mention.words.gaps[mention.end + 1] == "-"
    own = following in mention.names.own_words or (following == "co" and "company" in mention.names.own_words)
    return own and mention.words.is_capital(mention.end) and not is_prefix


def _is_turn_of_phrase(mention: Mention) -> bool:
    """Ordinary words that only a headline's capitals make look like a name: "The Best Buy Of The Year"."""
    if mention.form.kind != "name" or not all(map(is_ordinary, mention.form.key.split())):
        return False
    if "," in "".join(mention.words.gaps[mention.start + 1 : mention.end]):
        return True
    has_article = mention.previous() in v.DETERMINERS - {"that", "this"} and not mention.names.takes_article
    is_noun_phrase = not mention.following() or mention.following() in v.PREPOSITIONS | {"right", "now", "today"}
    return has_article and is_noun_phrase and mention.words.in_title_case(mention.start)


def _is_off_topic(mention: Mention) -> bool:
    acts = mention.following() in v.BUSINESS_VERBS or mention.is_about(_SPONSORING)
    return mention.is_about(v.OTHER_TOPICS) and not acts and not mention.is_about_business()


def _is_acronym(written: str, key: str) -> bool:
    return written.removesuffix("s").isupper() or (len(key) > 3 and written.istitle() and not is_ordinary(key))
