"""Stock symbols: as a way of naming a company, and as evidence of whose name stands before one."""

from collections.abc import Iterator
from typing import Literal

from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_inflected_verb, is_ordinary
from dof_core.names.mention import NameMention

_NAME_WORDS = 4


def settled_ticker(mention: NameMention) -> bool | None:
    """Whether a symbol is the subject's, where the way that it is written leaves no doubt."""
    words, key = mention.words, mention.form.key
    if any(word != word.upper() for word in words.written[mention.start : mention.end]):
        return False
    before, exchange = words.gaps[mention.start], words.at(mention.start - 1)
    if key in v.EXCHANGES and words.gaps[mention.end].startswith(":"):
        return False
    if ":" in before and exchange in v.EXCHANGES:
        return (exchange not in v.US_EXCHANGES) == mention.names.listed_abroad
    if mention.names.listed_abroad or key.isdigit():
        return len(key) > 4 and not is_ordinary(key) and not key.isdigit()
    if len(key) < 2:
        return False
    if before.endswith("$"):
        return True
    return False if key in v.ABBREVIATIONS or (len(key) < 3 and not before.endswith("(")) else None


def ticker_signs(mention: NameMention) -> Iterator[str]:
    words, key = mention.words, mention.form.key
    yield f"{min(len(key), 4)} letters"
    if is_ordinary(key):
        yield "ordinary word"
    if not any(map(str.islower, "".join(words.written[:40]))):
        yield "all capitals"
    if words.gaps[mention.end] == ":" and words.at(mention.end) in v.US_EXCHANGES:
        yield "before its exchange"
    elif words.gaps[mention.start].endswith("(") and words.gaps[mention.end].startswith(")"):
        name = words.lower[max(mention.start - _NAME_WORDS, 0) : mention.start]
        if not mention.names.own_words.isdisjoint(set(name) - v.DESCRIPTORS - v.LEGAL_FORMS):
            yield "in brackets after its name"
        else:
            yield "in brackets after a name" if words.is_capital(mention.start - 1) else "in brackets"
            if "".join(word[0] for word in name).endswith(key):
                yield "initials of other words"
    elif words.gaps[mention.start] == "-":
        yield "after a hyphen"
    beside = [*words.written[max(mention.start - 2, 0) : mention.start], *words.written[mention.end : mention.end + 2]]
    if mention.is_in_list() and any(word.isupper() and word.lower() not in v.ABBREVIATIONS for word in beside):
        yield "among symbols"
    if mention.following() in v.DESCRIPTORS:
        yield "begins a name"


def quoted_ticker(mention: NameMention) -> Literal["own", "other", "other after a longer name", ""]:
    """Whose symbol stands in brackets after the name that this mention begins."""
    words, names, place = mention.words, mention.names, mention.end
    while "(" not in words.gaps[place]:
        word = words.at(place)
        is_part = words.is_capital(place) and (words.is_joined(place) or word in v.LEGAL_FORMS)
        if not is_part or place >= mention.end + _NAME_WORDS or word in v.LEADS_IN or word in v.BUSINESS_VERBS:
            return ""
        if is_inflected_verb(word) and word not in v.DESCRIPTORS:
            return ""
        place += 1
    rest = words.lower[mention.end : place]
    place += words.at(place) in v.EXCHANGES and ":" in words.gaps[place + 1]
    symbol, own = words.at(place), names.ticker.partition(" ")[0]
    if not own or not symbol or words.written[place] != symbol.upper() or not 1 < len(symbol) <= 10:
        return ""
    if symbol == own or (min(len(symbol), len(own)) > 2 and (own.startswith(symbol) or symbol.startswith(own))):
        return "own"
    if symbol.isdigit() or symbol in v.ABBREVIATIONS or not words.gaps[place + 1].startswith((")", ".", ":")):
        return ""
    if not all(word in v.LEGAL_FORMS or mention.is_own(word) for word in rest):
        return "other after a longer name"
    # A company listed abroad has another symbol in New York.
    return "" if names.listed_abroad or any(form.key == symbol for form in names.forms) else "other"
