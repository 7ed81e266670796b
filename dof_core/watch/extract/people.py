"""The people whom a page presents.

Any two capitalised words may be a name, so each needs evidence: a job title beside it, a biography that
repeats it, or a picture of that name. Lines of one shape are then accepted or refused together.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice

from dof_core.language.wordlists import has
from dof_core.reading.dom.layout import Block, Layout, join_pieces
from dof_core.watch.content import Person, plain_key
from dof_core.watch.extract.mentions import NameLine, find_mentions
from dof_core.watch.extract.names import ends_in_common_word, is_title

_UNFINISHED = (",", "&", " and", " of", "-", "–", "/", " for")
_SURE = 2


@dataclass(frozen=True, slots=True)
class _Entry:
    line: Block
    person: Person
    evidence: int

    @property
    def is_titled(self) -> bool:
        return is_title(self.person.title) and has("roles.jobs", self.person.title)


def read_people(layout: Layout, captions: list[str]) -> tuple[Person, ...]:
    """`captions` are the pictures' alternative texts."""
    pictured = plain_key(" ".join(captions[:2000]))
    body = [line for line in layout.blocks if line.zone == "body"]
    found = _read(layout, body, pictured, least_words=2)
    # Some sites build their cards from buttons, dialogs or a form.
    beside = _read(layout, [line for line in layout.blocks if line.zone == "aside"], pictured, least_words=2)
    if len(beside) >= 3 or not found:
        found += beside
    people: dict[str, Person] = {}
    for entry in sorted(found or _read(layout, body, pictured, least_words=1), key=lambda entry: entry.line.index):
        person = entry.person
        if person.key not in people or (person.title and not people[person.key].title):
            people[person.key] = person
    return tuple(people.values())


def _read(layout: Layout, lines: list[Block], pictured: str, least_words: int) -> list[_Entry]:
    lists: dict[object, list[NameLine]] = defaultdict(list)
    for mention in find_mentions(lines, least_words):
        box = mention.line.box
        look = box.shape, box.parent and box.parent.tag, mention.line.inner.tag, mention.line.index == box.start
        lists[look].append(mention)
    judged = [_accepted(_entries(layout, mentions, pictured)) for mentions in lists.values()]
    if least_words == 1:
        judged = [titled for entries in judged if len(titled := [e for e in entries if e.is_titled]) >= 3]
    return _without_affiliations(layout, [entries for entries in judged if entries])


def _entries(layout: Layout, mentions: list[NameLine], pictured: str) -> list[_Entry]:
    cards = layout.cards([mention.line for mention in mentions])
    titles_lead = _titles_lead(layout, mentions)
    has_captions = sum(len(card) > 1 or bool(m.rest) for m, card in zip(mentions, cards, strict=True)) > len(cards) / 2
    entries: list[_Entry] = []
    is_on_board = False
    for mention, card in zip(mentions, cards, strict=True):
        line = mention.line
        is_next = bool(entries) and entries[-1].line.index == line.index - 1
        is_on_board = (is_on_board and is_next) or _opens_board(layout, line)
        title = _title(layout, mention, card, titles_lead)
        classes = " ".join(box.classes for box in islice(line.inner.outwards(), 4))
        is_member = len(mentions) >= 3 and has("people.person_hints", classes)
        evidence = is_title(title) * (1 + 2 * has("roles.jobs", title)) + 2 * _is_described(mention, card)
        evidence += plain_key(mention.name) in pictured
        # In a list of names with titles, a bare name right under another is that person's firm.
        if (evidence or not (is_next and has_captions)) and (is_member or not _is_quoted(layout, line, card)):
            evidence += has("people.hints", classes) + is_member + 2 * is_on_board
            entries.append(_Entry(line, Person(mention.name, title), evidence))
    return entries


def _accepted(entries: list[_Entry]) -> list[_Entry]:
    """The people in one list of names, if it is a list of people."""
    usual = [entry for entry in entries if not ends_in_common_word(entry.person.name)]
    sure = [entry for entry in usual if entry.evidence >= _SURE]
    if not sure or len(sure) < 0.25 * len(usual) or (len(sure) == 1 and sure[0].evidence == _SURE):
        return []
    neighbours = Counter(_home(entry.line) for entry in usual)
    sure_neighbours = Counter(_home(entry.line) for entry in sure)
    homes = {home for home, count in sure_neighbours.items() if count >= max(0.5 * neighbours[home], 2)}

    def belongs(entry: _Entry) -> bool:
        if ends_in_common_word(entry.person.name):
            return entry.is_titled and _home(entry.line) in homes
        return entry.evidence >= _SURE or _home(entry.line) in homes

    return list(filter(belongs, entries))


def _home(line: Block) -> tuple[tuple[str, str], ...]:
    return tuple(box.shape for box in islice(line.box.outwards(), 3))


def _opens_board(layout: Layout, line: Block) -> bool:
    above = layout.blocks[line.index - 1]
    return above.inner.level > 0 and not line.inner.level and has("people.bodies", above.text)


def _titles_lead(layout: Layout, mentions: list[NameLine]) -> bool:
    """Whether this list prints each title above its name."""
    lines = layout.blocks
    above = sum(mention.line.index > 0 and is_title(lines[mention.line.index - 1].text) for mention in mentions)
    starts = (mention.line.index + mention.lines for mention in mentions)
    return above > sum(any(is_title(line.text) for line in lines[start : start + 2]) for start in starts)


def _title(layout: Layout, mention: NameLine, card: list[Block], titles_lead: bool) -> str:
    at = mention.line.index
    if is_title(mention.rest):
        return mention.rest
    if mention.rest:
        return mention.rest if len(mention.rest.split()) < 10 and not has("people.sentence", mention.rest) else ""
    above = layout.blocks[at - 1].text if at else ""
    if titles_lead and is_title(above):
        return above
    below = [line for line in card if line.index >= at + mention.lines and not _is_control(line, mention.line)][:5]
    for place, line in enumerate(below[:3]):
        if is_title(line.text):
            return _with_continuation(line, below[place + 1 :])
        if len(line.pieces) > 1 and is_title(opening := join_pieces(line.pieces[:1])):
            return opening
    if card[0].index < at and is_title(above):
        return above
    return next((line.text for line in below[:1] if _is_caption(line) and mention.name not in line.text), "")


def _is_control(line: Block, name: Block) -> bool:
    return line.is_button and not name.is_button


def _with_continuation(line: Block, following: list[Block]) -> str:
    title = line.text
    for after in following:
        is_unfinished = title.endswith(_UNFINISHED)
        if not (is_unfinished or (after.box is line.box and not after.is_link)) or not _is_caption(after):
            break
        title += f" {after.text}" if is_unfinished else f", {after.text}"
    return title


def _is_caption(line: Block) -> bool:
    is_short = 2 < len(line.text) < 70 and not line.text.endswith(".") and not re.search(r"[@\d]", line.text)
    return is_short and not has("people.links", line.text)


def _is_described(mention: NameLine, card: list[Block]) -> bool:
    """A biography starts with the name, or calls its subject by one part of it."""
    if mention.rest[:1].islower() and has("people.biography", mention.rest[:300]):
        return True
    words = mention.name.split()
    parts = {words[0].title(), words[-1].title()}
    prose = (line.text[:300] for line in card if line is not mention.line and len(line.text) > 50)
    return any(
        parts.intersection(re.findall(r"[^\W\d]+", text[:120])) and has("people.biography", text) for text in prose
    )


def _is_quoted(layout: Layout, line: Block, card: list[Block]) -> bool:
    """The name under a quotation is a customer's."""
    if line.text.startswith(("—", "–", "- ")) or any(b.tag in {"blockquote", "cite"} for b in line.inner.outwards()):
        return True
    above = layout.blocks[line.index - 1]
    is_quote = above.text.startswith(("“", '"', "„", "«")) or any(b.tag == "blockquote" for b in above.box.outwards())
    return is_quote and card[0].index < line.index


def _without_affiliations(layout: Layout, lists: list[list[_Entry]]) -> list[_Entry]:
    """A firm's name under a person's looks like a name too, and borrows a title from the lines above it."""
    kept: dict[int, _Entry] = {}

    def follows_person(entry: _Entry, start: int) -> bool:
        at = entry.line.index
        above = range(max(at - 3, start), at)
        borrows = not entry.is_titled or any(layout.blocks[index].text == entry.person.title for index in above)
        return borrows and any(index in kept for index in above)

    def is_in_their_card(entry: _Entry) -> bool:
        card = entry.line.box.parent
        return card is not None and card.end - card.start <= 8 and follows_person(entry, card.start)

    for entries in sorted(lists, key=lambda entries: (-len(entries), entries[0].line.index)):
        if not all(follows_person(entry, 0) for entry in entries):
            kept |= {entry.line.index: entry for entry in entries if not is_in_their_card(entry)}
    return list(kept.values())
