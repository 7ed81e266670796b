"""Where sentences end, and the stems of their words."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dof_core.language.wordlists import word_set

_STOP = re.compile(r"[.!?][\"”’]?(?P<gap>[ \t\xa0]+)|[。！？][ \t]*|\n")
_OPENING = re.compile(r"[\"“‘¿¡]?([^\W\d_])")
_LAST_WORD = re.compile(r"\b[^\W\d_]{1,5}$")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")


def split_sentences(text: str) -> list[str]:
    """Each exactly as written. A line break ends one; the stop of "Inc." or of an initial does not."""
    return [sentence for start, end in sentence_spans(text) if (sentence := text[start:end].strip())]


def sentence_spans(text: str, *, at_every_stop: bool = False) -> Iterator[tuple[int, int]]:
    """`at_every_stop` is for text whose capitals cannot be trusted."""
    start = 0
    for stop in _STOP.finditer(text):
        if at_every_stop or not stop["gap"] or _ends_a_sentence(text, stop):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    yield start, len(text)


def _ends_a_sentence(text: str, stop: re.Match[str]) -> bool:
    if not (opening := _OPENING.match(text, stop.end())) or opening[1].islower():
        return False
    if stop[0][0] != ".":
        return True
    if word := _LAST_WORD.search(text, max(stop.start() - 5, 0), stop.start()):
        is_initial = len(word[0]) == 1 and (word[0].isupper() or text[word.start() - 1] == ".")
        return not is_initial and word[0] not in word_set("sentences.abbreviations")
    # "1. Scope" is one heading.
    return any(map(str.isalpha, text[max(stop.start() - 12, 0) : stop.start()].rpartition("\n")[2]))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """Of a lower-case word. It is cut short, so that "announces" also meets "announcement"."""
    return _ENDING.sub("", word)[:7]
