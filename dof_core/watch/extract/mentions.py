"""The lines of a page that may hold a person's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from dof_core.language.places import is_place
from dof_core.language.wordlists import has
from dof_core.reading.dom.layout import Block, join_pieces
from dof_core.watch.extract.names import is_title, person_name

_SEPARATOR = re.compile(r"\s*[,:|–—•·(/]\s*|\s-\s*|-\s")
_TRIM = " ,:|–—•·-/"


@dataclass(frozen=True, slots=True)
class NameLine:
    line: Block
    name: str
    rest: str = ""
    """What else the line holds."""
    lines: int = 1


def find_mentions(lines: list[Block], least_words: int) -> Iterator[NameLine]:
    last: NameLine | None = None
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        follows = line.index - last.line.index - last.lines if last else 1
        if follows < 0:
            continue
        if after and _is_split_name(line, after):
            found: NameLine | None = NameLine(line, person_name(f"{line.text} {after.text}"), lines=2)
        else:
            # Under a bare name, "Director - Harlow Finch" is that person's title and firm.
            is_caption = last is not None and follows == 0 and not last.rest
            readings = _readings(line, least_words, may_lead_with_title=not is_caption)
            found = next((mention for mention in readings if mention.name and not is_place(mention.name)), None)
        if found:
            last = found
            yield found


def _is_split_name(line: Block, after: Block) -> bool:
    """A given name and a family name on lines of their own."""
    if line.words > 1 or after.words > 3:
        return False
    is_marked = after.words == 1 or bool(line.inner.level)
    are_siblings = line.box.parent is after.box.parent
    are_alike = after.words == 1 and bool(line.inner.level) and line.box.tag == after.box.tag
    together = (line.box is after.box and is_marked) or (
        are_siblings and (are_alike or has("people.name_hints", after.box.classes))
    )
    return together and bool(person_name(f"{line.text} {after.text}"))


def _readings(line: Block, least_words: int, may_lead_with_title: bool) -> Iterator[NameLine]:
    """The ways in which a line may hold a name: alone, before its title, or after it."""
    text = line.text
    if not is_title(text.partition("(")[2].rstrip(")")):
        yield NameLine(line, person_name(text, least_words))
    for count in range(min(len(line.pieces) - 1, 3), 0, -1):
        head, rest = join_pieces(line.pieces[:count]), join_pieces(line.pieces[count:]).strip(_TRIM)
        if is_title(rest) or line.is_bold or line.inner.level:
            yield NameLine(line, person_name(head, least_words), rest)
        if may_lead_with_title and is_title(head):
            yield NameLine(line, person_name(rest), head.strip(_TRIM))
    for gap in reversed(list(islice(_SEPARATOR.finditer(text, 0, 120), 3))):
        head, rest = text[: gap.start()], text[gap.end() :].removesuffix(")" if "(" in gap[0] else "")
        if is_title(rest):
            yield NameLine(line, person_name(head, least_words), rest)
        if may_lead_with_title and gap[0].strip() in ":|–—-" and is_title(head) and has("roles.jobs", head):
            yield NameLine(line, person_name(rest), head)
