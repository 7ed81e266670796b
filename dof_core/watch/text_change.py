"""What changed in a page's text, once order, dates, counters and tokens are set aside."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from dof_core.language.sentences import split_sentences
from dof_core.language.wordlists import has, pattern
from dof_core.watch.content import Content, Paragraph, plain_key

_NUMBERING = re.compile(r"^\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}[.)]|\d{1,2}(?:\.\d{1,2}){1,3}|[a-z][.)]|[ivx]{1,4}[.)]) ")
# A word, a number with its decimals, or one character of a script that has no spaces.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:\.\d+)?|[^\W\d_]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_ADDRESS = re.compile(r"\[email.protected\]|(?<![\w.+-])[\w.+-]{1,64} ?(?:@|\[at\]|\(at\)) ?[\w-]+(?:\.[\w-]+)+")
_TOKEN = re.compile(r"(?<![\w-])(?=[\w-]{0,60}\d[a-z]+\d)[\w-]{7,}|(?<=\w)\?\w+=\S+|\d{9,}|\b\d{1,3}(?:\.\d{1,3}){3}\b")
_FIGURE = r"(?<![\w.,$€£])\d[\d,.]{0,15} ?[km%]?\+?"


@dataclass(frozen=True, slots=True)
class PageSentence:
    text: str
    heading: str
    words: tuple[str, ...]
    """Those that carry meaning."""
    is_term: bool = False

    @property
    def key(self) -> str:
        return "".join(self.words)


@dataclass(frozen=True, slots=True)
class TextChange:
    removed: tuple[PageSentence, ...] = ()
    added: tuple[PageSentence, ...] = ()
    page_words: int = 1
    """The longer version's length."""

    @property
    def words(self) -> int:
        """How many were put in or taken out. A paragraph that was only split or joined has none."""
        before, after = _bag(self.removed), _bag(self.added)
        return max((before - after).total(), (after - before).total())

    @property
    def share(self) -> float:
        return min(self.words / max(self.page_words, 1), 1)

    @property
    def passages(self) -> tuple[PageSentence, ...]:
        return self.added + self.removed

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(passage.heading for passage in self.passages if passage.heading))


def compare_text(old: Content, new: Content) -> TextChange:
    sizes = (sum(len(passage.words) for passage in _body(content)) for content in (old, new))
    return TextChange(_only_in(old, new), _only_in(new, old), max(sizes))


def body_keys(content: Content) -> list[str]:
    return sorted(passage.key for passage in _body(content))


def _only_in(one: Content, other: Content) -> tuple[PageSentence, ...]:
    """A passage that the other version has anywhere, even as furniture or cut differently, did not change."""
    there = [passage.key for block in other.blocks for passage in _passages(block)]
    known = set(there)
    printed = {text for block in other.blocks for text in split_sentences(block.text)}
    missing = [p for p in _body(one) if p.key not in known and p.text not in printed]
    here = {passage.key for block in one.blocks for passage in _passages(block)}
    recut = "".join(key for key in there if key not in here)
    if "".join(passage.key for passage in missing) == recut:
        return ()
    return tuple(missing)


def _body(content: Content) -> list[PageSentence]:
    return list({p.key: p for block in content.blocks if block.is_body for p in _passages(block)}.values())


def _bag(passages: Iterable[PageSentence]) -> Counter[str]:
    return Counter(word for passage in passages for word in passage.words)


@lru_cache(maxsize=8192)
def _passages(block: Paragraph) -> tuple[PageSentence, ...]:
    sentences = split_sentences(block.text)
    found = (
        PageSentence(text, block.heading, meaningful_words(text, block.is_term), block.is_term) for text in sentences
    )
    return tuple(passage for passage in found if passage.words)


def meaningful_words(text: str, keep_figures: bool = False) -> tuple[str, ...]:
    text = _NUMBERING.sub("", text.casefold().replace("&", " and "))
    if "@" in text or "[" in text or "(at)" in text:
        text = _ADDRESS.sub(" ", text)
    if any(map(str.isdigit, text)):
        undated = _moments().sub(" ", _TOKEN.sub(" ", text))
        if undated.count(" ") < 14 and (undated != text or text.count(" ") < 4) and has("page.dated", undated):
            return ()
        text = _THOUSANDS.sub("", undated if keep_figures else _counters().sub(" ", undated))
        if not any(character.isalpha() or character in "$€£%" for character in text):
            return ()
    return tuple(word if word.isascii() else plain_key(word) for word in _WORD.findall(text))


@cache
def _moments() -> re.Pattern[str]:
    month = pattern("page.calendar").pattern
    day = r"\b\d{1,2}(?:st|nd|rd|th|\.)?"
    return re.compile(
        rf"(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
        rf"(?:{day} (?:of |de )?{month}\.?,?(?: (?:de )?\d{{4}})?|{month}\.? (?:{day}\b(?:,? \d{{4}})?|\d{{4}}))"
        r"|\b\d{4}-\d\d-\d\d(?:t[\d:.+z-]+)?|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b|\b\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?"
        r"|\b\d+ \w+ (?:ago|left|remaining)\b"
    )


@cache
def _counters() -> re.Pattern[str]:
    return re.compile(rf"{_FIGURE}(?= ?(?:[^\W\d]+ ){{0,2}}{pattern('page.counted').pattern})")
