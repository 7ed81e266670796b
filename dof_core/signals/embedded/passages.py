"""The parts of a document that a verdict is read from and quotes: its headline and its opening sentences."""

import re
from dataclasses import dataclass, replace

from dof_core.language.sentences import split_sentences
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.lexicon import is_inflected_verb
from dof_core.names.words import key_of
from dof_core.reading.filings import items_in
from dof_core.signals.embedded.lines import SUBJECT, Line, line_about
from dof_core.stories.copies import StoryItem
from dof_core.stories.documents import Document

MAX_SENTENCES = 4
MAX_ITEMS = 6
MAX_OPENING = 2_500
MAX_SENTENCE = 700
MIN_SENTENCE_WORDS = 7
MIN_STORY_WORDS = 4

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
_QUOTED = re.compile(r"['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’]")
"""Some feeds pass on another outlet's whole headline in quotes."""
_CUT_SHORT = re.compile(r"(?:\.\.\.|…)(?: [-–—|] .{2,50})?\s*$")
_CASHTAG = re.compile(r"\$[A-Z.]{1,6} ?[:-] ")
_ROUND_UP = re.compile(
    r"[^:]{0,30}\b(?:stocks today|earnings live|round-?up|wrap|briefing|movers)\b[^:]{0,20}: ",
    re.IGNORECASE,
)
_NEXT_STORY = re.compile(r"; |, (?=[A-Z])")
_WE = re.compile(r"\b(?:we|the company)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Passages:
    title: Line
    """Without its wire labels, links and outlet."""
    lead: Line | None
    """The sentence most likely to state the news."""
    sentences: list[str]
    dateline: str
    is_cut_short: bool
    """The source gave only the start of the headline."""
    item: str = ""
    """Its number, for an Item of a Form 8-K."""

    @property
    def lines(self) -> list[Line]:
        return [self.title, self.lead] if self.lead else [self.title]

    @property
    def title_names_subject(self) -> bool:
        return any(word.read == SUBJECT and word.end for word in self.title.words)


def parts_of(subject: Subject, title: str, text: str, *, official: bool) -> list[Passages]:
    """One for each Item of a Form 8-K, and one for any other document."""
    items = items_in(text.splitlines())[:MAX_ITEMS] if text.startswith("Item ") else []
    parts = [(item, passages_of(subject, item.caption, "\n".join(item.paragraphs), official=True)) for item in items]
    return [replace(part, item=item.number) for item, part in parts] or [
        passages_of(subject, title, text, official=official)
    ]


def passages_of(subject: Subject, title: str, text: str = "", *, official: bool = False) -> Passages:
    headline = _headline(StoryItem(Document("", title[:MAX_SENTENCE]), names_of(subject)).title)
    if (tag := _CASHTAG.match(headline)) and line_about(subject, headline[tag.end() :]).names_subject:
        headline = headline[tag.end() :]
    headline = _own_story(subject, headline)
    sentences, dateline = _sentences(text, title[:MAX_SENTENCE])
    lines = (line_about(subject, sentence) for sentence in sentences)
    lead = next((line for line in lines if line.names_subject or (official and _WE.search(line.text))), None)
    if lead is None and sentences:
        lead = line_about(subject, sentences[0])
    is_cut_short = bool(_CUT_SHORT.search(title[:MAX_SENTENCE]))
    return Passages(line_about(subject, headline, is_own=official), lead, sentences, dateline, is_cut_short)


def _headline(title: str) -> str:
    title = _TAGS.sub("", _LINK.sub("", title)).strip()
    outlet = _OUTLET.search(title)
    if outlet and title.count(" ", 0, outlet.start()) >= 4:
        first = outlet[1].lower().split()[0]
        if not first.startswith(("report", "source")) and not is_inflected_verb(first):
            title = title[: outlet.start()]
    return quoted[1] if (quoted := _QUOTED.fullmatch(title)) else title


def _own_story(subject: Subject, title: str) -> str:
    """A round-up's headline tells several, whose sums and verbs would be taken for the company's."""
    stories = _NEXT_STORY.split(title[label.end() :]) if (label := _ROUND_UP.match(title)) else []
    told = (story for story in stories if len(story.split()) >= MIN_STORY_WORDS)
    return next((story for story in told if line_about(subject, story).names_subject), title)


def _sentences(text: str, title: str) -> tuple[list[str], str]:
    """The opening sentences, and the dateline that was taken off the first to have one."""
    sentences: list[str] = []
    first_dateline = ""
    title_key = key_of(title)
    for sentence in split_sentences(text[:MAX_OPENING]):
        if dateline := _DATELINE.match(sentence.replace("\xa0", " ")):
            sentence, first_dateline = sentence[dateline.end() :], first_dateline or dateline[0]
        if len(sentence) > MAX_SENTENCE:
            sentence = sentence[:MAX_SENTENCE].rpartition(" ")[0]
        if sentence.count(" ") + 1 >= MIN_SENTENCE_WORDS and not _FURNITURE.search(sentence):
            if key_of(sentence) not in title_key:
                sentences.append(sentence)
            if len(sentences) == MAX_SENTENCES:
                break
    return sentences, first_dateline
