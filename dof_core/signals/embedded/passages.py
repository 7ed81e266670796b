"""The parts of a document that a verdict is read from and quotes: its headline and its opening sentences."""

import re
from dataclasses import dataclass

from dof_core.language.sentences import split_sentences
from dof_core.language.tokens import SUBJECT
from dof_core.names.forms import names_of
from dof_core.names.lexicon import is_inflected_verb
from dof_core.names.words import key_of
from dof_core.signals.embedded.features import Line
from dof_core.signals.embedded.masking import mask
from dof_core.signals.verdict import Case
from dof_core.stories.copies import Digest
from dof_core.stories.documents import Document

MAX_SENTENCES = 4
EARLY_SENTENCES = 2
MAX_OPENING = 2_500
MAX_SENTENCE = 700
MIN_SENTENCE_WORDS = 7

_WIRE = r"[^\n]{0,90}?(?:/[A-Z][\w -]{2,30}/|\((?i:business wire|globe newswire|reuters|ap|bloomberg)\))"
_PLACE = r"[A-Z][A-Za-z.,&/ ]{1,50}"
_DAY = r"(?:\d{1,2}(?:st|nd|rd|th)? ?,? )?(?:[A-Z][a-z]+\.?,? )?20\d\d"
_DASH = r" ?(?:--?|[–—:]) ?"
_DATELINE = re.compile(
    rf"(?:(?:{_WIRE}|{_PLACE}{_DAY}|[A-Z]{{4}}[A-Z ]{{0,25}}(?:, [\w. ]{{2,20}})?){_DASH}"
    rf"|{_PLACE}(?:{_DASH})?\([A-Z][a-z]+\.? {_DAY}\)(?:{_DASH}| ))(?=[\"“]?[A-Z])"
)
_FURNITURE = re.compile(
    r"cookies?\b|subscribe|sign up|all rights reserved|min(?:ute)? read|^(?:by|photo|image)\b", re.IGNORECASE
)
_LINK = re.compile(r"\s*https?://\S+")
_TAGS = re.compile(r"(?:\s+[#$][A-Za-z]\w*){1,20}\s*$")
_OUTLET = re.compile(r" [-–—|] ((?:[A-Z][\w.&']* ?){1,4})$")


@dataclass(frozen=True, slots=True)
class Passage:
    written: str
    """Exactly as the document has it."""
    line: Line


@dataclass(frozen=True, slots=True)
class Passages:
    title: Passage
    headline: str
    """The title without its wire labels, links and outlet."""
    sentences: list[str]
    lead: Passage | None
    """The sentence most likely to state the news."""
    dateline: str
    is_in_title: bool
    """Whether the title itself names the company."""


def passages_of(case: Case) -> Passages:
    names = names_of(case.subject)
    headline = _headline(Digest(Document("", case.title), names).title)
    masked = mask(case.subject, headline)
    sentences, dateline = _sentences(case.text, case.title[:MAX_SENTENCE])
    lead = _lead(case, sentences)
    is_in_title = SUBJECT in masked
    line = Line.of(f"{SUBJECT}: {masked}" if case.official and not is_in_title else masked)
    return Passages(Passage(case.title.strip()[:MAX_SENTENCE], line), headline, sentences, lead, dateline, is_in_title)


def _headline(title: str) -> str:
    title = _TAGS.sub("", _LINK.sub("", title)).strip()
    outlet = _OUTLET.search(title)
    if outlet and title.count(" ", 0, outlet.start()) >= 4:
        tail = Line.of(outlet[1])
        if not tail.cues and not outlet[1].lower().startswith(("report", "source")):
            return title if any(map(is_inflected_verb, tail.words[:1])) else title[: outlet.start()]
    return title


def _sentences(text: str, title: str) -> tuple[list[str], str]:
    """The opening sentences, and the dateline that was taken off the first to have one."""
    sentences: list[str] = []
    first_dateline = ""
    title_key = key_of(title)
    for sentence in split_sentences(text[:MAX_OPENING]):
        if dateline := _DATELINE.match(sentence):
            sentence, first_dateline = sentence[dateline.end() :], first_dateline or dateline[0]
        if len(sentence) > MAX_SENTENCE:
            sentence = sentence[:MAX_SENTENCE].rpartition(" ")[0]
        if sentence.count(" ") + 1 >= MIN_SENTENCE_WORDS and not _FURNITURE.search(sentence):
            if key_of(sentence) not in title_key:
                sentences.append(sentence)
            if len(sentences) == MAX_SENTENCES:
                break
    return sentences, first_dateline


def _lead(case: Case, sentences: list[str]) -> Passage | None:
    """The first sentence that announces something of the company, else the first that comes nearest."""
    best, most = None, -1
    for place, sentence in enumerate(sentences):
        line = Line.of(mask(case.subject, sentence))
        is_ours = SUBJECT in line.words or (case.official and not {"we", "we're", "we've"}.isdisjoint(line.words))
        points = 2 * is_ours + line.has("announcement") + bool(line.events) + sentence.endswith((".", "!"))
        points -= place >= EARLY_SENTENCES
        if points > most:
            best, most = Passage(sentence, line), points
        if points >= 4:
            break
    return best
