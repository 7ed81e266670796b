"""How well each source saw each subject, so that "nothing happened" never looks like "we could not look"."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.language.display import counted
from dof_core.model.rows import Coverage, CoverageState, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.text import sentence

REASONS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class TaskOutcome:
    """How one task of discovery ended."""

    source: str
    subject_ids: tuple[str, ...]
    failure: str
    """The kind of failure, where it saw nothing."""
    reason: str
    warning: str
    evidence: tuple[str, ...] = ()
    """What each way in showed."""


def is_lost_clipping(document: RawDocument) -> bool:
    """A newsroom's link to press coverage that is gone. A PDF, on whatever host, may be a release."""
    is_clipping = document.channel == "newsroom" and not document.official and ".pdf" not in document.url.lower()
    return is_clipping and document.status == "failed"


def coverage_of(
    subject: Subject,
    source: str,
    outcomes: Sequence[TaskOutcome],
    *,
    dated: Sequence[RawDocument],
    undated: Sequence[RawDocument],
    found: int,
    warning: str,
) -> Coverage:
    """The source's links are `dated` in the week, or `undated` and may lie in it; it kept `found` of the first."""
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    reasons = sorted({sentence(outcome.reason) for outcome in outcomes if outcome.reason})
    if len(reasons) > REASONS_SHOWN:
        reasons[REASONS_SHOWN:] = [f"And {len(reasons) - REASONS_SHOWN} more."]
    tried = [d for d in (*dated, *undated) if d.status in {"fetched", "pending", "blocked", "failed"}]
    unread = [d for d in tried if d.status != "fetched"]
    # One paywall at another publisher is no gap in the search that found it, but nothing other than paywalls is.
    if len(unread) < len(tried):
        unread = [d for d in unread if d.status == "pending" or d.official]
    if unread:
        reasons.append(f"{len(unread)} of {len(tried)} pages could not be read. {unread[0].reason}")
    if dateless := [d for d in undated if d.official and d.status == "fetched"]:
        reasons.append(f"No date was found for {len(dateless)} of {len(tried)} pages, such as {dateless[0].link}.")
    state: CoverageState = "partial" if reasons else "news" if found else "quiet"
    if failures and len(failures) == len(outcomes) and not found:
        state = "blocked" if set(failures) == {"blocked"} else "failed"
    elif unread and len(unread) == len(tried) and all(d.status == "blocked" and d.official for d in unread):
        state = "blocked"
    evidence = [line for outcome in outcomes for line in outcome.evidence]
    if tried:
        read = sum(d.status == "fetched" for d in dated)
        evidence.append(f"Of {counted(len(tried), 'page')} that may lie in the week, {read} could be read and dated.")
    return Coverage(
        subject_id=subject.id,
        company=subject.name,
        kind=subject.kind,
        source=source,
        state=state,
        found=found,
        reason=" ".join(reasons),
        warning=warning,
        evidence=tuple(evidence),
    )
