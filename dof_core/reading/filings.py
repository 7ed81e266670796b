"""The SEC's documents: a current report without its cover, and an exhibit under its own headline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import urlsplit

from dof_core.model.text import squeeze
from dof_core.reading.article.markdown import escape_line
from dof_core.reading.dom.html import parse_html
from dof_core.reading.dom.layout import Block
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.problems import Problem

MAX_BLOCKS = 400
"""What follows these is tables and legal notices."""
LETTERHEAD_BLOCKS = 60
PROSE_WORDS = 45
MAX_HEADLINE = 300
EXHIBITS_ITEM = "9.01"

_ENVELOPE = re.compile(rb"\A\s*<DOCUMENT>.{0,1000}?<TEXT>", re.DOTALL | re.IGNORECASE)
_MARKUP = re.compile(rb"<(?:p|div|font|table|br)\b", re.IGNORECASE)
_ITEM = re.compile(r"item ?(\d\.\d\d)\b(?: ?\([a-f]\))*[\s.:–—-]*", re.IGNORECASE)
_CAPTION = re.compile(r"[^.]{0,220}(?:\.|$)")
_COVER = re.compile(r"pursuant to (?:section 13|rule 13a-16)|form [68]-k$", re.IGNORECASE)
_COVERS_END = re.compile(r"check mark|form 40-f|rule (?:101\(b\)|12g3-2)|^\W*(?:yes|no)\b", re.IGNORECASE)
_SIGNATURE = re.compile(r"signatures?\W*$|pursuant to the requirements of the securities", re.IGNORECASE)
_LETTERHEAD = re.compile(
    r"\bex(?:hibit)?\W{0,3}\d|for (?:immediate )?release|^\W*(?:news|press|media) release|contacts?\b\W*$|contacts?:"
    r"|@|www\.|\d{3}\W{1,2}\d{3}\W\d{4}|(?:earnings|news) release$|^\W",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"(?:[,;:]|\b(?:a|an|and|as|at|for|in|its|new|of|on|the|to|with))$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Item:
    """One numbered part of a Form 8-K."""

    number: str
    caption: str
    paragraphs: list[str]


def is_filing(url: str) -> bool:
    return urlsplit(url).path.lower().startswith("/archives/edgar/data/")


def read_filing(body: bytes, content_type: str = "") -> tuple[str, str] | Problem:
    """Its headline, which a form lacks, and its Markdown."""
    body = _ENVELOPE.sub(b"", body)
    if not _MARKUP.search(body):
        body = re.sub(rb"\n\s*\n", b"<p>", body)
    tree = parse_html(body, content_type)
    if isinstance(tree, Problem):
        return tree
    blocks, headline = lay_out(tree).blocks, ""
    is_form = any(_COVER.search(block.text) for block in blocks[:LETTERHEAD_BLOCKS] if len(block.text) < 200)
    if is_form and (items := items_in([block.text for block in blocks])):
        paragraphs = [text for item in items for text in (f"Item {item.number}. {item.caption}", *item.paragraphs)]
    else:
        headline, paragraphs = _release(_after_cover(blocks) if is_form else blocks)
    markdown = "\n\n".join(map(escape_line, paragraphs[:MAX_BLOCKS]))
    return (headline, markdown) if markdown else Problem("empty", "the filing has no text")


def items_in(paragraphs: Sequence[str]) -> list[Item]:
    """Up to the signatures. The list of exhibits counts only where the form says nothing else."""
    items: list[Item] = []
    for text in paragraphs:
        if items and _SIGNATURE.match(text):
            break
        if (heading := _ITEM.match(text)) and not text[heading.end() :][:1].islower():
            items.append(Item(heading[1], "", []))
            text = text[heading.end() :]
        if items and not items[-1].caption and (caption := _CAPTION.match(text)):
            items[-1] = Item(items[-1].number, caption[0].rstrip(". "), [])
            text = text[caption.end() :].strip()
        if items and any(map(str.isalnum, text)):
            items[-1].paragraphs.append(text)
    return [item for item in items if item.number != EXHIBITS_ITEM] or items


def _after_cover(blocks: Sequence[Block]) -> Sequence[Block]:
    """A Form 6-K has no Items. Its notice follows the boxes to tick."""
    ticks = (place for place, block in enumerate(blocks[:LETTERHEAD_BLOCKS]) if _COVERS_END.search(block.text))
    return [block for block in blocks[max(ticks, default=-1) + 1 :] if not _SIGNATURE.match(block.text)]


def _release(blocks: Sequence[Block]) -> tuple[str, list[str]]:
    """The headline is the first line after the letterhead that says what someone does."""
    texts = [block.text for block in blocks]
    for place, text in enumerate(texts[:LETTERHEAD_BLOCKS]):
        if len(text.split()) > PROSE_WORDS and text.endswith("."):
            break
        if not _LETTERHEAD.search(text) and _tells_a_deed(text):
            start = place - 1 if place and _continues(blocks[place - 1], blocks[place], is_first=True) else place
            end = place + 1
            while end < len(blocks) and end - place < 3 and _continues(blocks[end - 1], blocks[end]):
                end += 1
            return squeeze(" ".join(texts[start:end])).rstrip(",;"), texts[end:]
    return "", [text for text in texts if not _LETTERHEAD.search(text) or len(text.split()) > PROSE_WORDS]


def _tells_a_deed(text: str) -> bool:
    from dof_core.names.lexicon import is_inflected_verb, is_verb  # slow to load, and other pages need none of it

    words = re.findall(r"[a-z]+", text.lower())
    has_verb = any(
        (is_inflected_verb(word) and (len(words) > 6 or not word.endswith("ing"))) or (before == "to" and is_verb(word))
        for before, word in pairwise(words)
    )
    is_sentence = text.endswith(".") and len(words) > 20
    return has_verb and len(words) >= 4 and len(text) <= MAX_HEADLINE and not is_sentence and not text.endswith(":")


def _continues(line: Block, following: Block, *, is_first: bool = False) -> bool:
    """Whether two lines are one headline. A line before the verb's must plainly be unfinished."""
    if len(line.text) + len(following.text) > MAX_HEADLINE or any(
        _LETTERHEAD.search(b.text) for b in (line, following)
    ):
        return False
    if is_first:
        return bool(_UNFINISHED.search(line.text)) and not line.text.endswith(":")
    is_tail = len(following.text.split()) <= 4 and following.continues and not re.search(r"\d{4}\W*$", following.text)
    return bool(_UNFINISHED.search(line.text)) or following.text[0].islower() or is_tail
