"""The people whom a page presents.

Any two capitalised words may be a name, so each needs evidence: a job title beside it, a biography that
repeats it, or a picture of that name. Lines of one shape are then accepted or refused together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from dof_core.watch.content import Person, plain_key
from dof_core.watch.extract.blocks import teaser_lines
from dof_core.watch.extract.furniture import is_button
from dof_core.watch.extract.names import is_title, person_name
from dof_core.watch.extract.outline import Line, Outline, join_pieces
from dof_core.watch.extract.places import is_place
from dof_core.watch.vocabulary import has

_SEPARATOR = re.compile(r"\s*[,:|–—•·(/]\s*|\s-\s*|-\s")
_UNFINISHED = (",", "&", " and", " of", "-", "–", "/", " for")
_TRIM = " ,:|–—•·-/"


@dataclass(frozen=True, slots=True)
class _Mention:
    line: Line
    name: str
    rest: str = ""
    """What else the line holds."""
    lines: int = 1


def read_people(outline: Outline) -> tuple[Person, ...]:
    teasers = teaser_lines(outline)
    lines = [line for line in outline.lines if line.index not in teasers]
    body = [line for line in lines if line.zone == "body"]
    # Some sites build their cards from buttons, dialogs or a form.
    aside = [line for line in lines if line.zone == "aside"]
    found = _read(outline, body, 2)
    if len(beside := _read(outline, aside, 2)) >= 3 or not found:
        found += beside
    people: dict[str, Person] = {}
    for _, person in sorted(found or _read(outline, body, 1), key=lambda pair: pair[0]):
        if person.key not in people or (person.title and not people[person.key].title):
            people[person.key] = person
    return tuple(people.values())


def _read(outline: Outline, lines: list[Line], least_words: int) -> list[tuple[int, Person]]:
    lists: dict[object, list[_Mention]] = defaultdict(list)
    for mention in _mentions(lines, least_words):
        line = mention.line
        is_first = line.index == line.box.start
        lists[line.box.shape, line.box.parent and line.box.parent.tag, line.inner.tag, is_first].append(mention)
    pictured = plain_key(" ".join(outline.captions[:2000]))
    judged = [
        _judge(outline, mentions, pictured) for mentions in lists.values() if len(mentions) >= 4 - 1.5 * least_words
    ]
    return _without_affiliations(outline, [people for people in judged if people])


def _mentions(lines: list[Line], least_words: int) -> Iterator[_Mention]:
    joined = -1
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        if line.index == joined:
            continue
        if after and _is_split_name(line, after):
            joined = after.index
            yield _Mention(line, person_name(f"{line.text} {after.text}"), lines=2)
        elif mention := next((m for m in _readings(line, least_words) if m.name and not is_place(m.name)), None):
            yield mention


def _is_split_name(line: Line, after: Line) -> bool:
    """A given name and a family name on lines of their own."""
    together = line.box is after.box or (
        line.box.parent is after.box.parent and (bool(line.inner.level) or has("people.name_hints", after.box.classes))
    )
    return together and line.words == after.words == 1 and bool(person_name(f"{line.text} {after.text}"))


def _readings(line: Line, least_words: int) -> Iterator[_Mention]:
    """The ways in which a line may hold a name: alone, before its title, or after it."""
    text = line.text
    bracketed = text.partition("(")[2].rstrip(")")
    if not is_title(bracketed):
        yield _Mention(line, person_name(text, least_words))
    for count in range(min(len(line.pieces) - 1, 3), 0, -1):
        head, rest = join_pieces(line.pieces[:count]), join_pieces(line.pieces[count:]).strip(_TRIM)
        if is_title(rest) or line.is_bold or line.inner.level:
            yield _Mention(line, person_name(head, least_words), rest)
        if is_title(head):
            yield _Mention(line, person_name(rest), head.strip(_TRIM))
    for gap in reversed(list(islice(_SEPARATOR.finditer(text, 0, 120), 3))):
        head, rest = text[: gap.start()], text[gap.end() :].removesuffix(")" if "(" in gap[0] else "")
        if is_title(rest):
            yield _Mention(line, person_name(head, least_words), rest)
        if is_title(head) and has("people.roles", head):
            yield _Mention(line, person_name(rest), head)


def _judge(outline: Outline, mentions: list[_Mention], pictured: str) -> list[tuple[int, Person]]:
    """The people in one list of names, if it is a list of people."""
    cards = outline.cards([mention.line for mention in mentions])
    titles_lead = _titles_lead(outline, mentions)
    # In a list of names with titles, a bare name right under another is that person's firm.
    has_captions = sum(len(card) > 1 or bool(m.rest) for m, card in zip(mentions, cards, strict=True)) > len(cards) / 2
    rows: list[tuple[_Mention, str, int]] = []
    for mention, card in zip(mentions, cards, strict=True):
        if _is_quoted(outline, mention, card):
            continue
        title = _title(outline, mention, card, titles_lead)
        is_titled = is_title(title) and has("people.roles", title)
        is_described = _is_described(mention, card)
        is_pictured = plain_key(mention.name) in pictured
        is_hinted = any(has("people.hints", box.classes) for box in islice(mention.line.inner.outwards(), 4))
        weight = 2 * is_titled + is_title(title) + is_described + is_pictured + is_hinted
        if (
            is_titled
            or is_described
            or is_pictured
            or not rows
            or rows[-1][0].line.index != mention.line.index - 1
            or not has_captions
        ):
            rows.append((mention, title, weight))
    sure = [mention.line for mention, _, weight in rows if weight >= 2]
    if len(sure) < 0.25 * len(rows) or (len(sure) == 1 and not any(weight >= 3 for *_, weight in rows)):
        return []
    homes = {_home(line) for line in sure}
    is_single = len(rows) > 0 and " " not in rows[0][0].name
    return [
        (mention.line.index, Person(mention.name, title))
        for mention, title, weight in rows
        if weight >= 2 + is_single or (len(sure) >= 0.5 * len(rows) and _home(mention.line) in homes and not is_single)
    ]


def _home(line: Line) -> tuple[tuple[str, str], ...]:
    return tuple(box.shape for box in islice(line.box.outwards(), 3))


def _titles_lead(outline: Outline, mentions: list[_Mention]) -> bool:
    """Whether this list prints each title above its name."""

    def titled(step: int) -> int:
        places = (m.line.index + (m.lines if step > 0 else -1) for m in mentions)
        return sum(0 <= place < len(outline.lines) and is_title(outline.lines[place].text) for place in places)

    return titled(-1) > titled(1)


def _title(outline: Outline, mention: _Mention, card: list[Line], titles_lead: bool) -> str:
    at = mention.line.index
    if is_title(mention.rest):
        return mention.rest
    if mention.rest:
        return mention.rest if len(mention.rest.split()) < 10 and not has("people.sentence", mention.rest) else ""
    above = outline.lines[at - 1].text if at else ""
    if titles_lead and is_title(above):
        return above
    below = [line for line in card if line.index >= at + mention.lines and not is_button(line.inner)][:5]
    for place, line in enumerate(below[:3]):
        if is_title(line.text):
            return _with_continuation(line, below[place + 1 :])
        if len(line.pieces) > 1 and is_title(opening := join_pieces(line.pieces[:1])):
            return opening
    if card[0].index < at and is_title(above):
        return above
    return next((line.text for line in below[:1] if _is_caption(line) and mention.name not in line.text), "")


def _with_continuation(line: Line, following: list[Line]) -> str:
    title = line.text
    for after in following:
        is_unfinished = title.endswith(_UNFINISHED)
        if not (is_unfinished or (after.box is line.box and not after.is_link)) or not _is_caption(after):
            break
        title += f" {after.text}" if is_unfinished else f", {after.text}"
    return title


def _is_caption(line: Line) -> bool:
    is_short = 2 < len(line.text) < 70 and not line.text.endswith(".") and not re.search(r"[@\d]", line.text)
    return is_short and not has("people.links", line.text)


def _is_described(mention: _Mention, card: list[Line]) -> bool:
    """A biography calls its subject by one part of the name."""
    words = mention.name.split()
    parts = {words[0].title(), words[-1].title()}
    prose = [mention.rest, *(line.text for line in card if line is not mention.line)]
    return any(
        len(text) > 50
        and not parts.isdisjoint(re.findall(r"[^\W\d]+", text[:120]))
        and has("people.biography", text[:300])
        for text in prose
    )


def _is_quoted(outline: Outline, mention: _Mention, card: list[Line]) -> bool:
    """The name under a quotation is a customer's."""
    line = mention.line
    if line.text.startswith(("—", "–", "- ")) or any(b.tag in {"blockquote", "cite"} for b in line.inner.outwards()):
        return True
    above = outline.lines[line.index - 1]
    is_quote = above.text.startswith(("“", '"', "„", "«")) or any(b.tag == "blockquote" for b in above.box.outwards())
    return is_quote and card[0].index < line.index


def _without_affiliations(outline: Outline, lists: list[list[tuple[int, Person]]]) -> list[tuple[int, Person]]:
    """A firm's name under a person's looks like a name too, and borrows that person's title."""
    kept: list[tuple[int, Person]] = []
    taken: set[int] = set()

    def is_affiliation(index: int, person: Person) -> bool:
        is_titled = has("people.roles", person.title) and not outline.lines[index].text.startswith(person.title)
        return not is_titled and not taken.isdisjoint(range(index - 3, index))

    for people in sorted(lists, key=lambda people: (-len(people), people[0][0])):
        if not all(is_affiliation(*listed) for listed in people):
            kept += people
            taken.update(index for index, _ in people)
    return kept
