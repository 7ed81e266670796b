"""Text as words, spelled so that a name matches with or without its accents and punctuation."""

import re
import unicodedata
from dataclasses import dataclass, field

from dof_core.names.vocabulary import OPENERS, SMALL_WORDS

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"([^\W_{_UNSPACED}]+|[&{_UNSPACED}])")
_FOREIGN_RUN = re.compile("[^\x00-\x7f]+")
_DROPPED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\ufeff]")
_PLAIN = str.maketrans(
    dict(zip("‘’ʼ´“”‐‑øØłŁđı", "''''\"\"--oOlLdi", strict=True)) | {"ß": "ss", "æ": "ae", "™": "", "®": "", "℠": ""}
)
_ASCII_KEY = bytes(ord(c.lower() if c.isascii() and (c.isalnum() or c == "&") else " ") for c in map(chr, range(256)))


def unaccented(text: str) -> str:
    """Without accents, trade marks and typographic quotes; the case is kept."""
    return text if text.isascii() else _FOREIGN_RUN.sub(_plain_run, text)


def _plain_run(run: re.Match[str]) -> str:
    return _DROPPED.sub("", unicodedata.normalize("NFKD", run[0].translate(_PLAIN)))


def key_of(text: str) -> str:
    """The lower-case words, one space apart, with "and" as "&"."""
    text = unaccented(text)
    if text.isascii() or not any(map(str.isalnum, "".join(_FOREIGN_RUN.findall(text)))):
        spaced = b" ".join(text.encode("ascii", "replace").translate(_ASCII_KEY).replace(b"&", b" & ").split()).decode()
    else:
        spaced = " ".join(_WORD.findall(text)).lower()
    return f" {spaced} ".replace(" and ", " & ")[1:-1]


def word_ranges(text: str) -> list[tuple[int, int]]:
    """Where each of `Words.of(text)` stands in the text as it was written."""
    ranges = [word.span() for word in _WORD.finditer(unaccented(text))]
    if text.isascii():
        return ranges
    sources = [place for place, character in enumerate(text) for _ in unaccented(character)]
    return [(sources[start], sources[end - 1] + 1) for start, end in ranges]


@dataclass(frozen=True, slots=True)
class Words:
    """A text's words, in step with those of its key."""

    written: list[str]
    lower: list[str]
    gaps: list[str]
    """What stands before each word, and last what ends the text."""
    _styles: dict[int, bool] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, text: str) -> "Words":
        parts = _WORD.split(unaccented(text))
        written = parts[1::2]
        return cls(written, [word.lower() for word in written], parts[::2])

    def at(self, place: int) -> str:
        return self.lower[place] if 0 <= place < len(self.lower) else ""

    def is_capital(self, place: int) -> bool:
        return 0 <= place < len(self.lower) and self.written[place] != self.lower[place]

    def is_joined(self, place: int) -> bool:
        """Whether only a space parts this word from the one before."""
        return 0 < place < len(self.lower) and self.gaps[place].isspace() and "\n" not in self.gaps[place]

    def opens_clause(self, place: int) -> bool:
        gap = self.gaps[place]
        if gap == "-":
            return place <= 2 and self.lower[0] in OPENERS and self.lower[0] != "ex"
        return place == 0 or any(mark in gap for mark in '.:;!?|\n—–-"(')

    def in_title_case(self, place: int) -> bool:
        """Whether capitals around this word are a style, and so tell nothing."""
        if place not in self._styles:
            self._styles[place] = self._is_styled(place)
        return self._styles[place]

    def opens_in_title_case(self) -> bool:
        return bool(self.lower) and self.in_title_case(min(len(self.lower) - 1, 6))

    def _is_styled(self, place: int) -> bool:
        start = end = place
        while start > max(place - 12, 0) and "\n" not in self.gaps[start]:
            start -= 1
        while end + 1 < min(place + 13, len(self.lower)) and "\n" not in self.gaps[end + 1]:
            end += 1
        telling = [
            word[0].isupper()
            for word in self.written[start : end + 1]
            if len(word) > 2 and word.isalpha() and word not in SMALL_WORDS
        ]
        return telling.count(False) * 6 < len(telling)
