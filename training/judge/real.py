"""Examples from labelled weeks of real news, which are no part of the project."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dof_core.names.forms import without_legal_form
from dof_core.names.words import key_of
from dof_core.review.scores import SAME_SUM
from dof_core.signals.embedded.labels import CATEGORY_OF, roles_in
from dof_core.signals.embedded.lines import Line, Word, model_input
from dof_core.signals.embedded.passages import passages_of
from training.judge.examples import TIMING_NAMES, Example, Mark, marks_of
from training.judge.pairs import Pair, read_pairs


def real_examples(folder: Path) -> list[Example]:
    """Each masked text once. Where it is an event of one company and not of its namesake, the event counts."""
    examples: dict[tuple[str, ...], Example] = {}
    for pair in sorted(read_pairs(folder), key=lambda pair: pair.telling != "report"):
        for example in _views(pair):
            examples.setdefault(model_input(example.lines), example)
    return list(examples.values())


def _views(pair: Pair) -> Iterator[Example]:
    passages = passages_of(pair.subject, pair.title, pair.text, official=pair.official)
    labels, known = {"telling": pair.telling}, {}
    if event := pair.event:
        labels["subtype"] = event["subtype"]
        if pair.telling == "report":
            labels |= {"timing": TIMING_NAMES[event["timing"]], "strength": str(event["strength"])}
            if event["role"] in roles_in(CATEGORY_OF[event["subtype"]]):
                labels["role"] = event["role"]
            known = _marks(event)
    views = [[passages.title]] if passages.title.names_subject else []
    if passages.lead and any(line.names_subject for line in passages.lines):
        views.append(passages.lines)
    for lines in views:
        yield Example(lines, labels, marks_of(lines, known), False, pair.subject.name)


def _marks(event: dict[str, Any]) -> dict[str, Mark]:
    names = [key_of(without_legal_form(party)).split() for party in event["parties"]]

    def is_sum(_: Line, word: Word) -> bool:
        return SAME_SUM[0] <= (word.usd or 0) / (1e6 * (event["usd_millions"] or float("inf"))) <= SAME_SUM[1]

    def is_named(line: Line, word: Word) -> bool:
        """The word is in a run that starts a party's name, or is a person's surname."""
        place, keys = line.words.index(word), [key_of(other.read) for other in line.words]
        before = [key for key in keys[: place + 1] if key]
        if not keys[place]:
            return False
        starts = any(before[-size:] == name[:size] for name in names for size in range(1, len(name) + 1))
        return starts or (is_person and any(keys[place] in name for name in names))

    def never(_: Line, __: Word) -> bool:
        return False

    is_person = event["category"] == "leadership"
    return {"sum": is_sum, "party": never if is_person else is_named, "person": is_named if is_person else never}
