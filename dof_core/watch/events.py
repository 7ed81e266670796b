"""Findings become events: keyed, weighed and gathered into clusters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from dof_core.inputs.settings.watch import ConfidenceSettings, ImportanceSettings, WatchSettings
from dof_core.language.display import clipped
from dof_core.language.wordlists import subtypes
from dof_core.model.hashing import digest
from dof_core.model.surfaces import Surface
from dof_core.model.urls import canonical_url
from dof_core.model.versions import numeric_version
from dof_core.watch.content import SCHEMA_VERSION, Evidence, plain_key
from dof_core.watch.difference import Difference
from dof_core.watch.rows import PageEvent
from dof_core.watch.rules import RULES
from dof_core.watch.rules.finding import Context, Finding

RULES_VERSION = numeric_version("dof_core.watch", "dof_core.language")
_LEGAL_SUBTYPES = {"TERMS_CHANGE", "PRIVACY_POLICY_CHANGE", "SECURITY_UPDATE"}


@dataclass(frozen=True, slots=True)
class WatchedPage:
    subject_id: str
    url: str
    surface: Surface


def events_of(change: Difference, context: Context, page: WatchedPage, day: date) -> list[PageEvent]:
    if context.significance < context.settings.significance.meaningful:
        return []
    found = (finding for rule in RULES for finding in rule(change, context))
    events = (event_of(f, "text" if f.from_text else change.new.evidence, context, page, day) for f in found)
    return list({event.event_id: event for event in events}.values())


def event_of(finding: Finding, evidence: Evidence, context: Context, page: WatchedPage, day: date) -> PageEvent:
    settings, limits = context.settings, context.settings.limits
    address = canonical_url(page.url)
    entity = plain_key(finding.entity.replace("+", "plus")) or address
    confidence: float = getattr(settings.confidence, evidence)
    # Ordinal 1 is a Monday, so buckets of seven days are the calendar's weeks.
    bucket = (day.toordinal() - 1) // settings.cluster_days
    return PageEvent(
        event_id=digest(page.subject_id, finding.subtype, entity, address, day, size=8),
        cluster_id=digest(page.subject_id, finding.subtype, entity, bucket, size=8),
        subject_id=page.subject_id,
        url=page.url,
        surface=page.surface,
        observed=day,
        subtype=finding.subtype,
        entity=clipped(finding.entity, limits.title) or page.url,
        title=clipped(finding.title, limits.title),
        summary=clipped(finding.summary, limits.summary),
        before=clipped(finding.before, limits.summary),
        after=clipped(finding.after, limits.summary),
        entities=tuple(clipped(name, limits.title) for name in finding.entities[: limits.entities]),
        tags=finding.tags,
        significance=context.significance,
        importance=importance(finding.subtype, context.significance, finding.magnitude, settings.importance),
        confidence=confidence,
        confidence_label=confidence_label(confidence, settings.confidence),
        review=_review_reasons(finding.subtype, context.significance, confidence, settings),
        sources=(page.url,),
        rules_version=RULES_VERSION,
        schema_version=SCHEMA_VERSION,
    )


def importance(subtype: str, significance: float, magnitude: float, settings: ImportanceSettings) -> float:
    value = settings.defaults.get(subtype, subtypes()[subtype])
    value *= settings.base + settings.significance_weight * significance
    value *= 1 + settings.magnitude_weight * min(magnitude, 1)
    return round(min(max(value, settings.floor), 1), 3)


def confidence_label(confidence: float, settings: ConfidenceSettings) -> str:
    bands = {
        "VERIFIED": settings.verified,
        "HIGH_CONFIDENCE": settings.high,
        "LIKELY": settings.likely,
        "INFERRED": settings.inferred,
    }
    return next((label for label, least in bands.items() if confidence >= least), "LOW_CONFIDENCE")


def clustered(events: Iterable[PageEvent], settings: WatchSettings) -> list[PageEvent]:
    """Repeats stay, as duplicates of their cluster's earliest event, which gains them as sources."""
    clusters: dict[str, list[PageEvent]] = defaultdict(list)
    for event in sorted(events, key=lambda event: (event.observed, -event.confidence, event.event_id)):
        clusters[event.cluster_id].append(event)
    result = []
    for first, *repeats in clusters.values():
        further = len({event.surface for event in repeats} - {first.surface})
        raised = min(first.confidence + further * settings.confidence.further_surface, settings.confidence.ceiling)
        confidence = round(max(raised, first.confidence), 3)
        result.append(
            replace(
                first,
                sources=tuple(dict.fromkeys(event.url for event in (first, *repeats))),
                confidence=confidence,
                confidence_label=confidence_label(confidence, settings.confidence),
                review=_review_reasons(first.subtype, first.significance, confidence, settings),
            )
        )
        result += [replace(event, duplicate_of=first.event_id) for event in repeats]
    return result


def _review_reasons(subtype: str, significance: float, confidence: float, settings: WatchSettings) -> tuple[str, ...]:
    reasons = {
        "major_event": significance >= settings.significance.critical,
        "legal_sensitive": subtype in _LEGAL_SUBTYPES,
        "low_confidence": confidence < settings.confidence.inferred,
        "unexpected_activity": subtype == "HIRING_FREEZE_SIGNAL",
    }
    return tuple(reason for reason, applies in reasons.items() if applies)
