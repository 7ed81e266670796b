"""Whether a week is too thin to publish, or thin enough to warn of."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.language.display import counted
from dof_core.model.rows import OTHER_WEEKS, UNREAD, Coverage, JudgedEvent
from dof_core.model.text import some_names

_GAPS = {"partial": "was only partly read", "blocked": "was blocked", "failed": "failed"}


@dataclass(frozen=True, slots=True)
class Diagnosis:
    warnings: tuple[str, ...] = ()
    fatal: bool = False


def coverage_finding(coverage: Sequence[Coverage], max_unreached: float) -> Diagnosis:
    by_subject: dict[str, list[Coverage]] = defaultdict(list)
    by_gap: dict[tuple[str, str], list[Coverage]] = defaultdict(list)
    for row in coverage:
        if row.kind == "account":
            by_subject[row.subject_id].append(row)
        if row.state in _GAPS:
            by_gap[row.source, row.state].append(row)
    warnings = [
        f"The source {source} {_GAPS[state]} for {some_names(row.company for row in rows)}".rstrip(".")
        + f".{_shared_reason(rows)}"
        for (source, state), rows in sorted(by_gap.items())
    ]
    by_warning: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in coverage:
        if row.warning:
            by_warning[row.source, row.warning].append(row.company)
    warnings += [
        f"The source {source}, for {some_names(names)}: {text}" for (source, text), names in sorted(by_warning.items())
    ]
    unreached = sum(map(is_unreached, by_subject.values()))
    if unreached > max_unreached * len(by_subject):
        cause = f"{unreached} of {len(by_subject)} accounts could not be reached, so the week is not reported."
        return Diagnosis((f"{cause} Check the network and proxy (`dof doctor`), then run it again.", *warnings), True)
    return Diagnosis(tuple(warnings))


def judging_finding(events: Sequence[JudgedEvent], max_unjudged: float) -> Diagnosis:
    due = [event for event in events if event.status not in OTHER_WEEKS]
    pending = [event for event in due if event.status == "pending"]
    unread = sum(UNREAD in event.flags for event in due)
    advice = f"Not in English, and so unread: {unread} of {len(due)} events, held for review. An LLM would read them."
    warnings = (advice,) if unread else ()
    if not pending:
        return Diagnosis(warnings)
    warning = f"{len(pending)} of {len(due)} events are not judged; the next run tries again. {pending[0].reason}"
    unjudged = [event.status == "pending" for event in due if event.kind == "account"]
    return Diagnosis((warning, *warnings), fatal=sum(unjudged) > max_unjudged * len(unjudged))


def bug_finding(reasons: Sequence[str]) -> Diagnosis:
    if not reasons:
        return Diagnosis()
    count = f"{counted(len(reasons), 'task')} met a bug in DOF. The log has each trace, and the next run tries again."
    return Diagnosis((count, *dict.fromkeys(reasons)))


def is_unreached(rows: Sequence[Coverage]) -> bool:
    """Silence from the general news sources does not make up for a newsroom that could not be read."""
    closed = [row.source for row in rows if row.state in {"failed", "blocked"}]
    return len(closed) == len(rows) or ("newsroom" in closed and not any(row.found for row in rows))


def _shared_reason(rows: Sequence[Coverage]) -> str:
    reasons = {row.reason for row in rows}
    return f" {reasons.pop()}".rstrip() if len(reasons) == 1 else ""
