"""The people, counterparties and places that a headline is about."""

import re
from collections.abc import Iterator, Set

from dof_core.language.roles import TITLE_WORDS
from dof_core.language.wordlists import word_set
from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_nationality, is_ordinary
from dof_core.names.words import Words

_TAKES_A_PARTY = word_set("stories.takes_a_party")
_LEADS_TO_A_PARTY = {
    "of": word_set("stories.leads_to_a_party_of"),
    "with": word_set("stories.leads_to_a_party_with"),
    "in": frozenset({"stake", "invests", "invest", "investment"}),
    "from": word_set("stories.leads_to_a_party_from"),
    "for": frozenset({"bid", "offer", "contract", "order"}),
    "by": word_set("stories.leads_to_a_party_by"),
    "to": word_set("stories.leads_to_a_party_to"),
    "against": frozenset({"lawsuit", "suit", "case", "complaint"}),
}
_FOLLOWS_A_PARTY = word_set("stories.follows_a_party")
_JOB_WORDS = TITLE_WORDS | {"veteran"}
_DESCRIPTIONS = word_set("stories.descriptions") | v.BUSINESS_NOUNS | _JOB_WORDS
_VERBS = v.AUXILIARIES - {"rose"}
_NEVER_NAMES = v.SMALL_WORDS | _VERBS | v.LEGAL_FORMS | v.ABBREVIATIONS | _JOB_WORDS | v.CALENDAR
_NEVER_NAMES |= word_set("stories.never_names")
_SITE_WORDS = word_set("stories.site_words")
_MAKES_A_DESCRIPTION = word_set("stories.makes_a_description")
"""The name before one of these only describes the party: "Boeing veteran", "Ohio-based"."""
_LAUNCHES = word_set("stories.launches")
_SLOT_WORDS = 7


class Cast:
    """Tells the names in one headline or sentence from its ordinary words."""

    def __init__(self, words: Words, own_words: Set[str], known_names: Set[str]) -> None:
        self._words = words
        self._own_words = own_words
        self._known_names = known_names
        self._is_styled = words.opens_in_title_case()
        self.name_places = {at for at, word in enumerate(words.written) if not word.islower() and self._is_name(at)}

    def _may_be_name(self, place: int) -> bool:
        word = self._words.at(place)
        is_excluded = word in self._own_words or word in _NEVER_NAMES or is_nationality(word)
        return self._words.is_capital(place) and len(word) > 1 and word[0].isalpha() and not is_excluded

    def _is_name(self, place: int) -> bool:
        word = self._words.at(place)
        if not self._may_be_name(place) or re.fullmatch(r"(?:[qh]\d|fy)\w*", word):
            return False
        if not is_ordinary(word) or word in self._known_names or word in v.PLACES:
            return True
        return not self._is_styled and not self._words.opens_clause(place)

    def names(self) -> frozenset[str]:
        return frozenset(self._words.lower[place] for place in self.name_places)

    def parties(self) -> frozenset[str]:
        """The names that stand where a headline puts the other side of a deal, or the person in a move."""
        words = self._words
        places: set[int] = set()
        for place, word in enumerate(words.lower):
            if word in _TAKES_A_PARTY or not _LEADS_TO_A_PARTY.get(word, frozenset()).isdisjoint(
                words.lower[max(place - 2, 0) : place]
            ):
                places.update(self._named_after(place))
            if word in _FOLLOWS_A_PARTY:
                places.update(self._named_before(place))
        found = {words.lower[place] for place in places}
        return frozenset(found - v.DESCRIPTORS - v.PLACES)

    def versions(self) -> Iterator[tuple[str, str]]:
        """A name and the number after it, as in "Railsense 3"."""
        words = self._words
        for place in self.name_places:
            number, gap = words.at(place + 1), words.gaps[min(place + 2, len(words.lower))]
            if number.isdigit() and len(number) < 4 and words.is_joined(place + 1) and not gap.startswith(("%", ",")):
                yield words.lower[place], f"{number}.{words.at(place + 2)}" if gap == "." else number

    def products(self) -> frozenset[str]:
        triggers = [place for place, word in enumerate(self._words.lower) if word in _LAUNCHES]
        places = {place for trigger in triggers for place in self._named_after(trigger)} & self.name_places
        return frozenset(self._words.lower[place] for place in places)

    def _named_after(self, trigger: int) -> list[int]:
        words, run = self._words, []
        for place in range(trigger + 1, min(trigger + 1 + _SLOT_WORDS, len(words.lower))):
            word = words.lower[place]
            ends_run = word in v.PREPOSITIONS or word in self._own_words or word in _VERBS
            if ends_run or (words.opens_clause(place) and "." not in words.gaps[place]):
                break
            run.append(place)
        names: list[int] = []
        for place in run:
            if place in self.name_places:
                names.append(place)
            elif words.lower[place] in _MAKES_A_DESCRIPTION:
                names.clear()
        if names or not self._is_styled or (words.lower[trigger] == "buy" and words.at(trigger - 1) != "to"):
            return names
        # Under a headline's capitals, "Acquires Blue River" names someone and "Acquires Sensor Maker" does not.
        plain = [place for place in run if words.lower[place] not in _JOB_WORDS]
        is_named = all(self._may_be_name(at) and words.lower[at] not in _DESCRIPTIONS for at in plain)
        return plain if is_named and len(plain) <= 3 else []

    def _named_before(self, trigger: int) -> Iterator[int]:
        place = trigger - 1
        while self._words.at(place) in {"to", "and", "&"} | v.LEGAL_FORMS or self._words.at(place) in self._own_words:
            place -= 1
        while place in self.name_places or (self._is_styled and self._words.at(place) in v.DESCRIPTORS):
            yield place
            place -= 1

    def places(self) -> frozenset[str]:
        """Where a site opens, grows or closes."""
        words = self._words
        if _SITE_WORDS.isdisjoint(words.lower):
            return frozenset()
        found = set()
        for place, word in enumerate(words.lower):
            if word in v.PLACES and word not in self._own_words:
                found.add(word)
            elif word in {"in", "at", "near"} and not _SITE_WORDS.isdisjoint(words.lower[:place]):
                found.update(words.lower[at] for at in self._named_after(place) if at in self.name_places)
        return frozenset(found)
