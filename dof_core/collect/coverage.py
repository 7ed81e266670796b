"""How well each source saw each subject, so that "nothing happened" never looks like "we could not look"."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.model.rows import Coverage, CoverageState, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.text import sentence

REASONS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Look:
    """How one task of discovery ended."""

    source: str
    subject_ids: tuple[str, ...]
    failure: str
    """The kind of failure, where it saw nothing."""
    reason: str
    warning: str


def coverage_of(
    subject: Subject, source: str, looks: Sequence[Look], documents: Sequence[RawDocument], found: int, warning: str
) -> Coverage:
    """`documents` are the source's links that lie in the week, or may; `found` of them are dated in it."""
    failures = [look.failure for look in looks if look.failure]
    reasons = sorted({sentence(look.reason) for look in looks if look.reason})
    if len(reasons) > REASONS_SHOWN:
        reasons[REASONS_SHOWN:] = [f"And {len(reasons) - REASONS_SHOWN} more."]
    tried = [document for document in documents if document.status in {"fetched", "pending", "blocked", "failed"}]
    # A paywall at another publisher is no gap in the search that found it.
    unread = [d for d in tried if d.status == "pending" or (d.official and d.status != "fetched")]
    if unread:
        reasons.append(f"{len(unread)} of {len(tried)} pages could not be read. {unread[0].reason}")
    state: CoverageState = "partial" if reasons else "news" if found else "quiet"
    if failures and len(failures) == len(looks) and not found:
        state = "blocked" if set(failures) == {"blocked"} else "failed"
    elif unread and len(unread) == len(tried) and all(document.status == "blocked" for document in unread):
        state = "blocked"
    return Coverage(
        subject_id=subject.id,
        company=subject.name,
        kind=subject.kind,
        source=source,
        state=state,
        found=found,
        reason=" ".join(reasons),
        warning=warning,
    )
