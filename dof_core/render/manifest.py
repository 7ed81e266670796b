"""`manifest.json`: what a report holds, and the proof that it adds up. The same week gives the same bytes."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dof_core.reconcile.balance import Balance
    from dof_core.render.report import Report

FORMAT = 1


def manifest_of(report: "Report", balances: Sequence["Balance"], file_hashes: Mapping[str, str]) -> bytes:
    by_source: dict[str, Counter[str]] = {}
    for row in report.coverage:
        by_source.setdefault(row.source, Counter())[row.state] += 1
    manifest = {
        "format": FORMAT,
        "status": "complete" if all(balance.holds for balance in balances) else "failed",
        "week": report.week.key,
        "label": report.week.label,
        "timezone": report.week.timezone,
        "summary": asdict(report.summary()),
        "counts": {
            "accounts": len(report.accounts),
            "topics": len(report.topics),
            "topic_events": len(report.topic_events),
            "spikes": len(report.spikes),
            "urls": len(report.audit),
            "events": len(report.events),
            "signals": len(report.published),
            "picks": len(report.picks),
            "urls_by_status": _tally(Counter(row.status for row in report.audit)),
            "urls_by_window": _tally(Counter(row.window for row in report.audit)),
            "events_by_status": _tally(Counter(event.status for event in report.events)),
            "events_by_judge": _tally(Counter(event.judge for event in report.events if event.judge)),
        },
        "reconciliation": {
            b.stage: {"rows_in": b.rows_in, "passed_on": b.passed_on, "with_status": b.with_status} for b in balances
        },
        "coverage": {
            "by_source": {source: _tally(states) for source, states in sorted(by_source.items())},
            "gaps": [
                {"company": row.company, "source": row.source, "state": row.state, "reason": row.reason}
                for row in report.coverage
                if row.state not in {"news", "quiet"}
            ],
            "sources_off": dict(report.sources_off),
        },
        "warnings": list(report.warnings),
        "cost": {
            "dollars": round(sum(spend.dollars for spend in report.spending), 6),
            "by_provider": [asdict(spend) for spend in report.spending],
        },
        "files": dict(sorted(file_hashes.items())),
    }
    return json.dumps(manifest, indent=2, default=str).encode() + b"\n"


def _tally(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items()))
