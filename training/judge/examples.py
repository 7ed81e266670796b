"""One labelled view of a document, from one company's side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dof_core.signals.embedded.labels import SPANS
from dof_core.signals.embedded.lines import SUBJECT, Line, Word

UNKNOWN = -1
TIMING_NAMES = {"new": "announced", "rumour": "rumour", "old": "recap"}

Mark = Callable[[Line, Word], bool]


@dataclass(frozen=True, slots=True)
class Example:
    lines: Sequence[Line]
    labels: dict[str, str]
    """By head. A head that is left out is not known."""
    marks: list[list[int]]
    """For each word of the model's input, whether it is in each kind of span."""
    is_written: bool
    group: str
    """Examples of one group fall into the same fold."""


def marks_of(lines: Sequence[Line], known: dict[str, Mark]) -> list[list[int]]:
    def mark(kind: str, line: Line, word: Word) -> int:
        is_asked = (kind == "sum") == (word.usd is not None) and word.read != SUBJECT
        return int(known[kind](line, word)) if kind in known and is_asked else UNKNOWN

    rows: list[list[int]] = []
    for line in lines:
        rows += [[mark(kind, line, word) for kind in SPANS] for word in line.words]
        rows.append([UNKNOWN] * len(SPANS))
    return rows
