"""Page events meet the news: each is a further source of a story, a signal of its own, or neither."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import Copy, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of
from dof_core.model.week import Week
from dof_core.signals.verdict import NONE
from dof_core.stories.events import reported_elsewhere
from dof_core.watch.content import plain_key
from dof_core.watch.rows import PageEvent

PAGE_RULE = "page_rule"
_LEAD_CHARS = 600
"""A story names its subject early; further down it quotes other people."""


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """What the weeks around this one hold."""

    page_events: Sequence[PageEvent] = ()
    news: Sequence[JudgedEvent] = ()
    claimed: Mapping[str, date] = field(default_factory=dict)
    """The Monday of the report that holds each event, of this week's too."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """The stories' plain text, by hash."""


def category_of(event: PageEvent, taxonomy: Taxonomy) -> str:
    return next((name for name, one in taxonomy.categories.items() if event.subtype in one.page_subtypes), "")


def meet_news(
    week: Week,
    news: Sequence[JudgedEvent],
    page_events: Sequence[PageEvent],
    around: Surroundings,
    subjects: Sequence[Subject],
    taxonomy: Taxonomy,
    settings: WatchSettings,
) -> list[JudgedEvent]:
    """The week's news, corroborated, and after it the page events that are signals of their own."""
    meeting = _Meeting(week, around, taxonomy, settings, [*page_events, *around.page_events])
    rows = [meeting.corroborated(story) for story in news]
    stories: dict[str, list[JudgedEvent]] = defaultdict(list)
    for story in (*news, *(story for story in around.news if story.event_id in around.claimed)):
        stories[story.subject_id].append(story)
    this_week = {event.event_id for event in page_events}
    for subject in subjects:
        own = meeting.signals_among(subject.id, this_week, stories[subject.id])
        rows += [page_signal(event, subject, taxonomy) for event in own]
    return rows


class _Meeting:
    def __init__(
        self, week: Week, around: Surroundings, taxonomy: Taxonomy, settings: WatchSettings, seen: list[PageEvent]
    ) -> None:
        self._week, self._around, self._taxonomy, self._settings = week, around, taxonomy, settings
        self._seen: dict[str, list[PageEvent]] = defaultdict(list)
        for event in sorted(seen, key=lambda event: (-event.importance, event.event_id)):
            if not event.duplicate_of and category_of(event, taxonomy):
                self._seen[event.subject_id].append(event)

    def corroborated(self, story: JudgedEvent) -> JudgedEvent:
        claimed = self._around.claimed
        for event in self._seen.get(story.subject_id, ()):
            if not self._tells(story, event):
                continue
            reported_in = claimed.get(event.event_id)
            if reported_in == self._week.monday:
                continue  # It is already a signal of this report, and an analyst may have decided on it.
            if event.observed <= self._week.sunday:
                story = _with_source(story, event)
            # A story that is stronger than the page could show is still news.
            if reported_in and story.event_id not in claimed and story.strength <= _strength(event):
                return reported_elsewhere(story, reported_in)
        return story

    def signals_among(self, subject_id: str, this_week: set[str], stories: list[JudgedEvent]) -> list[PageEvent]:
        """One change to a page can give several events about the same names. Only one of them is reported."""
        claimed, seen = self._around.claimed, self._seen.get(subject_id, [])
        told = [e for e in seen if e.event_id in claimed or any(self._tells(story, e) for story in stories)]
        signals = [event for event in told if claimed.get(event.event_id) == self._week.monday]
        for event in seen:
            is_due = event.event_id in this_week and event.importance >= self._settings.importance.rankable
            if is_due and not any(self._overlap(event, other) for other in told):
                told.append(event)
                signals.append(event)
        return sorted(signals, key=lambda event: event.event_id)

    def _overlap(self, one: PageEvent, other: PageEvent) -> bool:
        if one.observed != other.observed:
            return (one.subtype, plain_key(one.entity)) == (other.subtype, plain_key(other.entity))
        is_alike = category_of(one, self._taxonomy) == category_of(other, self._taxonomy)
        return is_alike and not {one.entity, *one.entities}.isdisjoint((other.entity, *other.entities))

    def _tells(self, story: JudgedEvent, event: PageEvent) -> bool:
        if story.status not in {"valid", "held"} or story.category != category_of(event, self._taxonomy):
            return False
        if abs((story.published - event.observed).days) > self._settings.corroborate_days:
            return False
        lead = self._around.texts.get(story.text_hash, "")[:_LEAD_CHARS]
        text = " | ".join((story.title, story.summary, story.evidence, *story.counterparties, lead))
        return bool(name := _words(event.entity)) and f" {name} " in f" {_words(text)} "


def _words(text: str) -> str:
    """Without initials, which a page and a release give differently."""
    return " ".join(plain_key(word) for word in re.findall(r"[^\W_]{2,}|\d", text))


def _strength(event: PageEvent) -> int:
    return math.ceil(round(5 * event.importance, 6))


def _copy(event: PageEvent) -> Copy:
    return Copy(
        url=canonical_url(event.url),
        link=event.url,
        title=event.title,
        outlet=host_of(event.url),
        published=event.observed,
        origin=f"{host_of(event.url)} (page change)",
        official=True,
    )


def _with_source(story: JudgedEvent, event: PageEvent) -> JudgedEvent:
    copy = _copy(event)
    if any(known.url == copy.url for known in story.copies):
        return story
    # The company's page and its own release are one voice.
    is_independent = not any(known.official for known in story.copies)
    return replace(
        story,
        copies=(*story.copies, copy),
        origins=story.origins + is_independent,
        verification="medium" if story.verification == "single_source" else story.verification,
        flags=tuple(flag for flag in story.flags if flag != "single_source"),
    )


def page_signal(event: PageEvent, subject: Subject, taxonomy: Taxonomy) -> JudgedEvent:
    category = category_of(event, taxonomy)
    headline = f"{subject.name}: {event.title}"
    return JudgedEvent(
        event_id=event.event_id,
        subject_id=subject.id,
        company=subject.name,
        kind=subject.kind,
        owner=subject.owner,
        crm_id=subject.crm_id,
        title=headline,
        link=event.url,
        published=event.observed,
        official=True,
        verification="verified",
        copies=(_copy(event),),
        status="held" if event.review else "valid",
        reason=f"Seen on the company's own {event.surface} page.",
        category=category or NONE,
        subtype=event.subtype.lower(),
        vertical=subject.vertical,
        strength=_strength(event),
        timing="announced",
        headline=headline,
        summary=event.summary,
        why_it_matters=taxonomy.categories[category].why_it_matters if category else "",
        evidence="; ".join((event.after or event.before).splitlines()),
        confidence=event.confidence,
        judged_category=category,
        judge=PAGE_RULE,
        model=f"rules {event.rules_version}",
        flags=event.review,
    )
