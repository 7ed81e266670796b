"""A document reduced to what copies of it have in common, and the tests for a copy."""

import re
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dof_core.language.detect import ENGLISH, language_of
from dof_core.language.sentences import split_sentences, stem
from dof_core.language.wordlists import word_set
from dof_core.model.text import squeeze
from dof_core.model.urls import site_of
from dof_core.names import vocabulary as v
from dof_core.names.forms import Names
from dof_core.names.lexicon import is_everyday
from dof_core.names.words import Words, key_of, unaccented
from dof_core.stories.documents import Document
from dof_core.stories.kinds import Kind, kind_of
from dof_core.stories.parties import Cast
from dof_core.stories.vetoes import Facts, facts_of

MAX_TITLE = 400
MAX_TEXT = 3_000
"""Copies are told by their openings; the ends of releases are boilerplate, and reprints cut them."""
MIN_WORDS = 12
SHINGLE = 4

_LABEL = re.compile(
    r"^(?:(?:rpt|refile|corrected|update ?\d*|wrapup ?\d*|brief|buzz|exclusive|breaking|press release|news|business"
    r"|markets?|deals?|video|watch|report|(?:eqs|dgap)-(?:news|adhoc))\s*[-:–—|]\s*(?=(?-i:[^a-z])))+",
    re.IGNORECASE,
)
_LAST_PART = re.compile(r"\s(\||[-–—]|::|·)\s(?!.*\s(?:\||[-–—]|::|·)\s)(.{2,50})$")
_PRESS_WORDS = word_set("stories.press_words")
"""A title's last part that ends in one of these is an outlet's name or a section's."""
_TRAILER = re.compile(r"\s*(?:\.\.\.|…|\(\d\)|\(updated?\)|(?<=[a-z\d]) By [A-Z]\w+\.com|By Reuters)$")
_MARKUP = re.compile(r"!\[[^\]\n]{0,300}\]|(?<=\])\([^)\s]{0,1000}\)|https?://\S+")
_BOILERPLATE = re.compile(
    r"^[#*_ ]*(?:About (?-i:[A-Z])[^\n.]{0,60}$|forward.looking statements|safe harbou?r"
    r"|cautionary (?:note|statement))",
    re.IGNORECASE | re.MULTILINE,
)
_FILLER = v.SMALL_WORDS | v.AUXILIARIES | v.LEGAL_FORMS | word_set("stories.filler")


@dataclass(frozen=True)
class StoryItem:
    document: Document
    names: Names

    @cached_property
    def title(self) -> str:
        """Without the labels and the outlet's name that publishers add."""
        title = _LABEL.sub("", squeeze(self.document.title[:MAX_TITLE]))
        while (last := _LAST_PART.search(title)) and title.count(" ", 0, last.start()) >= 2:
            part = key_of(last[2]).removeprefix("the ")
            site = site_of(self.document.host).partition(".")[0].replace("-", "")
            initials = "".join(word[0] for word in part.split())
            is_outlet = site in (squeezed := part.replace(" ", "")) or squeezed in site or site == initials
            is_label = part.count(" ") < 4 and (
                part.rpartition(" ")[2] in _PRESS_WORDS or (last[1] == "|" and last.start() > 30)
            )
            if not (len(site) > 1 and is_outlet) and not is_label:
                break
            title = title[: last.start()]
        return _TRAILER.sub("", title)

    @cached_property
    def title_key(self) -> str:
        return key_of(self.title)

    @cached_property
    def gist(self) -> str:
        """The title without the subject's name, which would make all of its news look alike."""
        words, own = Words.of(self.title), self.names.own_words
        is_name = [word in own and word not in v.SMALL_WORDS for word in words.lower]
        kept = []
        for place, word in enumerate(words.lower):
            follows_name = place > 0 and is_name[place - 1]
            if word in v.DESCRIPTORS and place > 0 and not follows_name:
                is_name[place] = False
            elif follows_name and (word in v.LEGAL_FORMS or word == "s"):
                is_name[place] = True
            if not is_name[place] and not (word == self.names.ticker and words.written[place].isupper()):
                kept.append((words.gaps[place] if not follows_name or "$" in words.gaps[place] else " ") + word)
        return "".join(kept).strip(" ,:")

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.title, self.lead, self.names.own_words)

    @cached_property
    def others(self) -> frozenset[str]:
        """The names in the title, but for the subject's."""
        return Cast(Words.of(self.title), self.names.own_words, frozenset()).names() - {self.names.ticker}

    @cached_property
    def statement(self) -> str:
        """The title, or the first sentence where the title says next to nothing."""
        if len(self.title_stems) < 2 and self.lead:
            return self.lead
        return self.gist if self.title_stems else ""

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.statement, self.document.official)

    @cached_property
    def language(self) -> str:
        words = [word for word in key_of(f"{self.title} {self.lead}").split() if word.isalpha()]
        words = [word for word in words if word not in self.names.own_words]
        # Most headlines are plainly English, and need no model.
        if sum(map(is_everyday, words)) * 2 >= len(words):
            return ENGLISH
        return language_of(f"{self.title}\n{self.opening}")

    @cached_property
    def title_stems(self) -> frozenset[str]:
        return self.stems(self.title_key.split())

    def stems(self, words: list[str]) -> frozenset[str]:
        own = self.names.own_words | ({self.names.ticker} if not is_everyday(self.names.ticker) else set())
        return frozenset(stem(word) for word in words if word not in _FILLER and word not in own)

    @cached_property
    def opening(self) -> str:
        text = _MARKUP.sub("", self.document.text[:MAX_TEXT]).strip()
        first_line, _, rest = text.partition("\n")
        if key_of(first_line) == self.title_key:
            text = rest.strip()
        return text[: end.start()] if (end := _BOILERPLATE.search(text, 1)) else text

    @cached_property
    def lead(self) -> str:
        """The first sentence of the story proper."""
        sentences = split_sentences(unaccented(self.opening[:800]))
        return next((sentence[:MAX_TITLE] for sentence in sentences if sentence.count(" ") >= 7), "")

    @cached_property
    def text_key(self) -> str:
        key = key_of(self.opening)
        return key if key.count(" ") + 1 >= MIN_WORDS else ""

    @cached_property
    def shingles(self) -> NDArray[np.uint64]:
        """A hash for each run of four words, in the text's order."""
        words = np.array(list(map(crc32, self.text_key.encode().split())), np.uint64)
        count = max(len(words) - SHINGLE + 1, 0)
        hashes = np.zeros(count, np.uint64)
        for offset in range(SHINGLE):
            hashes = (hashes + words[offset : offset + count]) * np.uint64(0x9E3779B97F4A7C15)
        return hashes

    @cached_property
    def figures(self) -> frozenset[str]:
        return frozenset(re.findall(r"\d+", self.text_key))

    def repeated_in(self, other: "StoryItem") -> NDArray[np.bool_]:
        """Which of this text's shingles the other has too."""
        theirs = np.sort(other.shingles)
        return np.asarray(theirs[np.searchsorted(theirs, self.shingles) % len(theirs)] == self.shingles)


def text_overlap(one: StoryItem, other: StoryItem) -> float:
    """The share of the shorter text that the longer repeats."""
    if not one.text_key or not other.text_key:
        return 0.0
    return float(max(one.repeated_in(other).mean(), other.repeated_in(one).mean()))


def share_their_figures(one: StoryItem, other: StoryItem) -> bool:
    """A copy may add a dateline or a page number; a recurring notice repeats its wording with new figures."""
    fewest = min(len(one.figures), len(other.figures))
    return len(one.figures & other.figures) >= fewest - fewest // 10


def share_their_news(one: StoryItem, other: StoryItem) -> bool:
    """Whether the shared passages are what the titles speak of, rather than boilerplate or a paywall's notice."""
    if one.title_key == other.title_key or not one.title_stems or not other.title_stems:
        return one.title_key == other.title_key or one.text_key == other.text_key
    coverage = []
    for item, against in ((one, other), (other, one)):
        words = item.text_key.split()
        is_shared = np.convolve(item.repeated_in(against), np.ones(SHINGLE)) > 0
        shared = item.title_stems & {stem(word) for word, flag in zip(words, is_shared, strict=True) if flag}
        apart = item.title_stems & set(map(stem, words)) - shared
        if len(apart) > len(shared):
            return False
        coverage.append(len(shared) / len(item.title_stems))
    return max(coverage) >= 0.5 or min(coverage) >= 0.25
