"""Stories per day for each group and its topics."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dof_core.collect.news.search import each_day
from dof_core.language.display import counted, day_text, label
from dof_core.model.rows import OTHER_WEEKS, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.topics.digest import by_importance
from dof_core.topics.months import months_of
from dof_core.topics.rows import GROUP, TopicVolume

WEEKS_SHOWN = 8
_STORIES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class DailyVolumes:
    by_day: list[TopicVolume | None]
    """None where no source looked."""
    this_week: int | None
    usual: float | None
    spikes: list[TopicVolume]
    """Those that this week's run found."""


@dataclass(frozen=True, slots=True)
class MemberVolumes:
    topic: Subject
    volume: DailyVolumes
    stories: list[JudgedEvent]


@dataclass(frozen=True, slots=True)
class GroupVolumes:
    name: str
    volume: DailyVolumes
    members: list[MemberVolumes]

    @property
    def spikes(self) -> list[TopicVolume]:
        return [*self.volume.spikes, *(spike for member in self.members for spike in member.volume.spikes)]


@dataclass(frozen=True, slots=True)
class TopicVolumes:
    days: list[date]
    groups: list[GroupVolumes]
    """Those with a spike first."""
    months: list[date]
    """Those whose digests hold the week's stories."""


def count_topics(report: Report) -> TopicVolumes:
    week, rows = report.week, [*report.earlier_volumes, *report.volumes]
    first = max(min((row.day for row in rows), default=week.monday), week.shifted(1 - WEEKS_SHOWN).monday)
    days = list(each_day((first, week.sunday)))
    seen = {(row.subject_id, row.day): row for row in sorted(rows, key=lambda row: row.stories) if row.is_seen}
    stories: dict[str, list[JudgedEvent]] = defaultdict(list)
    for event in by_importance(event for event in report.topic_events if event.status not in OTHER_WEEKS):
        stories[event.subject_id].append(event)

    def volume(subject_id: str) -> DailyVolumes:
        by_day = [seen.get((subject_id, day)) for day in days]
        latest = [row for row in by_day[-7:] if row]
        usual = [row.usual for row in latest if row.usual is not None]
        this_week = sum(row.stories for row in latest) if latest else None
        spikes = [row for row in report.spikes if row.subject_id == subject_id]
        return DailyVolumes(by_day, this_week, sum(usual) if usual else None, spikes)

    members = defaultdict(list)
    for topic in report.topics:
        members[topic.group].append(MemberVolumes(topic, volume(topic.id), stories[topic.id][:_STORIES_SHOWN]))
    groups = [GroupVolumes(name, volume(f"{GROUP}:{name}"), _busiest_first(some)) for name, some in members.items()]
    return TopicVolumes(
        days, sorted(groups, key=lambda group: (not group.spikes, group.name.casefold())), months_of(week)
    )


def spike_text(spike: TopicVolume) -> str:
    return f"{counted(spike.compared, 'story', 'stories')} on {day_text(spike.day)}, against a usual {spike.usual:.1f}"


def story_facts(story: JudgedEvent) -> str:
    is_signal = story.status == "valid"
    facts = (
        f"{label(story.category)}, strength {story.strength}" if is_signal else "Rumour" * (story.timing == "rumour"),
        "Low confidence" * (is_signal and "low_confidence" in story.flags),
        wording.HEADLINE_ONLY_NOTE * (is_signal and story.headline_only),
        f"Proof: {wording.PROOF_LABELS[story.verification]}",
        story.copies[0].outlet if story.copies else "",
    )
    return " · ".join(filter(None, facts))


def _busiest_first(members: Sequence[MemberVolumes]) -> list[MemberVolumes]:
    return sorted(members, key=lambda m: (not m.volume.spikes, -(m.volume.this_week or 0), m.topic.name.casefold()))
