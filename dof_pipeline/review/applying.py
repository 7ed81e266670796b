"""A week's judged events under the analysts' decisions and the rules learned from them."""

from collections.abc import Sequence

from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.review.decisions import Decision, Ruling
from dof_core.review.learning import follow_rules
from dof_core.review.page_changes import promoted
from dof_core.review.precedence import decided, decisions_by_event
from dof_core.review.rules import rules_of
from dof_pipeline.embedded import headline_embedder
from dof_pipeline.texts import plain_texts
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import relatives_of


def apply_review(
    home: Home, week: Week, subjects: Sequence[Subject], events: Sequence[JudgedEvent]
) -> list[JudgedEvent]:
    """A rule reaches the week of its own story and later ones, so an earlier report stays as it was."""
    rulings, by_event = decisions_in_force(home.ledger)
    if rulings:
        present = {event.event_id for event in events}
        pages = WeekPages(home.ledger, home.tables, home.settings, week, subjects)
        changes = (change for change in pages.events() if change.event_id not in present)
        words = {key: ruling.decision for key, ruling in rulings.items()}
        with headline_embedder(home.embedder, home.storage, week.monday) as embed:
            events = follow_rules(
                [*events, *promoted(changes, words, subjects, home.taxonomy)],
                {key for key, decisions in by_event.items() if any(decision.choice for decision in decisions)},
                rules_of(ruling for ruling in rulings.values() if (ruling.week or week.monday) <= week.monday),
                subjects,
                home.taxonomy,
                embed,
                lambda event: plain_texts(home.ledger, [event.text_hash])[event.text_hash],
            )
    return [decided(event, by_event.get(event.event_id, ()), home.taxonomy) for event in events]


def decisions_in_force(ledger: Ledger) -> tuple[dict[str, Ruling], dict[str, list[Decision]]]:
    with ledger.read() as connection:
        rulings = rulings_in_force(connection)
        known = relatives_of(connection, {*rulings, *(ruling.decision.same_as for ruling in rulings.values())})
    return rulings, decisions_by_event(rulings, known)
