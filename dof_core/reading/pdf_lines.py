"""A PDF page's lines, once each and in the order in which a person reads them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from dof_core.model.text import encodable, squeeze

_COLUMN_LINES = 3
_MAX_COLUMNS = 4
_PROSE_WORDS = 4


@dataclass(slots=True)
class PdfLine:
    text: str
    size: int
    bold: bool
    left: float
    top: float
    right: float
    bottom: float


def read_lines(page: dict[str, Any]) -> list[PdfLine]:
    """`page` is MuPDF's dictionary of it."""
    lines = []
    for line in (line for block in page["blocks"] for line in block.get("lines", ())):
        if text := squeeze("".join(span["text"] for span in line["spans"])):
            size = round(max(line["spans"], key=lambda span: len(span["text"]))["size"])
            bold = all(span["flags"] & 16 or span["text"].isspace() for span in line["spans"])
            lines.append(PdfLine(encodable(text), size, bold, *line["bbox"]))
    return _by_column(_without_overprints(lines))


def _without_overprints(lines: list[PdfLine]) -> list[PdfLine]:
    """Text is made bold, or given a shadow, by drawing it again a little to one side: by the line or by the word."""
    kept = []
    by_height: dict[int, list[PdfLine]] = defaultdict(list)
    for line in lines:
        height = round(line.top / 2)
        beside = (other for near in (height - 1, height, height + 1) for other in by_height[near][-8:])
        for other in (other for other in beside if other.left - 2 < line.left < other.right - 2):
            words, earlier = line.text.split(), f" {other.text}"
            repeated = next((n for n in range(len(words), 0, -1) if f" {' '.join(words[:n])}" in earlier), 0)
            if repeated:
                other.text = " ".join([other.text, *words[repeated:]])
                other.bold = other.bold or (line.left - other.left < 2 and repeated == earlier.count(" "))
                other.right = max(other.right, line.right)
                break
        else:
            kept.append(line)
            by_height[height].append(line)
    return kept


def _by_column(lines: list[PdfLine]) -> list[PdfLine]:
    """Columns of prose that are stored row by row are read one after the other. A table's rows stay rows."""
    margins = Counter(round(line.left) for line in lines if _is_prose(line))
    for edge in sorted(left - 2 for left, count in margins.most_common(2 * _MAX_COLUMNS) if count >= _COLUMN_LINES):
        # A line across the gutter, such as a heading, parts the columns above it from those below.
        runs = groupby(lines, key=lambda line: line.left < edge < line.right)
        lines = [line for _, run in runs for line in _left_first(list(run), edge)]
    return lines


def _left_first(run: list[PdfLine], edge: int) -> list[PdfLine]:
    left, right = [line for line in run if line.left < edge], [line for line in run if line.left >= edge]
    crossings = sum((one.left < edge) != (other.left < edge) for one, other in pairwise(run))
    are_columns = all(sum(map(_is_prose, side)) >= max(_COLUMN_LINES, len(side) / 2) for side in (left, right))
    return left + right if are_columns and crossings >= min(len(left), len(right)) else run


def _is_prose(line: PdfLine) -> bool:
    return sum(word[0].isalpha() for word in line.text.split()) >= _PROSE_WORDS
