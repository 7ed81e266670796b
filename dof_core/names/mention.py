"""One occurrence of a name, and what stands around it."""

from dataclasses import dataclass
from typing import Literal

from dof_core.names import vocabulary as v
from dof_core.names.forms import NameForm, Names, legal_family
from dof_core.names.lexicon import is_everyday, is_ordinary, is_verb
from dof_core.names.words import Words

_REACH = 14


@dataclass(frozen=True, slots=True)
class NameMention:
    words: Words
    start: int
    end: int
    form: NameForm
    names: Names

    def previous(self) -> str:
        return self.words.at(self.start - 1) if self.words.is_joined(self.start) else ""

    def following(self, skip: int = 0) -> str:
        places = range(self.end, self.end + skip + 1)
        return self.words.at(self.end + skip) if all(map(self.words.is_joined, places)) else ""

    def is_everyday_verb(self) -> bool:
        return is_everyday(self.form.key) and is_verb(self.form.key)

    def is_own(self, word: str) -> bool:
        """Whether a word that follows is of the subject's name, or clipped from it as "Pharma" and "Intl" are."""
        names = self.names
        if word in names.own_words or (len(word) > 2 and names.brand.startswith(self.form.key.replace(" ", "") + word)):
            return True
        return len(word) > 2 and any(
            _is_clipping(word, whole) for whole in names.own_words - set(self.form.key.split())
        )

    def legal_form(self) -> Literal["own", "other", ""]:
        """Whether the legal form that follows is the subject's. Any is, where the account's row gives none."""
        words, place = self.words, self.end + (self.following() in {"&", "and"})
        word, gap = words.at(place), words.gaps[min(place + 1, len(words.lower))]
        if word not in v.LEGAL_FORMS or words.gaps[place].strip(", "):
            return ""
        is_own = legal_family(word) in {self.names.legal_family, *map(legal_family, self.names.own_words)}
        if word in v.AMBIGUOUS_LEGAL_FORMS:
            is_written = word in self.names.own_words or (word == "co" and "company" in self.names.own_words)
            if not words.is_capital(place) or gap == "-" or not (is_written or place > self.end):
                return ""
        return "own" if is_own or not self.names.legal_family else "other"

    def is_in_list(self) -> bool:
        """Beside another name, as in "Tesla, Target and Boeing"."""
        words = self.words
        beside = []
        if "," in words.gaps[self.end]:
            beside.append(self.end)
        if "," in words.gaps[self.start]:
            beside.append(self.start - 1)
        if self.following() in {"and", "&", "or", "vs"}:
            beside.append(self.end + 1)
        if self.previous() in {"and", "&", "or", "vs"}:
            beside.append(self.start - 2)
        is_styled = words.in_title_case(self.start)
        return any(words.is_capital(at) and not (is_styled and is_ordinary(words.at(at))) for at in beside)

    def _near(self) -> slice:
        return slice(max(self.start - _REACH, 0), self.end + _REACH)

    def neighbours(self) -> list[str]:
        """The words around it that are no part of the subject's name."""
        return [word for word in self.words.lower[self._near()] if word not in self.names.own_words]

    def is_about(self, topics: frozenset[str]) -> bool:
        return not topics.isdisjoint(self.words.lower[self._near()])

    def is_about_business(self) -> bool:
        has_product = any(word[0].islower() and not word.islower() for word in self.words.written[self._near()])
        return has_product or self.is_about(v.BUSINESS_TOPICS) or self.following() in v.BUSINESS_NOUNS


def _is_clipping(word: str, whole: str) -> bool:
    if whole.startswith(word[:7]):
        return word in v.DESCRIPTORS or len(word) > 6 or not is_everyday(word)
    letters = iter(whole)
    return word[:2] == whole[:2] and not is_ordinary(word) and all(letter in letters for letter in word)
