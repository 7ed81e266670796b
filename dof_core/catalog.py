"""The tables that DOF writes, and the type of each one's rows."""

from dataclasses import dataclass
from typing import Any, Generic, get_args, get_type_hints

from dof_core.model.rows import AuditRow, Coverage, DatedDocument, Event, JudgedEvent, RawDocument, Row, Signal
from dof_core.topics.rows import TopicVolume
from dof_core.watch.rows import PageEvent, PageSnapshot


@dataclass(frozen=True)
class Table(Generic[Row]):
    name: str
    row: type[Row]
    preview: tuple[str, ...]
    """The columns that tell the most at a glance."""

    def columns(self) -> dict[str, tuple[Any, str]]:
        """Each column's type and note."""
        return {name: get_args(hint) for name, hint in get_type_hints(self.row, include_extras=True).items()}


RAW_DOCUMENTS = Table("raw_documents", RawDocument, ("company", "title", "source", "status"))
COVERAGE = Table("coverage", Coverage, ("company", "source", "state", "found"))
DATED_DOCUMENTS = Table("dated_documents", DatedDocument, ("company", "title", "published", "date_source", "status"))
CLUSTERS = Table("clusters", Event, ("company", "title", "origins", "verification"))
CLASSIFIED_EVENTS = Table("classified_events", JudgedEvent, ("company", "title", "category", "strength", "status"))
PAGE_SNAPSHOTS = Table("page_snapshots", PageSnapshot, ("company", "surface", "state", "looks", "events"))
PAGE_EVENTS = Table("page_events", PageEvent, ("company", "subtype", "title", "importance"))
TOPIC_VOLUMES = Table("topic_volumes", TopicVolume, ("topic", "day", "stories", "usual", "spike"))
RANKINGS = Table("rankings", Signal, ("vertical", "rank", "pick", "headline", "strength"))
AUDIT = Table("audit", AuditRow, ("company", "title", "window", "status"))

TABLES: list[Table[Any]] = [
    RAW_DOCUMENTS,
    COVERAGE,
    DATED_DOCUMENTS,
    CLUSTERS,
    PAGE_SNAPSHOTS,
    PAGE_EVENTS,
    CLASSIFIED_EVENTS,
    TOPIC_VOLUMES,
    RANKINGS,
    AUDIT,
]
