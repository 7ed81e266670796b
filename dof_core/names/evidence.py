"""What speaks for and against reading a word as a company. The weights are fitted by training/names."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from dof_core.language.wordlists import word_set
from dof_core.names import vocabulary as v
from dof_core.names.background import countries_of, industries_of
from dof_core.names.lexicon import (
    is_everyday,
    is_given_name,
    is_inflected_verb,
    is_ordinary,
    is_proper,
    is_surname,
    is_verb,
)
from dof_core.names.mention import NameMention
from dof_core.names.namesakes import namesake_signs
from dof_core.names.tickers import quoted_ticker, ticker_signs

WEIGHTS = "weights.json"
_ADVERBS = word_set("names.adverbs")
_CONJUNCTIONS = frozenset({"and", "&", "or", "vs"})


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(files(__package__).joinpath(WEIGHTS).read_bytes()))


def log_odds(features: list[str]) -> float:
    """Above zero, the mention more likely means the company than not."""
    weights = _weights()
    return sum(weights.get(feature, 0.0) for feature in features)


def features_of(mention: NameMention) -> list[str]:
    """Each sign counts once by itself, and once for the class of form that it stands beside."""
    if mention.form.kind == "ticker":
        signs = ["form", *ticker_signs(mention), _after(mention), *_around(mention)]
        return [f"ticker, {sign}" for sign in signs]
    style = "title case" if mention.words.in_title_case(mention.start) else "sentence case"
    before, after = _before(mention), _after(mention)
    signs = [*_form(mention), before, after, f"{before}, {style}", f"{after}, {style}", *_around(mention)]
    if "other industry" in signs and mention.form.ambiguity < 2:
        # Customers and partners bring other industries into any company's headlines.
        signs.remove("other industry")
    if before == "opens clause":
        signs.append(f"{before}, {after}")
    signs += [f"namesake: {sign}" for sign in namesake_signs(mention)]
    group = _group(mention)
    # What tells against a common word says little about a name that means nothing else.
    return [*(() if group == "distinctive" else signs), *(f"{group}, {sign}" for sign in signs)]


def claim_of(mention: NameMention) -> tuple[int, ...]:
    """Of several subjects that the same words could mean, the one with the highest claim fits best."""
    signs, key, names = set(_around(mention)), mention.form.key, mention.names
    return (
        "own ticker" in signs,
        {"own": 1, "": 0, "other": -1}[mention.legal_form()],
        ("introduced by own country" in signs) - ("introduced by other country" in signs),
        ("own industry" in signs) - ("other industry" in signs),
        key.replace(" ", "") in {names.brand, "" if names.listed_abroad else names.ticker},
        key in names.given,
    )


def _group(mention: NameMention) -> str:
    form = mention.form
    if form.kind != "acronym" and not form.ambiguity:
        return "distinctive"
    if form.kind != "word":
        return form.kind
    if mention.is_everyday_verb():
        return "verb"
    if form.key == mention.names.brand or form.key in mention.names.given:
        return "brand"
    return "word" if is_ordinary(form.key) or is_surname(form.key) or is_given_name(form.key) else "coined"


def _form(mention: NameMention) -> Iterator[str]:
    key, names = mention.form.key, mention.names
    yield "form"
    yield from (f"ambiguity {level} or more" for level in range(1, mention.form.ambiguity + 1))
    signs = {
        "holds the domain": key.replace(" ", "") == names.brand,
        "begins the domain": names.brand != key and names.brand.startswith(key.replace(" ", "")),
        "given by the user": key in names.given,
        "long initials": mention.form.kind == "acronym" and len(key) > 3,
        "one of two partners": any(whole.startswith(f"{key} & ") for whole in names.given) and key != names.brand,
        "several words": " " in key,
        "everyday word": is_everyday(key),
        "ordinary word": is_ordinary(key),
        "given name": is_given_name(key),
        "surname": is_surname(key),
        "proper noun": is_proper(key),
        "place": key in v.PLACES,
    }
    yield from (sign for sign, holds in signs.items() if holds)


def _before(mention: NameMention) -> str:
    words, previous, gap = mention.words, mention.previous(), mention.words.gaps[mention.start]
    last = words.at(mention.start - 1)
    if gap == "-" and not (mention.start <= 2 and words.opens_clause(mention.start)):
        return "after ex-" if last in {"ex", "anti", "pro"} else "after a hyphen"
    if words.opens_clause(mention.start):
        return "opens clause"
    if (previous == "s" and words.gaps[mention.start - 1] == "'") or (gap == "' " and last.endswith("s")):
        return "after a possessive"
    if not previous:
        return "after a bracket" if ")" in gap and "," not in gap else "after a mark"
    if previous == "the" and mention.names.takes_article:
        return "after its article"
    if previous in v.DETERMINERS - {"that"}:
        return "after a determiner"
    if previous in {"to", "will", "would", "could", "may"}:
        return "after to or will"
    if previous in mention.names.own_words:
        return "after its own word"
    if previous in _CONJUNCTIONS:
        return "after a conjunction"
    if previous in v.LEADS_IN:
        return "after a small word" if previous in v.SMALL_WORDS else "after an opener"
    if any(map(str.isdigit, previous)):
        return "after a number"
    if is_inflected_verb(previous) or (is_verb(previous) and words.at(mention.start - 2) == "to"):
        return "after a verb"
    return "after a word" if is_ordinary(previous) else "after a name"


def _after(mention: NameMention) -> str:
    words, following, gap = mention.words, mention.following(), mention.words.gaps[mention.end]
    joined = words.at(mention.end)
    if gap == "'" and joined == "s":
        return "possessive"
    if gap == "-":
        is_name = words.is_capital(mention.end) and not is_ordinary(joined)
        return "before -owned" if joined in v.OWNING_SUFFIXES else "before -Name" if is_name else "before a hyphen"
    if not following or following in _CONJUNCTIONS:
        return "before a colon" if gap.startswith(":") else "in a list" if mention.is_in_list() else "ends phrase"
    if mention.is_own(following) and following not in v.LEGAL_FORMS:
        return "before its own word"
    if following in v.BUSINESS_NOUNS or following.startswith("fy"):
        return "before a business noun"
    if following in v.BUSINESS_VERBS or (following == "to" and mention.following(1) in v.BUSINESS_VERBS):
        return "before a business verb"
    is_adverb = following in _ADVERBS or (following.endswith("ly") and is_ordinary(following[:-2]))
    if following in v.AUXILIARIES or is_inflected_verb(following) or is_adverb:
        return "before a verb"
    if following in v.SMALL_WORDS:
        return "before of" if following == "of" else "before a small word"
    if following[0].isdigit():
        return "before a number"
    if following in v.PRODUCT_NOUNS:
        return "before a product"
    if not words.is_capital(mention.end):
        return "before a lower-case word"
    return "before a word" if is_ordinary(following) else "before a name"


def _around(mention: NameMention) -> Iterator[str]:
    names, near = mention.names, mention.neighbours()
    if mention.is_about_business():
        yield "business talk"
    elif mention.is_about(v.OTHER_TOPICS):
        yield "other topic"
    if names.industries and (industries := industries_of(near)):
        yield "other industry" if names.industries.isdisjoint(industries) else "own industry"
    if names.country and (countries := countries_of(near)):
        whose = "own" if names.country in countries else "other"
        # A company that holds its name's domain does business everywhere.
        if mention.form.key != names.brand or whose == "own":
            yield f"{whose} country"
        leading = mention.words.lower[max(mention.start - 3, 0) : mention.start]
        if countries_of(leading) and v.SMALL_WORDS.isdisjoint(leading[-2:]) and mention.previous():
            yield f"introduced by {whose} country"
    if mention.form.kind != "ticker" and quoted_ticker(mention) == "own":
        yield "own ticker"
