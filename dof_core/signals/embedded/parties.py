"""The other side of an event: the organisations in a deal or a dispute, or the person who moves."""

import re
from collections.abc import Iterator, Sequence, Set

from dof_core.language.cues import is_cue_word
from dof_core.language.tokens import SUBJECT
from dof_core.model.subjects import Subject
from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_given_name, is_inflected_verb, is_nationality, is_ordinary, is_verb
from dof_core.names.words import Words
from dof_core.signals.embedded.masking import mask, without_tickers
from dof_core.stories.parties import Cast

MAX_PARTIES = 4
MAX_NAME_WORDS = 5

_MID_SENTENCE_CAPITALS = re.compile(r"(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+){0,3}")
_US = "subject"
_WATCHDOGS = v.word_set("sec ftc fcc fda doj faa epa eu rbi")
_PARTICLES = v.word_set("van von der de la du")
_NEVER_NAMES = (
    (v.SMALL_WORDS - _PARTICLES)
    | v.CALENDAR
    | v.AUXILIARIES
    | v.BUSINESS_NOUNS
    | (v.BUSINESS_VERBS - {"partners"})
    | v.LEGAL_FORMS
    | (v.ABBREVIATIONS - _WATCHDOGS)
    | v.word_set(
        f"{_US} s new former ex startup firm maker rival president vice senior officer announce team partner sign form "
        "strategic partnership agreement contract today hello we i why how what series director head million billion "
        "crore rs bln mln usd eur gbp chf jv mou"
    )
)
_ENDS_A_NAME = v.word_set(
    "group holdings financial bank capital partners labs therapeutics systems technologies motors"
)
_REGIONS = v.word_set(
    "north south east west southeast southwest northeast midwest middle latin pacific gulf nasdaq nyse"
)
_LEADS_TO_A_PARTY = v.word_set("with by from against joins welcomes welcoming backs taps acquiring buying")
_LEADS_TO_A_PRODUCT = v.word_set("its new s the their brand")
_FOLLOWS_A_PRODUCT = v.word_set("platform chips jets aircraft engines drug app software project plant field")
_FOLLOWS_A_WATCHDOG = v.word_set("approves clears approval nod says reports")
_LEADS_TO_A_BYSTANDER = v.word_set("former ex like than on near across")
_FOLLOWS_A_BYSTANDER = v.word_set("backed based veteran exec executive alum")


def counterparties(subject: Subject, category: str, headline: str, sentences: Sequence[str]) -> list[str]:
    """Names as the document writes them. Capitals in the sentences, lead first, tell a headline's names."""
    lead = sentences[0] if sentences else ""
    in_lead = _Names(subject, lead, frozenset())
    in_title = _Names(subject, headline, in_lead.capitalised | set(_capitalised(" ".join(sentences))))
    pick = {"leadership": _Names.people, "regulatory": _Names.opponents, "": _Names.opponents}.get(
        category, _Names.dealers
    )
    fuller = list(pick(in_lead))
    names = [next((full for full in fuller if f" {name} " in f" {full} "), name) for name in pick(in_title)]
    if not names:
        names = fuller[:1] if category == "leadership" else list(in_lead.opponents())[:1]
    written = (_as_written(name, f"{headline}\n{lead}") for name in names)
    return list(dict.fromkeys(filter(None, written)))[:MAX_PARTIES]


def _capitalised(text: str) -> Iterator[str]:
    for run in _MID_SENTENCE_CAPITALS.findall(text):
        if run.lower() not in text:
            yield from run.lower().split()


class _Names:
    """The runs of words in one line that are names."""

    def __init__(self, subject: Subject, text: str, known: Set[str]) -> None:
        words = self._words = Words.of(without_tickers(mask(subject, text)).replace(SUBJECT, _US.title()))
        self._known = known
        self._is_styled = words.opens_in_title_case()
        self._in_slots = Cast(words, {_US}, known).parties()
        self._runs = list(self._find_runs())
        self.capitalised = {word for start, end in self._runs for word in words.lower[start:end]}

    def dealers(self) -> Iterator[str]:
        """The names that stand where a party does, and those listed with them; failing that, the likeliest other."""
        words, last_end = self._words, None
        runs = [run for run in self._organisations() if not self._is_watchdog(*run)]
        for start, end in runs:
            is_listed = (last_end == start and words.gaps[start] == ", ") or (
                last_end == start - 1 and words.at(start - 1) in ("and", "&")
            )
            if is_listed or self._is_in_a_slot(start, end):
                last_end = end
                yield self._written(start, end)
        if last_end is None:
            yield from [self._written(*run) for run in runs if not self._may_be_a_product(*run)][:1]

    def _is_watchdog(self, start: int, end: int) -> bool:
        return self._words.at(end) in _FOLLOWS_A_WATCHDOG or self._words.at(start) in _WATCHDOGS

    def _may_be_a_product(self, start: int, end: int) -> bool:
        before = self._words.at(start - 1)
        is_unsure = self._is_styled and before not in ("in", "for", "to", "of") and before not in v.BUSINESS_VERBS
        return is_unsure or before in _LEADS_TO_A_PRODUCT or self._words.at(end) in _FOLLOWS_A_PRODUCT

    def opponents(self) -> Iterator[str]:
        return (self._written(start, end) for start, end in self._organisations() if self._is_in_a_slot(start, end))

    def _organisations(self) -> Iterator[tuple[int, int]]:
        words = self._words
        for start, end in self._runs:
            run = words.lower[start:end]
            is_place = " ".join(run) in v.PLACES or all(
                word in v.PLACES | _REGIONS or is_nationality(word) for word in run
            )
            is_aside = words.at(start - 1) in _LEADS_TO_A_BYSTANDER or words.at(end) in _FOLLOWS_A_BYSTANDER
            is_plain = self._is_styled and all(is_ordinary(word) and word not in self._known for word in run)
            is_plain = is_plain and not (len(run) > 1 and run[-1] in _ENDS_A_NAME)
            is_division = words.at(start - 1) == _US and self._is_joined(start)
            is_generic = set(run) <= v.DESCRIPTORS | v.PLACE_NOUNS or words.at(start - 1) == "s"
            if not (is_place or is_aside or is_plain or is_division or is_generic):
                yield start, end

    def _is_in_a_slot(self, start: int, end: int) -> bool:
        words = self._words
        return (
            not self._in_slots.isdisjoint(words.lower[start:end])
            or words.at(start - 1) in _LEADS_TO_A_PARTY
            or (start == 0 and _US in words.lower[end:] and words.at(end) != "s")
            or (words.at(0) == _US and start <= 2 and (words.at(1) in ("and", "&") or words.gaps[1] == ", "))
        )

    def people(self) -> Iterator[str]:
        words = self._words
        for start, end in self._runs:
            run = words.written[start:end]
            is_body = any(
                word.lower() in v.DESCRIPTORS | v.PLACES or (word.isupper() and len(word) > 1) for word in run
            )
            is_employer = words.at(start - 1) in ("former", "ex", "from", "at") or words.at(end) in _FOLLOWS_A_BYSTANDER
            is_whole = 2 <= len(run) <= 4 or words.lower[start] in self._in_slots & self._known
            is_personal = is_given_name(words.lower[start]) or not all(map(is_ordinary, words.lower[start:end]))
            if is_whole and not is_body and not is_employer and (is_personal or words.lower[start] in self._in_slots):
                yield self._written(start, end)

    def _written(self, start: int, end: int) -> str:
        return "".join(self._words.gaps[at] * (at > start) + self._words.written[at] for at in range(start, end))

    def _find_runs(self) -> Iterator[tuple[int, int]]:
        words, end = self._words, 0
        for place in range(len(words.lower)):
            if place < end or not self._is_name(place):
                continue
            start, floor, end = place, end, place + 1
            if start > floor and self._is_joined(start) and self._may_open(start - 1):
                start -= 1
            while end - start < MAX_NAME_WORDS and self._is_joined(end) and self._may_continue(end):
                end += 1
            yield start, end

    def _may_be_name(self, place: int) -> bool:
        word = self._words.at(place)
        return self._words.is_capital(place) and word not in _NEVER_NAMES and not re.match(r"\d|[qh]\d|fy\d", word)

    def _is_name(self, place: int) -> bool:
        words, word = self._words, self._words.at(place)
        if not self._may_be_name(place) or len(word) < 2:
            return False
        if word == "partners":
            return False
        if word in self._known or word in self._in_slots or is_given_name(word):
            return True
        is_own_capital = not self._is_styled and not words.opens_clause(place)
        if place == 0 and not self._is_styled and self._is_joined(1) and self._may_be_name(1):
            return not is_inflected_verb(word)
        return not is_nationality(word) and (is_own_capital or not is_ordinary(word))

    def _may_open(self, place: int) -> bool:
        """An ordinary word may start a name where it starts the line, as in "Baker Hill"."""
        return place == 0 and self._may_be_name(place) and not is_inflected_verb(self._words.at(place))

    def _may_continue(self, place: int) -> bool:
        word = self._words.at(place)
        if word == "&" or word in _PARTICLES or (len(word) == 1 and self._words.is_capital(place)):
            return self._words.gaps[place] in ("-", "") or (self._is_joined(place + 1) and self._is_name(place + 1))
        is_verb_here = self._is_styled and is_inflected_verb(word) and word not in self._known
        if is_verb_here and (word not in v.DESCRIPTORS or self._words.at(place + 1) == "with"):
            return False
        # Under a headline's capitals, one ordinary word may end a name: "Kanto Fashion".
        may_end = not is_ordinary(self._words.at(place - 1)) or is_given_name(self._words.at(place - 1))
        may_end = may_end and not is_verb(word) and not is_cue_word(word)
        return self._is_name(place) or (self._may_be_name(place) and (word in v.DESCRIPTORS or may_end))

    def _is_joined(self, place: int) -> bool:
        gap = self._words.gaps[place] if place < len(self._words.lower) else ""
        return (
            gap in (" ", "-", ".")
            or (not gap and place < len(self._words.lower))
            or (gap == ". " and len(self._words.at(place - 1)) == 1)
        )


def _as_written(name: str, document: str) -> str:
    """With the accents that reading it took off."""
    if name in document:
        return name
    found = re.search("".join(rf"(?:{re.escape(letter)}|[^\x00-\x7f])" for letter in name), document)
    return found[0] if found else ""
