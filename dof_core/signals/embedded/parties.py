"""The other side of an event, and the post that a person takes or leaves."""

import re
from collections.abc import Iterator

from dof_core.names import vocabulary as v
from dof_core.names.forms import names_of
from dof_core.names.lexicon import is_inflected_verb, is_ordinary
from dof_core.names.words import Words
from dof_core.signals.embedded.masking import mask
from dof_core.signals.embedded.words import SUBJECT
from dof_core.stories.parties import Cast
from dof_core.subjects import Subject

MAX_PARTIES = 4
MAX_NAME_WORDS = 5

_POST = re.compile(
    r"\b(?:(?:co-|interim |acting |deputy |group )?(?:chief (?:[a-z&]+ ){1,3}?officer|chief executive|C[EFOTIMRP]O|CISO|CHRO)"
    r"|(?:finance|operations|technology|design|marketing|AI) chief|managing director|general counsel|executive director"
    r"|(?:(?:senior|executive) )?vice[ -]president|[SE]?VP|president|chair(?:man|woman)?)\b",
    re.IGNORECASE,
)
_FORMER = re.compile(r"\b(?:former|ex)[ -](?:(?!as |to )\S+ ){0,3}$", re.IGNORECASE)
_NO_NAME = (
    v.SMALL_WORDS
    | v.AUXILIARIES
    | v.BUSINESS_NOUNS
    | v.word_set("s new former ex startup firm maker rival president vice senior officer ai announce team partner sign")
)
_NO_PARTY_BEFORE = v.word_set("former ex from like than rival")
_NO_PARTY_AFTER = v.word_set("backed based veteran exec executive alum")


def post_in(text: str) -> str:
    """The first post named that is not someone's former one."""
    return next((m[0] for m in _POST.finditer(text) if not _FORMER.search(text[: m.start()][-60:])), "")


def counterparties(subject: Subject, category: str, headline: str, lead: str) -> list[str]:
    """Names as the document writes them. The lead's capitals tell which of a headline's words are names."""
    lead_words = Words.of(mask(subject, lead).replace(SUBJECT, "subject"))
    own = names_of(subject).own_words | {"subject"}
    lead_cast = Cast(lead_words, own, frozenset())
    known = {lead_words.lower[place] for place in lead_cast.name_places}
    words = Words.of(mask(subject, headline).replace(SUBJECT, "Subject"))
    found = list(_names(words, Cast(words, own, known), category))
    fuller = list(_names(lead_words, lead_cast, category))
    names = [next((full for full in fuller if name.split()[-1] in full.split()), name) for name in found] or fuller
    written = (_as_written(name, f"{headline}\n{lead}") for name in names)
    return list(dict.fromkeys(filter(None, written)))[:MAX_PARTIES]


def _names(words: Words, cast: Cast, category: str) -> Iterator[str]:
    parties, end = cast.parties(), 0
    for place, word in enumerate(words.lower):
        if place < end or not (word in parties or place in cast.name_places) or word in _NO_NAME:
            continue
        start, end = _run(words, cast, parties, place, end)
        run = words.lower[start:end]
        is_party = not parties.isdisjoint(run) or _is_paired(words, start, end) or _acts(words, start, end, category)
        is_aside = words.at(start - 1) in _NO_PARTY_BEFORE and category == "leadership"
        is_owner = words.at(end) == "s" and category == "leadership"
        if is_party and not (is_aside or is_owner or words.at(end) in _NO_PARTY_AFTER or " ".join(run) in v.PLACES):
            yield "".join(words.gaps[at] * (at > start) + words.written[at] for at in range(start, end))


def _run(words: Words, cast: Cast, parties: frozenset[str], place: int, floor: int) -> tuple[int, int]:
    """The whole name around one of its words."""

    def belongs(at: int) -> bool:
        word = words.at(at)
        is_name = at in cast.name_places or word in parties or word in v.DESCRIPTORS or word in v.GIVEN_NAMES
        return words.is_capital(at) and is_name and word not in _NO_NAME

    def joined(at: int) -> bool:
        is_initial = len(words.at(at - 1)) == 1 and words.gaps[at] == ". "
        return at < len(words.lower) and (words.gaps[at] in (" ", "-", ".") or is_initial)

    start, end = place, place + 1
    while start > floor and joined(start) and belongs(start - 1) and words.at(start - 1) not in v.DESCRIPTORS:
        start -= 1
    while end - start < MAX_NAME_WORDS and end < len(words.lower) and joined(end):
        is_link = words.at(end) == "&" or (len(words.at(end)) == 1 and words.is_capital(end))
        if not belongs(end) and not (is_link and belongs(end + 1)):
            break
        end += 1
    return start, end


def _is_paired(words: Words, start: int, end: int) -> bool:
    """As in "Subject and Name", "Subject, Name" or "Name and Subject", at the opening."""
    if words.at(0) == "subject":
        return (start == 2 and words.at(1) in ("and", "&")) or (start == 1 and words.gaps[1] == ", " and end < 5)
    return start == 0 and (words.at(end) == "subject" or (words.at(end) == "and" and words.at(end + 1) == "subject"))


def _acts(words: Words, start: int, end: int, category: str) -> bool:
    """A name that opens the line and does something to the company; or a person named after a post."""
    if category == "leadership":
        return end - start in (2, 3) and (not is_ordinary(words.at(start)) or words.at(start) in v.GIVEN_NAMES)
    verb = words.at(end)
    return start == 0 and "subject" in words.lower[end:] and (verb == "to" or is_inflected_verb(verb))


def _as_written(name: str, document: str) -> str:
    """With the accents that reading it took off."""
    if name in document:
        return name
    found = re.search("".join(rf"(?:{re.escape(letter)}|[^\x00-\x7f])" for letter in name), document)
    return found[0] if found else ""
