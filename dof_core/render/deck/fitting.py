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
_SCALES = (1.0, 0.92, 0.85, 0.78)
_LIMITS = [320 * 0.88**step for step in range(28)]
"""The widths, in ems, to which a passage may be cut."""
_SMALLEST, _SMALLEST_FOR_HEADLINES = 9.0, 8.0
_SHORTEST_BESIDE_HEADLINES = 40
_EM_WIDTHS = {"iljI.,;:!|'’": 0.24, "tf()-/r ": 0.3, "cksvxyzJ": 0.5, "wCDGHNOQRU&": 0.76, "mMW@%…—": 0.95}


@dataclass(frozen=True, slots=True)
class TextRun:
    text: str
    size: float = 12
    tone: Tone = "ink"
    bold: bool = False
    italic: bool = False
    link: str = ""
    whole: bool = False
    """A headline or a caution, which is shortened only if nothing else helps."""


Paragraph = Sequence[TextRun]
Text = Sequence[Paragraph]
Grid = Sequence[Sequence[Text]]


def cell(text: str, size: float, tone: Tone = "ink", *, bold: bool = False) -> Text:
    return [[TextRun(text, size, tone, bold)]]


def heading_row(*names: str) -> list[Text]:
    return [cell(name, 11, "muted", bold=True) for name in names]


@dataclass(frozen=True, slots=True)
class _Squeeze:
    scale: float
    limit: float = _LIMITS[0]
    whole_limit: float = _LIMITS[0]
    smallest: float = _SMALLEST

    def applied(self, run: TextRun) -> TextRun:
        size = max(min(self.smallest, run.size), round(run.size * self.scale * 2) / 2)
        return replace(run, text=_shortened(run.text, self.whole_limit if run.whole else self.limit), size=size)


_SQUEEZES = (
    *map(_Squeeze, _SCALES),
    *(_Squeeze(_SCALES[-1], limit) for limit in _LIMITS if limit >= _SHORTEST_BESIDE_HEADLINES),
    *(_Squeeze(0.66, min(limit, _SHORTEST_BESIDE_HEADLINES), limit, _SMALLEST_FOR_HEADLINES) for limit in _LIMITS),
)
"""Ever harder: smaller type, shorter passages, still smaller type, and at last shorter headlines."""


@dataclass(frozen=True, slots=True)
class Ruler:
    breadth: float
    """How much wider than Arial the font may be."""

    def height(self, text: Text, width: float) -> float:
        lines = (self._lines(p, width) * LINE * max(words.size for words in p) for p in text if p)
        return sum(height + PARAGRAPH_GAP for height in lines)

    def row_heights(self, grid: Grid, widths: Sequence[float]) -> list[float]:
        return [
            2 * CELL_PADDING + max(self.height(text, width) for text, width in zip(row, widths, strict=True))
            for row in grid
        ]

    def fit(self, grid: Grid, widths: Sequence[float], height: float) -> Grid:
        """The grid under the gentlest squeeze that makes it fit."""
        for squeeze in _SQUEEZES:
            fitted = [[_squeezed(text, squeeze) for text in row] for row in grid]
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


def _squeezed(text: Text, squeeze: _Squeeze) -> Text:
    return [[squeeze.applied(run) for run in paragraph if run.text] for paragraph in text]


def _shortened(text: str, ems: float) -> str:
    text = plain(text, 1_000)
    return plain(text, bisect(list(accumulate(map(_em_width, text))), ems))


@cache
def _em_width(character: str) -> float:
    if east_asian_width(character) in "WF":
        return 1.05
    usual = 0.7 if character.isupper() else 0.56 if character.isascii() else 0.62
    return next((width for characters, width in _EM_WIDTHS.items() if character in characters), usual)
