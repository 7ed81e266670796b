"""Sizing text to its box. PowerPoint shrinks text only while someone types, so it is measured here, in points."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from typing import Literal
from unicodedata import east_asian_width

from dof_core.language.display import plain

Tone = Literal["ink", "muted", "accent", "alert"]

LINE = 1.2
PARAGRAPH_GAP = 2.0
CELL_PADDING = 4.0
SMALLEST = 9.0
_SCALES = (1.0, 0.92, 0.85, 0.78)
_LIMITS = [320 * 0.88**step for step in range(28)]
"""The widths, in ems, to which a passage may be cut."""
_EM_WIDTHS = {"iljI.,;:!|'’": 0.24, "tf()-/r ": 0.3, "cksvxyzJ": 0.5, "wCDGHNOQRU&": 0.76, "mMW@%…—": 0.95}


@dataclass(frozen=True, slots=True)
class TextRun:
    text: str
    size: float = 12
    tone: Tone = "ink"
    bold: bool = False
    italic: bool = False
    link: str = ""


Paragraph = Sequence[TextRun]
Text = Sequence[Paragraph]
Grid = Sequence[Sequence[Text]]


@dataclass(frozen=True, slots=True)
class Ruler:
    breadth: float
    """How much wider than Arial the font may be."""

    def height(self, text: Text, width: float) -> float:
        lines = (self._lines(p, width) * LINE * max(words.size for words in p) for p in text if p)
        return sum(height + PARAGRAPH_GAP for height in lines)

    def row_heights(self, grid: Grid, widths: Sequence[float]) -> list[float]:
        return [
            2 * CELL_PADDING + max(self.height(cell, width) for cell, width in zip(row, widths, strict=True))
            for row in grid
        ]

    def fit(self, grid: Grid, widths: Sequence[float], height: float) -> Grid:
        """Shrink the type a little; if that is not enough, shorten the longest passages."""
        attempts = [(scale, _LIMITS[0]) for scale in _SCALES] + [(_SCALES[-1], limit) for limit in _LIMITS[1:]]
        for scale, limit in attempts:
            fitted = [[_resized(cell, scale, limit) for cell in row] for row in grid]
            if sum(self.row_heights(fitted, widths)) <= height:
                break
        return fitted

    def _lines(self, paragraph: Paragraph, width: float) -> int:
        lines, used = 1, 0.0
        for words in paragraph:
            em = words.size * self.breadth * (1.08 if words.bold else 1)
            for word in words.text.split():
                length = em * sum(map(_em_width, word))
                if used and used + length > width:
                    lines, used = lines + 1, 0.0
                broken = math.ceil(length / width) - 1
                lines += broken
                used += length - broken * width + em * _em_width(" ")
        return lines


def _resized(text: Text, scale: float, limit: float) -> Text:
    def resize(words: TextRun) -> TextRun:
        size = max(min(SMALLEST, words.size), round(words.size * scale * 2) / 2)
        return replace(words, text=_shortened(words.text, limit), size=size)

    return [[resize(words) for words in paragraph if words.text] for paragraph in text]


def _shortened(text: str, ems: float) -> str:
    text = plain(text, 1_000)
    return plain(text, bisect(list(accumulate(map(_em_width, text))), ems))


@cache
def _em_width(character: str) -> float:
    if east_asian_width(character) in "WF":
        return 1.05
    usual = 0.7 if character.isupper() else 0.56 if character.isascii() else 0.62
    return next((width for characters, width in _EM_WIDTHS.items() if character in characters), usual)
