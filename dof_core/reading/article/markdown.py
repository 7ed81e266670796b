"""Blocks to Markdown, and Markdown to plain text.

Headings, lists, quotes, code and tables are kept. Links and emphasis become their words, so that a quoted sentence
is found in the text as a reader saw it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dof_core.reading.dom.layout import HEADINGS, Block, Box

_MAX_CLIMB = 12
_MAX_CELL_BLOCKS = 4
_MAX_CELL_CHARS = 600
_FENCE = "```"
_LOOKS_LIKE_MARKUP = re.compile(r"[>|\\]|#{1,6} |[-+*] |```|\d{1,9}(?=[.)] )")
_MARKER = re.compile(r"(?:> )? *(?:#{1,6} |- |\d{1,9}\. )?")
_ESCAPE = re.compile(r"^(\d*)\\(?=[^\w\s])")
_TABLE_RULE = re.compile(r"\|(?: ?:?-+:? ?\|)+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")


@dataclass(slots=True)
class _Place:
    """The structures that a block stands in."""

    heading: int = 0
    code: Box | None = None
    quoted: bool = False
    item: Box | None = None
    depth: int = 0
    cell: Box | None = None


def to_markdown(blocks: Sequence[Block]) -> str:
    placed = [(block, _place(block)) for block in blocks]
    parts = []
    for whole, group in groupby(placed, key=lambda pair: pair[1].code or _table_of(pair[1].cell)):
        members = list(group)
        if whole and whole.tag == "pre":
            code = "\n".join(block.text for block, _ in members).replace(_FENCE, "` ` `")
            parts.append(f"{_FENCE}\n{code}\n{_FENCE}")
        else:
            parts.append((whole and _table(members)) or "".join(_flow(members)).lstrip("\n"))
    return "\n\n".join(parts)


def escape_line(text: str) -> str:
    """Text that begins like a heading, list or table stays text."""
    if not (start := _LOOKS_LIKE_MARKUP.match(text)):
        return text
    cut = start.end() if text[0].isdigit() else 0
    return f"{text[:cut]}\\{text[cut:]}"


def plain_text(markdown: str) -> str:
    lines, in_code = [], False
    for line in markdown.split("\n"):
        if line == _FENCE:
            in_code = not in_code
        elif in_code or line[:1].isalpha():
            lines.append(line)
        elif not line.startswith("|"):
            lines.append(_ESCAPE.sub(r"\1", _MARKER.sub("", line, count=1)))
        elif not _TABLE_RULE.fullmatch(line):
            cells = (cell.strip().replace("\\|", "|") for cell in _CELL_EDGE.split(line))
            lines.append("\t".join(filter(None, cells)))
    return "\n".join(lines)


def _place(block: Block) -> _Place:
    place, box = _Place(), block.box
    for _ in range(_MAX_CLIMB):
        tag = box.tag
        if tag in HEADINGS:
            place.heading = int(tag[1])
        elif tag == "pre":
            place.code = box
        elif tag == "blockquote":
            place.quoted = True
        elif tag == "li":
            place.item = place.item or box
            place.depth += 1
        elif tag in {"td", "th"} and box.end - box.start <= _MAX_CELL_BLOCKS:
            place.cell = place.cell or box
        if tag == "article" or not box.parent:
            break
        box = box.parent
    return place


def _table_of(cell: Box | None) -> Box | None:
    while cell and cell.tag != "table":
        cell = cell.parent
    return cell


def _table(members: list[tuple[Block, _Place]]) -> str:
    """Nothing where the table only lays the page out."""
    rows: dict[Box | None, dict[int, str]] = {}
    for block, place in members:
        if cell := place.cell:
            row = rows.setdefault(cell.parent, {})
            row[cell.column] = f"{row.get(cell.column, '')} {block.text}".lstrip()
    columns = sorted({column for row in rows.values() for column in row})
    cells = [text for row in rows.values() for text in row.values()]
    is_sparse = len(rows) * len(columns) > 20 * len(cells)
    if len(rows) < 2 or len(columns) < 2 or is_sparse or max(map(len, cells)) > _MAX_CELL_CHARS:
        return ""
    lines = [[row.get(column, "").replace("|", "\\|") for column in columns] for row in rows.values()]
    lines.insert(1, ["---"] * len(columns))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _flow(members: list[tuple[Block, _Place]]) -> Iterator[str]:
    counts: dict[Box | None, int] = {}
    started: set[Box] = set()
    in_list = False
    for block, place in members:
        marker = f"{'#' * place.heading} " if place.heading else ""
        item = place.item if not place.heading else None
        if item and item in started:
            marker = "   " * place.depth
        elif item:
            started.add(item)
            counts[item.parent] = counts.get(item.parent, 0) + 1
            is_numbered = item.parent and item.parent.tag == "ol"
            marker = "   " * (place.depth - 1) + (f"{counts[item.parent]}. " if is_numbered else "- ")
        yield "\n" if block.continues or (item and in_list) else "\n\n"
        yield f"{'> ' if place.quoted else ''}{marker}{escape_line(block.text)}"
        in_list = bool(item)
