"""The events that two versions of a company's page give."""

from collections.abc import Iterator, Sequence
from datetime import date

from dof_cli.stages import Inputs, Measures, Row, Stage
from dof_cli.stages.measures import mean
from dof_core.model.hits import Failed
from dof_core.watch.events import WatchedPage
from dof_core.watch.extract.page import read_content
from dof_core.watch.history import Version, assess
from dof_core.watch.surfaces import surface_named

# Rows carry no dates. This day is early enough for any item on a page to count as new.
_DAY = date(1995, 1, 2)


def run(inputs: Inputs) -> Iterator[Row]:
    for row in inputs.rows:
        page = WatchedPage("", row["url"], surface_named(row["surface"]))
        old, new = (read_content(inputs.read(row[side]), page.url, page.surface) for side in ("old", "new"))
        if isinstance(old, Failed):
            yield {"events": [], "failed": f"old: {old.reason}"}
        elif isinstance(new, Failed):
            yield {"events": [], "failed": f"new: {new.reason}"}
        else:
            seen = assess(page, new, _DAY, [Version(_DAY, old, "baseline")], (), inputs.home.settings.watch)
            events = [
                {"subtype": e.subtype, "title": e.title, "before": e.before, "after": e.after} for e in seen.events
            ]
            doubt = {"failed": seen.reason} if seen.reason else {}
            yield {"events": events, "significance": seen.significance} | doubt


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    measures: Measures = {}
    for expected, count, name in (
        ("change", "changed pairs", "changes found"),
        ("no_change", "unchanged pairs", "false alarms"),
    ):
        alarms = [
            bool(result["events"]) for row, result in zip(rows, results, strict=True) if row.get("expect") == expected
        ]
        if alarms:
            measures |= {count: len(alarms), name: mean(alarms)}
    return measures


STAGE = Stage(required=("url", "surface", "old", "new"), run=run, score=score)
