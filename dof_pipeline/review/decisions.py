"""Storing the decisions of a filled review sheet: all of them, or none."""

import getpass
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from dof_core.model.errors import BadInput
from dof_core.render.sheets.review_import import read_review
from dof_core.signals.decisions import Decision
from dof_core.signals.verdict import NONE
from dof_core.stories.identity import survivor
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home, read_user_file
from dof_resources.ledger.reporting.decisions import Ruling, imported_hashes, rulings_in_force, store_rulings
from dof_resources.ledger.reporting.events import aliases, relatives_of
from dof_resources.storage.report_folder import file_hash
from dof_resources.storage.warehouse import open_warehouse, week_records

REBUILT_ASSETS = ("clusters", "classified_events", "rankings", "reports")
_EVERY_ID = "SELECT event_id FROM classified_events"


@dataclass(frozen=True, slots=True)
class Imported:
    decisions: int
    changed: int
    weeks: list[date]
    """The weeks that hold the decided events."""


def import_review(home: Home, file: Path) -> Imported:
    content = read_user_file(file)
    if not (weeks := home.reports.weeks()):
        raise BadInput(f"{home.path} has no report, so {file} cannot belong to it. Check --home.")
    with open_warehouse(home.tables_folder, _EVERY_ID) as database, home.ledger.read() as connection:
        every_id = {event_id for (event_id,) in database.execute(_EVERY_ID).fetchall()} | aliases(connection)
        decisions = read_review(content, str(file), home.taxonomy, every_id)
        known = relatives_of(connection, {key for d in decisions for key in (d.event_id, d.same_as)})
    wanted = sorted({*known, *(decision.event_id for decision in decisions)})
    rows = week_records(
        home.tables_folder, "classified_events", weeks, "event_id IN (SELECT unnest(?))", wanted or [""]
    )
    events = {row["event_id"]: row for row in sorted(rows, key=lambda row: bool(row["judge"]))}

    with home.ledger.write("decisions") as connection:
        before = rulings_in_force(connection)
        after = dict(before)
        # An old file, imported again, must not undo what was decided since.
        for decision in decisions if file_hash(content) not in imported_hashes(connection) else ():
            own_id = survivor(decision.event_id, known)
            event = events.get(decision.event_id) or events[own_id]
            ruling = after[decision.event_id] = _layered(decision, after.get(decision.event_id), event)
            # A word on a merged event settles what was said of its parts.
            for part in (key for key in known if key in after and survivor(key, known) == own_id and decision.choice):
                kept: dict[str, Any] = {"event_id": part, "same_as": after[part].decision.same_as}
                after[part] = replace(after[part], decision=replace(ruling.decision, **kept))
        changed = [ruling for key, ruling in after.items() if ruling != before.get(key)]
        store_rulings(connection, changed, file_hash(content), datetime.now(UTC))
    return Imported(len(decisions), len(changed), sorted({row["week"] for row in rows if row["judge"]}))


def labelled_rows(home: Home) -> Iterator[dict[str, Any]]:
    """The decisions in force, in the form that `dof score classify` reads."""
    with home.ledger.read() as connection:
        rulings = [ruling for ruling in rulings_in_force(connection).values() if ruling.is_label]
    texts = plain_texts(home.ledger, (ruling.text_hash for ruling in rulings))
    for ruling in rulings:
        yield {
            "id": ruling.decision.event_id,
            "company": ruling.company,
            "title": ruling.title,
            "text": texts.get(ruling.text_hash, ""),
            "category": home.taxonomy.current_name(ruling.ruled_as) or ruling.ruled_as,
            "announced": ruling.ruled_as != NONE,
            "labelled_by": ruling.decision.analyst,
        }


def _layered(decision: Decision, earlier: Ruling | None, event: dict[str, Any]) -> Ruling:
    """The sheet shows the earlier decision as current, so a cell left empty keeps it."""
    filled = {name: value for name, value in asdict(decision).items() if value}
    with suppress(KeyError, OSError):  # A container's user may have no name.
        filled.setdefault("analyst", getpass.getuser())
    if earlier:
        if earlier.decision.choice != "accept" and decision.choice == "accept":
            earlier = replace(earlier, judged_category=event["judged_category"] or earlier.judged_category)
        return replace(earlier, decision=replace(earlier.decision, **filled))
    outcomes = {"valid": event["category"], "held": event["category"], "rejected": NONE}
    return Ruling(
        decision=Decision(**filled),
        company=event["company"],
        title=event["title"],
        text_hash=event["text_hash"],
        judged_as=outcomes.get(event["status"], ""),
        judged_category=event["judged_category"],
    )
