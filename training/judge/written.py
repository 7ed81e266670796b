"""Reads `written/`: invented, model-labelled headlines, each seen from the side of every company in it.

A line is `SUBTYPE TIMING STRENGTH | title || lead`, or `KIND | title || lead` where there is no event. `[Name:role]` is
a party, `{Name}` a bystander, `<...>` the sum at stake and `~...~` the person. `@` is a company of any name. Where the
strength is `-`, roles, sums and people are not marked.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from dof_core.model.hashing import digest
from dof_core.signals.embedded.labels import CATEGORY_OF, HEADS, SPANS, roles_in
from dof_core.signals.embedded.lines import SUBJECT, line_of, model_input
from training.judge.examples import TIMING_NAMES, Example, Mark, marks_of

FOLDER = Path(__file__).parent
PADDED = 0.15
UNNAMED = 0.1
"""The share that is also read with no company masked, as a theme's news is."""

_MARK = re.compile(
    r"\[(?P<party>[^\]:]+)(?::(?P<role>\w+))?\]|\{(?P<bystander>[^}]+)\}|<(?P<sum>[^>]+)>|~(?P<person>[^~]+)~"
)
_OWN = re.compile(r"(?:\[@(?::(\w+))?\]|\{@\}): ")
# The writers' finer kinds, where the judge has one name for both.
_KINDS = {"remark": "opinion", "promotion": "shopping", "namesake": "incident"}


@dataclass(frozen=True, slots=True)
class _Marked:
    kind: str
    name: str
    role: str
    start: int
    end: int


def written_lines() -> list[str]:
    files = sorted(FOLDER.glob("written/*/*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if line]


def written_examples(seed: int = 0) -> list[Example]:
    return [view for line in written_lines() for view in views_of(line, random.Random(f"{seed} {line}"))]


def fingerprint() -> str:
    """It changes with the labels, the written examples, or the way in which the model is shown them."""
    shown = (
        model_input(example.lines) for line in written_lines()[::20] for example in views_of(line, random.Random(0))
    )
    return digest(HEADS, SPANS, *written_lines(), *shown)


def views_of(source: str, chance: random.Random) -> Iterator[Example]:
    head, _, text = source.partition(" | ")
    kind, timing, strength = [*head.split(), "", ""][:3]
    own = _OWN.match(text)
    texts = text[own.end() if own else 0 :].split(" || ")
    if not own and len(texts) == 1 and not texts[0].endswith((".", "?")) and chance.random() < PADDED:
        texts = [_padded(texts[0], chance)]
    stand_in = chance.choice(_padding()["names"])
    parts = [_unmarked(text, stand_in) for text in texts]
    companies = [mark for _, marks in parts for mark in marks if mark.kind in ("party", "bystander")]
    sides = {_company(mark.name): mark for mark in reversed(companies)}
    if own:
        # A newsroom's lead may name its company, which is then the first to have the same role.
        said = _Marked("party" if own[0][0] == "[" else "bystander", SUBJECT, own[1] or "", 0, 0)
        named = (mark for mark in parts[-1][1] if len(parts) > 1 and (mark.kind, mark.role) == (said.kind, said.role))
        first = next(named, said)
        sides = {_company(first.name): first}
    elif not sides or chance.random() < UNNAMED:
        sides[""] = _Marked("party", "", "", 0, 0)
    chosen = sorted(sides.items()) if timing else chance.sample(sorted(sides.items()), 1)

    for company, side in chosen:
        # A company's own release may go by a brand that the account list does not give.
        as_own = bool(own) or (not company and chance.random() < 0.4)
        lines = [
            line_of(
                plain,
                [(m.start, m.end) for m in marks if m in companies and _company(m.name) == company],
                is_own=is_own,
            )
            for (plain, marks), is_own in zip(parts, (as_own, False), strict=False)
        ]
        if not timing or side.kind == "bystander":
            labels = {"telling": "none", "noise": "bystander" if timing else _KINDS.get(kind, kind)}
            yield Example(lines, labels, marks_of(lines, {}), True, source)
            continue
        roles = roles_in(CATEGORY_OF[kind])
        role = side.role if side.role in roles else roles[0] if len(roles) == 1 else ""
        labels = {"telling": "report", "subtype": kind, "timing": TIMING_NAMES[timing], "role": role}
        labels["strength"] = strength.strip("-")
        marked = ("party", "sum", "person") if labels["strength"] else ("party",)
        known = {span: _within(span, dict(parts)) for span in marked if company}
        yield Example(lines, {k: v for k, v in labels.items() if v}, marks_of(lines, known), True, source)


def _company(name: str) -> str:
    """The same for a title's short name and a lead's whole one."""
    return name.lower().removeprefix("the ").split()[0].strip(",")


def _within(kind: str, marks: dict[str, list[_Marked]]) -> Mark:
    return lambda line, word: any(
        m.kind == kind and m.start < word.end and word.start < m.end for m in marks[line.text]
    )


def _unmarked(text: str, stand_in: str) -> tuple[str, list[_Marked]]:
    plain, marks, at = "", [], 0
    for found in _MARK.finditer(text):
        kind = next(kind for kind in ("party", "bystander", "sum", "person") if found[kind])
        written = found[kind].replace(SUBJECT, stand_in)
        plain += text[at : found.start()]
        marks.append(_Marked(kind, written, found["role"] or "", len(plain), len(plain) + len(written)))
        plain, at = plain + written, found.end()
    return plain + text[at:], marks


def _padded(text: str, chance: random.Random) -> str:
    padding = _padding()
    if chance.random() < 0.2:
        return f"{chance.choice(padding['openings'])} {text}"
    ending = chance.choice(padding["backgrounds" if chance.random() < 0.3 else "endings"])
    return text + ending if ending[0] in ",;:." else f"{text} {ending}"


@cache
def _padding() -> dict[str, list[str]]:
    return dict(yaml.safe_load((FOLDER / "padding.yaml").read_bytes()))
