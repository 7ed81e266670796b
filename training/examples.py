"""Reads `headlines/`, and varies each headline as feeds do."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from dof_core.language.tokens import SUBJECT
from dof_core.signals.verdict import NONE

FOLDER = Path(__file__).parent
_PARTY = re.compile(r"\[([^\]]+)\]")
_BYSTANDER = re.compile(r"\{([^}]+)\}")
_MARKS = re.compile(r"[\[\]{}]")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    category: str
    kind: str
    """The subtype of a signal, or the kind of noise."""
    timing: str
    source: str
    """The line as written, which its variants share."""


def read_examples() -> list[Example]:
    examples = []
    for file in sorted((FOLDER / "headlines").glob("*.txt")):
        category, kind, timing = file.stem.partition("-")[0], "", ""
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("# "):
                kind, timing, *_ = [*line.split()[1:], "announced"]
            elif line:
                examples.append(Example(line, category, kind, timing, line))
    return examples


def with_variants(examples: list[Example]) -> list[Example]:
    """Each example as written, from the side of another company, and amid words that feeds add."""
    padding = yaml.safe_load((FOLDER / "padding.yaml").read_bytes())
    varied = []
    for example in examples:
        # Seeded by the line, so that a new headline leaves the others' variants as they were.
        chance = random.Random(example.source)
        name = chance.choice(padding["names"])
        views = [example]
        if not example.text.startswith(f"{SUBJECT}:"):
            views += _other_sides(example, name, chance)
            if not example.text.endswith((".", "?")):
                views += [_padded(example, padding, chance), *_framed(example, name, padding, chance)]
        varied += [replace(view, text=_MARKS.sub("", view.text)) for view in views]
    return varied


def _other_sides(example: Example, name: str, chance: random.Random) -> Iterator[Example]:
    renamed = example.text.replace(SUBJECT, name)
    if example.kind == "bystander":
        return
    if _PARTY.search(renamed):
        yield replace(example, text=_PARTY.sub(SUBJECT, renamed, count=1))
    elif _BYSTANDER.search(renamed):
        kind = example.kind if example.category == NONE else "bystander"
        yield replace(example, text=_BYSTANDER.sub(SUBJECT, renamed, count=1), category=NONE, kind=kind)
    if chance.random() < 0.15:
        # A headline may use a brand or a short name that the account list does not give.
        yield replace(example, text=renamed)


def _padded(example: Example, padding: dict[str, list[str]], chance: random.Random) -> Example:
    text = example.text
    if text.startswith(f"{SUBJECT} ") and chance.random() < 0.3:
        text = chance.choice(padding["subjects"]) + text[1:]
    if chance.random() < 0.2:
        text = f"{chance.choice(padding['openings'])} {text}"
    ending = chance.choice(padding["backgrounds" if chance.random() < 0.2 else "endings"])
    return replace(example, text=text + ending if ending[0] in ",;:." else f"{text} {ending}")


def _framed(example: Example, name: str, padding: dict[str, list[str]], chance: random.Random) -> Iterator[Example]:
    """The same deed as the company's own and as another's, so that only the role tells them apart."""
    subject, _, deed = example.text.partition(" ")
    if subject != SUBJECT or SUBJECT in deed or example.timing == "recap":
        return
    is_statement = example.kind in ("award", "charity", "preview") or example.category != NONE
    if is_statement and example.timing == "announced" and chance.random() < 0.25:
        yield replace(example, text=chance.choice(padding["leads"]).format(deed=deed))
    if example.category == NONE:
        return
    if chance.random() < 0.4:
        frame = chance.choice(padding["onlooker"])
        text = frame.format(news=f"{name} {deed}", name=name, deed=deed)
        yield replace(example, text=text, category=NONE, kind="bystander")
        if ("{name}" in frame or "{news}" in frame) and chance.random() < 0.5:
            yield replace(example, text=frame.replace(SUBJECT, name).format(news=example.text, name=SUBJECT, deed=deed))
    if chance.random() < 0.08 and example.timing == "announced":
        yield replace(example, text=f"{SUBJECT}: {deed}")
    if chance.random() < 0.25:
        yield replace(example, text=chance.choice(padding["commented"]).format(news=example.text, name=name, deed=deed))
