"""One occurrence of a name, and what stands around it."""

from dataclasses import dataclass

from dof_core.names import vocabulary as v
from dof_core.names.forms import NameForm, Names
from dof_core.names.lexicon import is_everyday, is_ordinary, is_verb
from dof_core.names.words import Words

_REACH = 14


@dataclass(frozen=True, slots=True)
class Mention:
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
        joined = self.form.key.replace(" ", "") + word
        return word in self.names.own_words or (len(word) > 2 and self.names.brand.startswith(joined))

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

    def is_about(self, topics: frozenset[str]) -> bool:
        return not topics.isdisjoint(self.words.lower[self._near()])

    def is_about_business(self) -> bool:
        has_product = any(word[0].islower() and not word.islower() for word in self.words.written[self._near()])
        return has_product or self.is_about(v.BUSINESS_TOPICS) or self.following() in v.BUSINESS_NOUNS
