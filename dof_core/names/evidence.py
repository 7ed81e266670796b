"""Points for and against reading an ordinary word as a company."""

from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_inflected_verb, is_ordinary, is_verb
from dof_core.names.mention import Mention

_OWNING_SUFFIXES = v.word_set("backed owned led based linked funded made branded controlled style")
_ADVERBS = v.word_set("to now still just also again already close poised likely ready")


def points(mention: Mention) -> int:
    return _points_before(mention) + _points_after(mention) + _points_around(mention)


def _points_before(mention: Mention) -> int:
    words, previous, gap = mention.words, mention.previous(), mention.words.gaps[mention.start]
    if words.opens_clause(mention.start):
        return 0
    if gap == "-":
        joined = words.at(mention.start - 1)
        return 1 if joined in {"ex", "anti", "pro"} or not is_ordinary(joined) else -2
    telling = 0 if mention.form.kind == "acronym" or words.in_title_case(mention.start) else 2
    if previous in v.DETERMINERS - {"that"}:
        is_attribute = mention.following() in v.BUSINESS_NOUNS or (telling and mention.following())
        return telling if is_attribute or (previous == "the" and mention.names.takes_article) else telling - 2
    if ")" in gap and "," not in gap:
        return -3
    if not previous or previous in v.LEADS_IN:
        is_infinitive = previous in {"to", "will", "would", "could", "may"} and mention.is_everyday_verb()
        may_be_plain = (previous in v.SMALL_WORDS or previous in {"s", "new"}) and mention.is_everyday_verb()
        return telling or (-1 if is_infinitive else int(not may_be_plain))
    if previous in mention.names.own_words:
        return 2
    if any(map(str.isdigit, previous)):
        return telling - 1
    if is_inflected_verb(previous) or (is_verb(previous) and words.at(mention.start - 2) == "to"):
        return telling or (0 if mention.is_everyday_verb() else 1)
    return telling or (-3 if mention.is_everyday_verb() else -1)


def _points_after(mention: Mention) -> int:
    words, following, gap = mention.words, mention.following(), mention.words.gaps[mention.end]
    if gap == "'" and words.at(mention.end) == "s":
        return 2
    if gap == "-":
        joined = words.at(mention.end)
        return 2 if joined in _OWNING_SUFFIXES or (words.is_capital(mention.end) and not is_ordinary(joined)) else -2
    if not following or following in {"and", "&", "or", "vs"}:
        if gap.startswith(":") and words.opens_clause(mention.start):
            return 1
        return 2 if mention.is_in_list() else 0
    if mention.is_own(following) and following not in v.LEGAL_FORMS:
        return 3
    if following in v.BUSINESS_NOUNS:
        return 3
    is_subject = words.opens_clause(mention.start) or mention.previous() in v.OPENERS | {"as", "after"}
    if following in v.BUSINESS_VERBS or (following == "to" and mention.following(1) in v.BUSINESS_VERBS):
        return 2 + is_subject
    is_adverb = following in _ADVERBS or (following.endswith("ly") and is_ordinary(following[:-2]))
    if following in v.AUXILIARIES or is_inflected_verb(following) or is_adverb:
        return 1 + is_subject
    if following in v.SMALL_WORDS:
        return int(is_subject and following != "of")
    if not is_ordinary(following):
        return 1
    if mention.form.key == mention.names.brand and not mention.is_everyday_verb():
        return int(following in v.PRODUCT_NOUNS or mention.is_in_list())
    is_compound = words.is_capital(mention.end) == words.in_title_case(mention.start)
    return -1 if is_compound and following not in v.OPENERS else 0


def _points_around(mention: Mention) -> int:
    words = mention.words
    if words.at(mention.end) == mention.names.ticker and "(" in words.gaps[mention.end]:
        return 5
    # Business talk is no evidence for a word that is itself business talk, such as "target".
    return int(mention.is_about_business() and not (mention.is_everyday_verb() and words.in_title_case(mention.start)))
