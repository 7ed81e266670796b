"""Whether the words around a name say that it means the company."""

from dataclasses import dataclass
from enum import Enum, auto

from dof_core.names import vocabulary as v
from dof_core.names.forms import NameForm, Names
from dof_core.names.lexicon import is_everyday, is_inflected_verb, is_ordinary, is_verb
from dof_core.names.words import Words

_OWNING_SUFFIXES = v.word_set("backed owned led based linked funded made branded controlled style")
_AMBIGUOUS_LEGAL_FORMS = v.word_set("co company companies limited se sa ab spa")
_LEADS_IN = v.SMALL_WORDS | v.OPENERS | v.AUXILIARIES | {"s", "new"}
_MODIFIERS = v.COUNTRIES | v.BUSINESS_NOUNS
_PLAIN_LEGAL_FORMS = v.LEGAL_FORMS - _AMBIGUOUS_LEGAL_FORMS
_AFTER_A_NAME = v.DESCRIPTORS | v.LEGAL_FORMS | v.AUXILIARIES | v.BUSINESS_NOUNS
_INDEX_AS_COMPANY = {"ceo", "cfo", "to"} | v.BUSINESS_VERBS - {"posts", "opens", "extends", "beats"}
_ADVERBS = v.word_set("to now still just also again already close poised likely ready")
_SPONSORING = v.word_set("deal rights partner partnership sponsor sponsors sponsorship contract")
_REACH = 14


class Reading(Enum):
    SURE = auto()
    LIKELY = auto()
    UNCLEAR = auto()
    PLAIN_WORD = auto()
    NAMESAKE = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    words: Words
    start: int
    end: int
    form: NameForm
    names: Names

    def read(self) -> Reading:
        written, kind = self.words.written[self.start : self.end], self.form.kind
        if kind == "phrase":
            return Reading.SURE
        if any(gap.strip(" \xa0.,'-!/+*") for gap in self.words.gaps[self.start + 1 : self.end]):
            return Reading.UNCLEAR
        if kind == "ticker":
            return Reading.SURE if self._is_quoted_ticker() else Reading.UNCLEAR
        if kind == "acronym" and (not _is_acronym("".join(written), self.form.key) or self._is_quantity()):
            return Reading.UNCLEAR
        has_plain_word = any(word.islower() and word not in v.SMALL_WORDS and is_ordinary(word) for word in written)
        # "Acme airlines" is a name loosely typed; "best buy" is none.
        if has_plain_word and (written[0].islower() or written[-1] not in v.DESCRIPTORS):
            return Reading.PLAIN_WORD
        if self._ends_in_legal_form() and not self._extends_a_name_before():
            return Reading.SURE
        if self._is_namesake():
            return Reading.NAMESAKE
        if kind != "name" and self._is_off_topic():
            return Reading.UNCLEAR
        if kind == "name" or (kind == "acronym" and not self.form.need):
            if self._is_turn_of_phrase():
                return Reading.UNCLEAR
            may_be_surname = kind == "name" and " " not in self.form.key and self.form.key not in self.names.given
            return Reading.LIKELY if may_be_surname and self._next() not in v.BUSINESS_NOUNS else Reading.SURE
        points = self._points_before() + self._points_after() + self._points_around()
        if points < self.form.need:
            return Reading.UNCLEAR
        return Reading.SURE if points >= self.form.need + 3 and self._next() in v.BUSINESS_NOUNS else Reading.LIKELY

    def _previous(self) -> str:
        return self.words.at(self.start - 1) if self.words.is_joined(self.start) else ""

    def _next(self, skip: int = 0) -> str:
        places = range(self.end, self.end + skip + 1)
        return self.words.at(self.end + skip) if all(map(self.words.is_joined, places)) else ""

    def _is_everyday_verb(self) -> bool:
        return is_everyday(self.form.key) and is_verb(self.form.key)

    def _is_own(self, word: str) -> bool:
        joined = self.form.key.replace(" ", "") + word
        return word in self.names.own_words or (len(word) > 2 and self.names.brand.startswith(joined))

    def _is_quantity(self) -> bool:
        """As "5M" is in "$1.5M" and "5M more users"."""
        following = self._next()
        is_counted = following == "more" or (following.endswith("s") and not self.words.opens_clause(self.start))
        is_figure = self.words.gaps[self.start].endswith(("$", "€", "£", "."))
        return self.form.key[0].isdigit() and (is_figure or (is_counted and following not in v.BUSINESS_NOUNS))

    def _is_quoted_ticker(self) -> bool:
        words, key = self.words, self.form.key
        if any(word != word.upper() for word in words.written[self.start : self.end]):
            return False
        before, after, exchange = words.gaps[self.start], words.gaps[self.end], words.at(self.start - 1)
        if ":" in before and exchange in v.EXCHANGES:
            return (exchange not in v.US_EXCHANGES) == self.names.listed_abroad
        if self.names.listed_abroad or key.isdigit():
            return len(key) > 4 and not is_ordinary(key) and not key.isdigit()
        if before.endswith("$"):
            return True
        if key in v.ABBREVIATIONS or len(key) < 2:
            return False
        if before.endswith("(") and after.startswith(")"):
            return len(key) > 3 or self._is_about_business()
        if (
            len(key) < 3
            or before == "-"
            or after in {"-", ":"}
            or not any(map(str.islower, "".join(words.written[:40])))
        ):
            return False
        if self._next() in {"stock", "shares", "earnings"}:
            return True
        return not is_ordinary(key) and (len(key) > 3 or (self._is_about_business() and self._is_in_list()))

    def _ends_in_legal_form(self) -> bool:
        following = self.words.at(self.end)
        if following not in v.LEGAL_FORMS or self.words.gaps[self.end].strip(", "):
            return False
        if following not in _AMBIGUOUS_LEGAL_FORMS:
            return True
        is_prefix = self.words.gaps[self.end + 1] == "-"
        own = following in self.names.own_words or (following == "co" and "company" in self.names.own_words)
        return own and self.words.is_capital(self.end) and not is_prefix

    def _is_namesake(self) -> bool:
        if self._extends_a_name_before() or self._is_index():
            return True
        following, words = self._next(), self.words
        if " " in self.form.key and self.form.kind == "name":
            return False
        if following == "of" and self._next(1) in v.PLACES and " " in self.form.key:
            return not self._is_own(self._next(1))
        if not following or self._is_own(following):
            return False
        if f"{self.form.key} {following}" in v.PLACES or (following == "holdings" and words.is_capital(self.end)):
            return True
        is_word = self.form.kind == "word"
        is_shortened = self.form.key not in self.names.given and self.form.kind != "acronym"
        if (is_word or is_shortened) and following in v.PLACE_NOUNS:
            return True
        if following == "&" and self.form.need > 1 and is_shortened and "," not in words.gaps[self.start]:
            return True
        if not words.is_capital(self.end) or following in v.BUSINESS_NOUNS or following in v.SMALL_WORDS:
            return False
        if self._heads_another_name() or self._precedes_another_ticker():
            return True
        if not is_word or self.form.need < 1:
            return False
        if self.form.key in v.GIVEN_NAMES and not is_ordinary(following) and not words.written[self.end].isupper():
            return True
        if following in v.PLACES:
            return self.form.key.startswith(("north", "south", "east", "west", "central"))
        # A surname, or the rest of a firm's name, where this one's domain does not vouch for it.
        if words.written[self.end].istitle() and following not in v.AUXILIARIES and not is_inflected_verb(following):
            if self.names.brand == self.form.key:
                return following in v.GIVEN_NAMES and not is_ordinary(self._next(1))
            return not is_ordinary(following) or not words.in_title_case(self.start)
        return False

    def _heads_another_name(self) -> bool:
        """As "Acme Minerals" or "Acme River Holdings" does, for an Acme that is neither."""
        words, following = self.words, self._next()
        is_weak = self.form.kind == "word" and self.names.brand != self.form.key
        if following in v.TRADE_WORDS or (is_weak and following in v.DIVISION_WORDS):
            if following == "partners" and self._next(1) in v.PREPOSITIONS:
                return False
            after = self._next(1)
            ends_there = not after or after in _AFTER_A_NAME or after in v.COUNTRIES
            if after in {"deal", "merger", "unit", "business"} and not is_weak:
                return False
            return is_weak or ends_there or is_inflected_verb(after) or not words.in_title_case(self.start)
        if is_inflected_verb(following) or following in _AFTER_A_NAME:
            return False
        return self._next(1) in _PLAIN_LEGAL_FORMS and self.form.kind == "word"

    def _precedes_another_ticker(self) -> bool:
        """As in "Acme Healthineers (XTRA:AHL)"."""
        words, place = self.words, self.end
        while place < self.end + 2 and words.is_joined(place) and words.is_capital(place):
            if words.lower[place] in _LEADS_IN or is_inflected_verb(words.lower[place]):
                return False
            place += 1
        is_quoted = self.names.ticker and words.gaps[place].endswith("(") and words.at(place) in v.EXCHANGES
        return bool(is_quoted) and words.at(place + 1) != self.names.ticker and self._next() not in v.LEGAL_FORMS

    def _extends_a_name_before(self) -> bool:
        """As in "Harrison Ford" or "Norfolk Southern"."""
        words, previous = self.words, self._previous()
        if words.gaps[self.start] == ". " and words.is_capital(self.start - 1) and " " not in self.form.key:
            previous = words.at(self.start - 1)
            is_initial = len(previous) == 1 and words.at(self.start - 2) != "u" and previous not in self.names.own_words
            return (len(previous) <= 4 and previous in v.HONORIFICS) or (is_initial and self.form.kind == "word")
        if not words.is_capital(self.start - 1) or not previous or previous in self.names.own_words:
            return False
        if previous in _LEADS_IN or (is_inflected_verb(previous) and previous not in v.GENERIC_OPENINGS):
            return False
        if " " in self.form.key and self.form.kind == "name":
            return previous in v.GENERIC_OPENINGS and is_ordinary(self.form.key.partition(" ")[0])
        if self.form.kind == "acronym":
            return False
        if previous in v.GIVEN_NAMES or (previous in v.HONORIFICS and previous != "president"):
            return True
        is_word, is_shortened = self.form.kind == "word", self.form.key not in self.names.given
        if not (is_word or is_shortened) or previous in _MODIFIERS:
            return False
        if previous in v.TRADE_WORDS or (self.form.need >= 2 and not is_ordinary(self.form.key)):
            return True
        if words.written[self.start - 1].isupper():
            return False
        is_telling = not words.in_title_case(self.start)
        if not is_ordinary(previous):
            return is_word or is_telling
        return is_word and is_telling and not words.opens_clause(self.start - 1)

    def _is_index(self) -> bool:
        if self.form.key not in v.MARKET_INDEXES:
            return False
        return self._next() not in _INDEX_AS_COMPANY and not self._is_own(self._next())

    def _is_turn_of_phrase(self) -> bool:
        """Ordinary words that only a headline's capitals make look like a name: "The Best Buy Of The Year"."""
        if self.form.kind != "name" or not all(map(is_ordinary, self.form.key.split())):
            return False
        if "," in "".join(self.words.gaps[self.start + 1 : self.end]):
            return True
        has_article = self._previous() in v.DETERMINERS - {"that", "this"} and not self.names.takes_article
        is_noun_phrase = not self._next() or self._next() in v.PREPOSITIONS | {"right", "now", "today"}
        return has_article and is_noun_phrase and self.words.in_title_case(self.start)

    def _points_before(self) -> int:
        words, previous, gap = self.words, self._previous(), self.words.gaps[self.start]
        if words.opens_clause(self.start):
            return 0
        if gap == "-":
            joined = words.at(self.start - 1)
            return 1 if joined in {"ex", "anti", "pro"} or not is_ordinary(joined) else -2
        telling = 0 if self.form.kind == "acronym" or words.in_title_case(self.start) else 2
        if previous in v.DETERMINERS - {"that"}:
            is_attribute = self._next() in v.BUSINESS_NOUNS or (telling and self._next())
            return telling if is_attribute or (previous == "the" and self.names.takes_article) else telling - 2
        if ")" in gap and "," not in gap:
            return -3
        if not previous or previous in _LEADS_IN:
            is_infinitive = previous in {"to", "will", "would", "could", "may"} and self._is_everyday_verb()
            may_be_plain = (previous in v.SMALL_WORDS or previous in {"s", "new"}) and self._is_everyday_verb()
            return telling or (-1 if is_infinitive else int(not may_be_plain))
        if previous in self.names.own_words:
            return 2
        if any(map(str.isdigit, previous)):
            return telling - 1
        if is_inflected_verb(previous) or (is_verb(previous) and words.at(self.start - 2) == "to"):
            return telling or (0 if self._is_everyday_verb() else 1)
        return telling or (-3 if self._is_everyday_verb() else -1)

    def _points_after(self) -> int:
        words, following, gap = self.words, self._next(), self.words.gaps[self.end]
        if gap == "'" and words.at(self.end) == "s":
            return 2
        if gap == "-":
            joined = words.at(self.end)
            return 2 if joined in _OWNING_SUFFIXES or (words.is_capital(self.end) and not is_ordinary(joined)) else -2
        if not following or following in {"and", "&", "or", "vs"}:
            if gap.startswith(":") and words.opens_clause(self.start):
                return 1
            return 2 if self._is_in_list() else 0
        if self._is_own(following) and following not in v.LEGAL_FORMS:
            return 3
        if following in v.BUSINESS_NOUNS:
            return 3
        is_subject = words.opens_clause(self.start) or self._previous() in v.OPENERS | {"as", "after"}
        if following in v.BUSINESS_VERBS or (following == "to" and self._next(1) in v.BUSINESS_VERBS):
            return 2 + is_subject
        is_adverb = following in _ADVERBS or (following.endswith("ly") and is_ordinary(following[:-2]))
        if following in v.AUXILIARIES or is_inflected_verb(following) or is_adverb:
            return 1 + is_subject
        if following in v.SMALL_WORDS:
            return int(is_subject and following != "of")
        if not is_ordinary(following):
            return 1
        if self.form.key == self.names.brand and not self._is_everyday_verb():
            return int(following in v.PRODUCT_NOUNS or self._is_in_list())
        is_compound = words.is_capital(self.end) == words.in_title_case(self.start)
        return -1 if is_compound and following not in v.OPENERS else 0

    def _is_in_list(self) -> bool:
        """Beside another name, as in "Tesla, Target and Boeing"."""
        words = self.words
        beside = []
        if "," in words.gaps[self.end]:
            beside.append(self.end)
        if "," in words.gaps[self.start]:
            beside.append(self.start - 1)
        if self._next() in {"and", "&", "or", "vs"}:
            beside.append(self.end + 1)
        if self._previous() in {"and", "&", "or", "vs"}:
            beside.append(self.start - 2)
        is_styled = words.in_title_case(self.start)
        return any(words.is_capital(at) and not (is_styled and is_ordinary(words.at(at))) for at in beside)

    def _near(self) -> slice:
        return slice(max(self.start - _REACH, 0), self.end + _REACH)

    def _is_about(self, topics: frozenset[str]) -> bool:
        return not topics.isdisjoint(self.words.lower[self._near()])

    def _is_about_business(self) -> bool:
        has_product = any(word[0].islower() and not word.islower() for word in self.words.written[self._near()])
        return has_product or self._is_about(v.BUSINESS_TOPICS) or self._next() in v.BUSINESS_NOUNS

    def _is_off_topic(self) -> bool:
        acts = self._next() in v.BUSINESS_VERBS or self._is_about(_SPONSORING)
        return self._is_about(v.OTHER_TOPICS) and not acts and not self._is_about_business()

    def _points_around(self) -> int:
        words = self.words
        if words.at(self.end) == self.names.ticker and "(" in words.gaps[self.end]:
            return 5
        # Business talk is no evidence for a word that is itself business talk, such as "target".
        return int(self._is_about_business() and not (self._is_everyday_verb() and words.in_title_case(self.start)))


def _is_acronym(written: str, key: str) -> bool:
    return written.removesuffix("s").isupper() or (len(key) > 3 and written.istitle() and not is_ordinary(key))
