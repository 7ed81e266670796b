"""The rows of `topic_volumes`."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated as Column

GROUP = "group"


@dataclass(frozen=True, slots=True)
class Sighting:
    """One story."""

    sources: str
    """Those that found a copy of it, separated by spaces."""
    repeated: bool = False
    """Another member of the group has it too, and counts it for the group."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicVolume:
    subject_id: Column[str, "The topic, or `group:` and the group's name."]
    topic: Column[str, "Its name in this run."]
    kind: Column[str, "company, investor, theme or group."]
    topic_group: Column[str, "The group that it is in."]
    day: Column[date, "The day on which the stories first appeared."]
    stories: Column[int, "Stories, however many copies each has."] = 0
    articles: Column[int, "Their copies, reprints included."] = 0
    compared: Column[int, "The stories from sources that have enough history to compare with."] = 0
    usual: Column[float | None, "What those sources give on this weekday; empty without enough history."] = None
    z: Column[float | None, "How far `compared` lies above `usual`, in standard deviations."] = None
    spike: Column[bool, "The day is part of a spike."] = False
    new_spike: Column[bool, "A spike starts on it. A group's does not where a member's explains it."] = False
    sources: Column[tuple[str, ...], "The sources that saw all of the week."] = ()
    partial_sources: Column[tuple[str, ...], "The sources that saw some of it."] = ()
    phrases: Column[str, "A hash of what was searched for. Days with another are not compared."] = ""
    sightings: Column[tuple[Sighting, ...], "For each story, the sources that found it."] = ()

    @property
    def is_seen(self) -> bool:
        return bool(self.sources or self.partial_sources)
