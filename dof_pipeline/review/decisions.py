"""Storing decisions, from a review sheet or from anywhere else: all of them, or none."""

import getpass
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import plain
from dof_core.model.errors import BadInput
from dof_core.model.rows import JudgedEvent
from dof_core.model.text import fold
from dof_core.render.sheets.review_import import read_review
from dof_core.review.decisions import Decision, faults_of, layered, with_implied_choice
from dof_core.review.namesakes import other_name_in
from dof_core.review.precedence import with_ruling
from dof_core.review.rules import LearnedRule, rules_of
from dof_core.signals.verdict import NONE
from dof_pipeline.review.lookup import ReportedEvent, find_events
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import imported_hashes, record_import, rulings_in_force, store_rulings
from dof_resources.ledger.reporting.events import relatives_of
from dof_resources.storage.report_folder import file_hash
from dof_resources.storage.user_files import read_user_file

REBUILT_ASSETS = ("clusters", "classified_events", "rankings", "reports")


@dataclass(frozen=True, slots=True)
class StoredDecisions:
    decisions: int
    changed: int
    weeks: list[date]
    """The weeks to rebuild, in this order: each later report shows the earlier weeks, and follows their rules."""
    notices: Sequence[str] = ()
    """What the analyst should know: edits that were not read, and names that were learned."""


def import_review(home: Home, file: Path) -> StoredDecisions:
    content = read_user_file(file)
    if not (weeks := home.reports.weeks()):
        raise BadInput(f"{home.path} has no report, so {file} cannot belong to it. Check --home.")

    def events_of(event_ids: Collection[str]) -> dict[str, JudgedEvent]:
        found = find_events(home.ledger, home.tables, weeks, home.taxonomy, event_ids)
        return {key: reported.event for key, reported in found.items()}

    sheet = read_review(content, str(file), home.taxonomy, events_of)
    stored = store_decisions(home, sheet.decisions, file_hash(content))
    return replace(stored, notices=[*sheet.unread_edits, *stored.notices])


def store_decisions(home: Home, decisions: Sequence[Decision], source_hash: str = "") -> StoredDecisions:
    """Store the decisions, or raise BadInput and store none. The caller then rebuilds `weeks` with `REBUILT_ASSETS`.

    Decisions with a `source_hash` are stored once, so that an old file cannot undo what was decided since.
    """
    _ = home.playbook  # A wrong one would stop the rebuild, so it is refused before anything is stored.
    decisions = list(map(with_implied_choice, decisions))
    named = {key for decision in decisions for key in (decision.event_id, decision.same_as) if key}
    weeks = home.reports.weeks()
    found = find_events(home.ledger, home.tables, weeks, home.taxonomy, named)
    if problems := [problem for decision in decisions for problem in _problems(home.taxonomy, decision, found)]:
        raise BadInput("\n".join(problems))
    decisions = [_completed(home.ledger, decision, found[decision.event_id]) for decision in decisions]

    with home.ledger.write("decisions") as connection:
        known, before = relatives_of(connection, named), rulings_in_force(connection)
        after, now = dict(before), datetime.now(UTC)
        for decision in () if source_hash in imported_hashes(connection) else decisions:
            about = found[decision.event_id]
            ruling = layered(decision, after.get(decision.event_id), about.event, about.week)
            after |= with_ruling(after, ruling, known if decision.choice else {})
        changed = [ruling for key, ruling in after.items() if ruling != before.get(key)]
        store_rulings(connection, changed, now)
        if source_hash:
            record_import(connection, source_hash, now)

    # An outcome changes no week's signals, only the newest report's yield.
    ruled = [key for d in decisions if d.given().keys() != {"outcome"} for key in (d.event_id, d.same_as) if key]
    first = min((found[key].week for key in ruled), default=max(weeks, default=date.max))
    notices = [_learned(rule) for rule in rules_of(changed) if rule.ruling.decision.reason == "another company"]
    return StoredDecisions(
        len(decisions), len(changed), [week for week in weeks if decisions and week >= first], notices
    )


def labelled_rows(ledger: Ledger, taxonomy: Taxonomy) -> Iterator[dict[str, Any]]:
    """The decisions in force, in the form that `dof score classify` reads."""
    with ledger.read() as connection:
        rulings = [ruling for ruling in rulings_in_force(connection).values() if ruling.is_label]
    texts = plain_texts(ledger, (ruling.text_hash for ruling in rulings))
    for ruling in rulings:
        yield {
            "id": ruling.decision.event_id,
            "company": ruling.company,
            "title": ruling.title,
            "text": texts.get(ruling.text_hash, ""),
            "category": taxonomy.current_name(ruling.ruled_as) or ruling.ruled_as,
            "announced": ruling.ruled_as != NONE,
            "labelled_by": ruling.decision.analyst,
        }


def _problems(taxonomy: Taxonomy, decision: Decision, found: dict[str, ReportedEvent]) -> list[str]:
    if unknown := [key for key in (decision.event_id, decision.same_as or decision.event_id) if key not in found]:
        return [f"{plain(unknown[0], 60)!r} is no event of this home. Copy the id from a report."]
    faults = faults_of(decision, found[decision.event_id].event, taxonomy)
    return [f"Event {decision.event_id}, {field}: {fault}." for field, fault in faults.items()]


def _completed(ledger: Ledger, decision: Decision, about: ReportedEvent) -> Decision:
    """With the user's name where none is given, and the other company's where the headline shows it."""
    with suppress(KeyError, OSError):  # A container's user may have no name.
        decision = replace(decision, analyst=decision.analyst or getpass.getuser())
    if decision.reason != "another company":
        return decision
    for account in subjects_of_week(ledger, about.week):
        if account.id == about.event.subject_id:
            name = decision.other_name or other_name_in(about.event.title, account)
            is_own = fold(name) in map(fold, (account.name, *account.aliases))
            return replace(decision, other_name="" if is_own else name)
    return decision


def _learned(rule: LearnedRule) -> str:
    if rule.ruling.decision.other_name:
        return f"Learned: {rule.effect} (rule {rule.id})."
    return (
        f"No other company's name was found in “{plain(rule.ruling.title, 120)}”, so only its near repeats are "
        "caught. To exclude a name, give it under Other company."
    )
