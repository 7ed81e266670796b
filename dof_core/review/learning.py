"""Undecided events follow the learned rules: another company's name, or the nearest decided story."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.figures import periods
from dof_core.language.money import find_figures
from dof_core.model.embedding import Embed
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_core.names.matcher import NameMatcher
from dof_core.names.words import Words, key_of
from dof_core.review.decisions import Ruling
from dof_core.review.precedence import as_signal
from dof_core.review.rules import LearnedRule
from dof_core.signals.masked_titles import STAND_IN, TitleMasker
from dof_core.stories.parties import Cast
from dof_core.stories.stages import deal_stage
from dof_core.watch.meeting import PAGE_RULE

# Cosine similarity of two headlines, each with its account's name masked.
FOLLOW_FROM = 0.85
HOLD_FROM = 0.72
HOLD_ANOTHER_STORY_FROM = 0.77
OTHER_ACCOUNT_COSTS = 0.08
LIKE_A_DECIDED_STORY = "like_a_decided_story"
RETOLD_WEEKS = 3
"""For so many weeks after its own, what is like an accepted story is likelier its retelling than more news."""


def follow_rules(
    events: Sequence[JudgedEvent],
    decided_ids: Collection[str],
    rules: Sequence[LearnedRule],
    subjects: Sequence[Subject],
    taxonomy: Taxonomy,
    embed: Embed,
    text_of: Callable[[JudgedEvent], str],
) -> list[JudgedEvent]:
    """`events` are as the judge left them. One that has a decision of its own follows no rule."""
    if not rules:
        return list(events)
    undecided = [event for event in events if _can_follow(event) and event.event_id not in decided_ids]
    changed = _near_repeats(undecided, rules, subjects, taxonomy, embed)
    changed |= _namesakes([e for e in undecided if not e.official], rules, {s.id: s for s in subjects}, text_of)
    return [changed.get(event.event_id, event) for event in events]


def _can_follow(event: JudgedEvent) -> bool:
    return event.kind == "account" and event.judge != PAGE_RULE and event.status in {"valid", "held", "rejected"}


def _namesakes(
    events: Sequence[JudgedEvent],
    rules: Sequence[LearnedRule],
    subjects: Mapping[str, Subject],
    text_of: Callable[[JudgedEvent], str],
) -> dict[str, JudgedEvent]:
    """The events that name their account only within another company's name."""
    by_account: dict[str, list[tuple[LearnedRule, Subject, NameMatcher]]] = defaultdict(list)
    for rule in rules:
        if (name := rule.ruling.decision.other_name) and (subject := subjects.get(rule.ruling.subject_id)):
            wiser = replace(subject, excluded_names=(*subject.excluded_names, name))
            by_account[subject.id].append((rule, wiser, NameMatcher([wiser])))
    changed = {}
    for event in (event for event in events if event.subject_id in by_account):
        told = event.title, text_of(event)
        for rule, wiser, matcher in by_account[event.subject_id]:
            name = key_of(without_legal_form(wiser.excluded_names[-1]))
            if f" {name} " in f" {key_of(' '.join(told))} " and not matcher.names(wiser, *told):
                changed[event.event_id] = _rejected(event, rule)
    return changed


def _near_repeats(
    events: Sequence[JudgedEvent],
    rules: Sequence[LearnedRule],
    subjects: Sequence[Subject],
    taxonomy: Taxonomy,
    embed: Embed,
) -> dict[str, JudgedEvent]:
    # Where the other company's name is known, the name decides: the account itself may have the same kind of news.
    if not (rules := [rule for rule in rules if not rule.ruling.decision.other_name]):
        return {}
    # Embedding is the dear part, so only the events that some rule could change are compared.
    taught = [rule for rule in rules if rule.lesson != "confirmed"]
    reach, rescued = _reach(taught), _reach([rule for rule in taught if rule.lesson == "rescued"])
    reach |= {rule.ruling.subject_id for rule in rules}  # A confirmed story holds its retellings.
    if not (events := [e for e in events if {None, e.subject_id} & (rescued if e.status == "rejected" else reach)]):
        return {}
    masker = TitleMasker(subjects)
    earlier = [masker.mask(rule.ruling.subject_id, rule.ruling.title) for rule in rules]
    titles = [masker.mask(event.subject_id, event.title) for event in events]
    known = embed(earlier)
    accounts = np.array([rule.ruling.subject_id for rule in rules])
    elsewhere = np.array([OTHER_ACCOUNT_COSTS if rule.reaches_other_accounts else np.inf for rule in rules])
    changed = {}
    for event, title, vector in zip(events, titles, embed(titles), strict=True):
        nearness = known @ vector - np.where(accounts == event.subject_id, 0, elsewhere)
        nearest = int(nearness.argmax())
        if nearness[nearest] < HOLD_FROM:
            continue
        is_same_story = not _facts_differ(title, earlier[nearest])
        if is_same_story or nearness[nearest] >= HOLD_ANOTHER_STORY_FROM:
            followed = _following(event, rules[nearest], nearness[nearest], is_same_story, taxonomy)
            is_retold = followed == event and is_same_story and _may_retell(event, rules[nearest].ruling)
            changed[event.event_id] = _held(event, rules[nearest]) if is_retold else followed
    return changed


def _reach(rules: Sequence[LearnedRule]) -> set[str | None]:
    """The accounts whose events the rules apply to. None stands for all."""
    return {None if rule.reaches_other_accounts else rule.ruling.subject_id for rule in rules}


def _may_retell(event: JudgedEvent, ruling: Ruling) -> bool:
    """Whether a signal may be a story that an earlier week has already handed on. A company says a thing once."""
    is_accepted = ruling.decision.choice == "accept" and ruling.subject_id == event.subject_id
    weeks_later = (event.published - (ruling.week or event.published)).days // 7
    is_soon_after = event.status == "valid" and not event.official and 1 <= weeks_later <= RETOLD_WEEKS
    return is_accepted and is_soon_after and _cast(event.title).places() <= _cast(ruling.title).places()


def _following(
    event: JudgedEvent, rule: LearnedRule, nearness: float, is_same_story: bool, taxonomy: Taxonomy
) -> JudgedEvent:
    is_sure = nearness >= FOLLOW_FROM
    if rule.lesson == "confirmed":
        return event
    if rule.lesson == "rejected":
        reason = rule.ruling.decision.reason
        if event.status == "rejected" or (reason == "old news" and not is_same_story):
            return event
        is_sure = is_sure and (is_same_story or reason == "not for us")
        return _rejected(event, rule) if is_sure else _held(event, rule)
    decision, category = rule.ruling.decision, taxonomy.current_name(rule.ruling.ruled_as)
    if is_elsewhere := event.subject_id != rule.ruling.subject_id:
        decision = replace(decision, vertical="")
    if not category or (event.status == "rejected" and rule.lesson != "rescued"):
        return event
    # Another account's rescue says that such news counts, and nothing against a signal's own category.
    if is_elsewhere and rule.lesson == "rescued" and event.status == "valid" and not is_sure:
        return event
    is_agreed = event.status != "rejected" and event.category == category
    if is_agreed and not (is_sure and is_same_story):
        return event
    signal = as_signal(event, decision, category, taxonomy)
    if is_agreed and (signal.strength, signal.vertical) == (event.strength, event.vertical):
        return event
    if not is_sure:
        return _held(signal, rule)
    flags = ("follows_a_decision", *["headline_only"] * event.headline_only)
    return replace(signal, reason=f"Follows {rule.source}.", follows=rule.source, flags=flags)


def _rejected(event: JudgedEvent, rule: LearnedRule) -> JudgedEvent:
    reason = f"Follows {rule.source}."
    return replace(event, status="rejected", reason=reason, follows=rule.source, flags=("follows_a_decision",))


def _held(event: JudgedEvent, rule: LearnedRule) -> JudgedEvent:
    flags = (f"{LIKE_A_DECIDED_STORY}: {rule.source}", *event.flags)
    return replace(event, status="held", follows=rule.source, flags=flags)


def _facts_differ(title: str, other: str) -> bool:
    """Another stage, figure, period or party makes another story, however alike the words are."""
    ours, theirs = _cast(title), _cast(other)
    # A shared name may be a bystander's or a product's, so each headline's other party must be among them.
    parties = (ours.parties(), theirs.names()), (ours.names(), theirs.parties())
    pairs = (*zip(_facts(title), _facts(other), strict=True), (ours.names(), theirs.names()), *parties)
    return any(one and another and one.isdisjoint(another) for one, another in pairs)


def _facts(title: str) -> tuple[frozenset[object], ...]:
    quarters = (value for kind, value in periods(key_of(title)) if kind == "quarter")
    figures = (figure.value for figure in find_figures(title))
    return frozenset({deal_stage(title)} - {None}), frozenset(figures), frozenset(quarters)


def _cast(title: str) -> Cast:
    return Cast(Words.of(title), {STAND_IN.lower()}, frozenset())
