"""A headline or sentence as the judge reads it: one sign for the company, and each sum as its order of size.

So the model learns what the company does and not its fame, and needs no arithmetic.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.language.money import find_money
from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher

SUBJECT = "@"
BREAK = "[SEP]"
MAX_WORDS = 60

Span = tuple[int, int]

_NO_LIST = NameMatcher([])
_WORD = re.compile(r"[^\W_]+|[^\s@]")
_TICKER = re.compile(r"\((?:[A-Za-z ]{2,16}: ?)?[A-Z0-9][A-Z0-9.]{0,6}(?::[A-Z]{2,8})?\)|(?<!\S)\$[A-Z]{1,5}\b")
DEFINED_TERM = re.compile(r" ?\((?:the |a |each,? a |collectively,? the )?[\"“][^)]{1,80}\)")
_SIZES = ((1e10, "$50 billion"), (1e9, "$2 billion"), (1e8, "$300 million"), (1e7, "$40 million"), (1e6, "$6 million"))
_SMALL_SIZES = ((1e4, "$70 thousand"), (0, "$8"))


@dataclass(frozen=True, slots=True)
class Word:
    read: str
    """What the model is given."""
    start: int
    end: int
    usd: float | None = None


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    words: tuple[Word, ...]

    @property
    def names_subject(self) -> bool:
        return any(word.read == SUBJECT for word in self.words)

    @property
    def masked(self) -> str:
        return " ".join(word.read for word in self.words)

    @property
    def unnamed(self) -> str:
        """For an embedding, which would take the sign for a word."""
        return self.masked.replace(SUBJECT, "company")


def line_about(subject: Subject | None, text: str, *, is_own: bool = False) -> Line:
    """A theme has no name to mask."""
    names = _NO_LIST.spans(subject, text, candidates=True) if subject and subject.kind != "theme" else []
    return line_of(text, names, is_own=is_own)


def line_of(text: str, names: Sequence[Span] = (), *, is_own: bool = False) -> Line:
    """`names` are where the company stands. A title of its own that leaves it out is read as said by it."""
    special = [Word("", *found.span()) for aside in (_TICKER, DEFINED_TERM) for found in aside.finditer(text)]
    special += [Word(SUBJECT, *span) for span in names]
    special += [Word(_size_of(money.usd), money.start, money.end, money.usd) for money in find_money(text)]
    words, at = [Word(SUBJECT, 0, 0), Word(":", 0, 0)] if is_own and not names else [], 0
    for word in sorted(special, key=lambda word: (word.start, -word.end)):
        if word.start >= at:
            words += _plain_words(text, at, word.start)
            # A bracketed ticker may be all that names the company.
            is_name = not word.read and any(word.start <= start < word.end for start, _ in names)
            if is_name and not any(earlier.read == SUBJECT for earlier in words):
                words.append(Word(SUBJECT, word.start, word.end))
            elif word.read:
                words.append(word)
            at = word.end
    return Line(text, tuple([*words, *_plain_words(text, at, len(text))][:MAX_WORDS]))


def has_ticker(text: str) -> bool:
    return bool(_TICKER.search(text))


def model_input(lines: Sequence[Line]) -> tuple[str, ...]:
    """Each line's words, and a break after each."""
    return tuple(read for line in lines for read in (*(word.read for word in line.words), BREAK))


def _plain_words(text: str, start: int, end: int) -> list[Word]:
    found = _WORD.finditer(text, start, end)
    return [Word(word[0].lower().replace("’", "'"), *word.span()) for word in found]


def _size_of(usd: float) -> str:
    return next(size for least, size in (*_SIZES, *_SMALL_SIZES) if abs(usd) >= least)
