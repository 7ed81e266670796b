"""An event beside the account's known signals: one of them told again, a further step in one, or new.

Merging goes by wording. This goes by the verdicts, so it also knows a retelling that shares few words.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache

from dof_core.language.display import day_text, plain
from dof_core.language.money import find_money
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of, without_legal_form
from dof_core.names.lexicon import is_ordinary
from dof_core.names.vocabulary import ABBREVIATIONS, LEGAL_FORMS
from dof_core.names.words import key_of
from dof_core.stories.copies import StoryItem
from dof_core.stories.documents import Document
from dof_core.stories.pairs import chance_by_wording
from dof_core.stories.stages import deal_stage
from dof_core.stories.vetoes import vetoed

MEMORY_DAYS = 90
STEP_STRENGTH = 3
RETOLD_DAYS = 14
NAMED_DAYS = 10
VAGUE_DAYS = 3
"""For this long, a headline with no party and no sum is taken for the known event of its subtype."""
LIKE_WORDING = 0.3
"""The chance, by merging's model, from which two headlines of one subtype tell one event."""
RESTATED_SUM = 1.5
"""The factor by which early reports of one sum may differ."""

_RESULTS = {"results", "guidance"}
_RESULTS_DAYS = {("results", "results"): 25, ("guidance", "results"): 6, ("guidance", "guidance"): 6}
_ONE_AT_A_TIME = {"job_cuts": 10, "dividend": 10, "buyback": 10, "merger": 10, "spin_off": 20, "breach": 5, "outage": 2}
"""Subtypes of which a company seldom has two within this many days."""
_OFTEN = {"product", "partnership"}
_SELDOM = {"acquisition", "appointment", "departure", "fine", "stake", "capital_raise", "funding_round"}


def against_known(
    events: Sequence[JudgedEvent], reported: Sequence[JudgedEvent], published: Set[str], subjects: Sequence[Subject]
) -> list[JudgedEvent]:
    """`reported` are other weeks' signals. `published` are the ids that this week's report holds, and they stay."""
    known: dict[str, list[JudgedEvent]] = defaultdict(list)
    for signal in reported:
        known[signal.subject_id].append(signal)
    signals = (
        event for event in events if event.kind == "account" and event.status in {"valid", "held"} and event.strength
    )
    weighed, by_id = {}, {subject.id: subject for subject in subjects}
    for event in sorted(
        signals, key=lambda e: (e.event_id not in published, not e.official, -e.confidence, e.event_id)
    ):
        subject = by_id[event.subject_id]
        related = [other for other in known[event.subject_id] if _is_one_matter(event, other, subject)]
        same = next((other for other in related if not _is_another_stage(event, other)), None)
        if same and event.event_id not in published:
            reason = f"It tells the same as a signal of {day_text(same.published)}: {plain(same.headline, 120)}"
            event = replace(event, status="rejected", timing="recap", flags=(), reason=reason)
        elif any(other.published < event.published and _is_another_stage(event, other) for other in related):
            event = _as_step(event)
        if event.status == "valid":
            known[event.subject_id].append(event)
        weighed[event.event_id] = event
    return [weighed.get(event.event_id, event) for event in events]


def _as_step(event: JudgedEvent) -> JudgedEvent:
    """A deal's end is news of its own. A vote or a clearance is less."""
    most = STEP_STRENGTH + (deal_stage(event.title) in {"completed", "abandoned"})
    reason = f"{event.reason} A step in a known {'case' if event.category == 'regulatory' else 'deal'}."
    return replace(event, strength=min(event.strength, most), reason=reason.strip())


def _is_one_matter(one: JudgedEvent, other: JudgedEvent, subject: Subject) -> bool:
    days = abs((one.published - other.published).days)
    if one.category != other.category or one.event_id == other.event_id or days > MEMORY_DAYS:
        return False
    if {one.subtype, other.subtype} <= _RESULTS:
        first, second = sorted((one.subtype, other.subtype))
        # A month's sales or a unit's figures may come shortly before the quarter's results.
        is_weightier = one.official or one.origins > other.origins
        return days <= (1 if is_weightier else _RESULTS_DAYS[first, second])
    if one.official and other.official:  # A company announces a thing once, and then only its next stage.
        return _share_a_party(one, other) and _is_another_stage(one, other)
    return _agree_in_particulars(one, other, days, subject) or _is_worded_as_one(one, other, days, subject)


def _agree_in_particulars(one: JudgedEvent, other: JudgedEvent, days: int, subject: Subject) -> bool:
    has_parties, shares_party = bool(one.counterparties and other.counterparties), _share_a_party(one, other)
    if shares_party and one.category == "acquisition":  # Reports of one deal give different prices.
        return True
    if one.amount_usd and other.amount_usd:
        return _is_one_sum(one, other) and (shares_party or (days <= RETOLD_DAYS and not has_parties))
    if shares_party or has_parties:
        return shares_party and days <= RETOLD_DAYS
    is_vague = not (one.official or one.counterparties or one.amount) and one.subtype in _SELDOM
    window = _ONE_AT_A_TIME.get(one.subtype, VAGUE_DAYS if is_vague else -1)
    is_other_count = bool(one.amount and other.amount) and one.amount != other.amount
    return not is_other_count and (
        (one.subtype == other.subtype and days <= window) or _is_too_alike(one, other, days, subject)
    )


def _is_too_alike(one: JudgedEvent, other: JudgedEvent, days: int, subject: Subject) -> bool:
    """Headlines that disagree on nothing, and share a rare name or tell what seldom comes twice in a few days."""
    if days > (VAGUE_DAYS if one.official else NAMED_DAYS):
        return False
    ours, theirs = _item_of(one, subject), _item_of(other, subject)
    own = {word for form in names_of(subject).forms for word in form.key.split()} | ABBREVIATIONS | LEGAL_FORMS
    shared = set(ours.title_key.split()).intersection(theirs.title_key.split()) - own
    shares_a_name = any(len(word) > 2 and word[0].isalpha() and not is_ordinary(word) for word in shared)
    is_seldom = min(one.strength, other.strength) >= 4 or (one.subtype == other.subtype and one.category not in _OFTEN)
    return (shares_a_name or (is_seldom and days <= VAGUE_DAYS)) and not vetoed(ours.facts, theirs.facts)


def _is_worded_as_one(one: JudgedEvent, other: JudgedEvent, days: int, subject: Subject) -> bool:
    """Where the judge finds one subtype in both, less likeness is needed than merging asks for."""
    if one.subtype != other.subtype or days > NAMED_DAYS:
        return False
    if _is_about_a_party(one) and _is_about_a_party(other) and not _share_a_party(one, other):
        return False
    if one.amount and other.amount and not _may_be_restated(one, other, days):
        return False
    ours, theirs = _item_of(one, subject), _item_of(other, subject)
    facts = {kind: facts for kind, facts in ours.facts.items() if not kind.startswith("amount")}
    return not vetoed(facts, theirs.facts) and chance_by_wording(ours, theirs) >= LIKE_WORDING


def _may_be_restated(one: JudgedEvent, other: JudgedEvent, days: int) -> bool:
    """First reports differ in their figures. Two orders differ in nothing else."""
    smaller, larger = sorted((one.amount_usd or 0, other.amount_usd or 0))
    is_near = days <= VAGUE_DAYS and larger <= smaller * RESTATED_SUM and one.strength <= other.strength
    return one.amount == other.amount or (is_near and one.category not in _OFTEN)


def _is_about_a_party(event: JudgedEvent) -> bool:
    """One that its headline lacks may come from a round-up among its copies."""
    words = set(key_of(event.title).split())
    return any(not words.isdisjoint(party) for party in _parties(event))


def _item_of(event: JudgedEvent, subject: Subject) -> StoryItem:
    return _item(Document("", event.headline, published=event.published, official=event.official), subject)


@lru_cache(maxsize=4_096)
def _item(document: Document, subject: Subject) -> StoryItem:
    """A signal is compared with each other one of its account, and read once."""
    return StoryItem(document, names_of(subject))


def _is_one_sum(one: JudgedEvent, other: JudgedEvent) -> bool:
    """Allowing for rounding, and for rough rates between two currencies."""
    currencies = {money.currency for event in (one, other) for money in find_money(event.amount)}
    smaller, larger = sorted((one.amount_usd or 0, other.amount_usd or 0))
    return larger <= smaller * (1.04 if len(currencies) == 1 else 1.2)


def _is_another_stage(one: JudgedEvent, other: JudgedEvent) -> bool:
    if one.category not in {"acquisition", "investment"}:
        return one.category == "regulatory" and one.subtype != other.subtype and one.published != other.published
    earlier, later = sorted((one, other), key=lambda event: event.published)
    stage = deal_stage(later.title)
    is_end = stage in {"completed", "abandoned"} and stage != deal_stage(earlier.title)
    return is_end or (later.published - earlier.published).days > 6


def _share_a_party(one: JudgedEvent, other: JudgedEvent) -> bool:
    return _names_party_of(one, other) or _names_party_of(other, one)


def _names_party_of(event: JudgedEvent, other: JudgedEvent) -> bool:
    """A name made of ordinary words, such as "Airlines", must be a party of both."""
    words, ours = set(key_of(" ".join((event.title, *event.counterparties))).split()), _parties(event)
    return any(
        any(_is_short_for(party, own) for own in ours) or (words.issuperset(party) and not all(map(is_ordinary, party)))
        for party in _parties(other)
    )


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """As "Summit" is for "Summit Labs", "Orvik Pharma" for "Orvik Pharmaceuticals" and "Dan Holt" for "Daniel Holt"."""
    pairs = list(zip(short, full, strict=False))
    is_begun = len(short) <= len(full) and all(whole.startswith(part) for part, whole in pairs)
    return is_begun and any(part == whole for part, whole in pairs)


def _parties(event: JudgedEvent) -> list[list[str]]:
    return [words for name in event.counterparties if (words := key_of(without_legal_form(name)).split())]
