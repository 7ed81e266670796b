"""A week's judged events under the analysts' decisions and the rules learned from them."""

from collections.abc import Sequence

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.embedding import Embed
from dof_core.model.rows import JudgedEvent
from dof_core.review.decisions import Decision, Ruling
from dof_core.review.learning import follow_rules
from dof_core.review.page_changes import promoted
from dof_core.review.precedence import decided, decisions_by_event
from dof_core.review.rules import rules_of
from dof_pipeline.texts import plain_texts
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import relatives_of


def apply_review(
    pages: WeekPages, taxonomy: Taxonomy, embed: Embed, events: Sequence[JudgedEvent]
) -> list[JudgedEvent]:
    """A rule reaches the week of its own story and later ones, so an earlier report stays as it was."""
    ledger, monday, subjects = pages.ledger, pages.week.monday, pages.subjects
    rulings, by_event = decisions_in_force(ledger)
    if rulings:
        present = {event.event_id for event in events}
        changes = (change for change in pages.events() if change.event_id not in present)
        words = {key: ruling.decision for key, ruling in rulings.items()}
        events = follow_rules(
            [*events, *promoted(changes, words, subjects, taxonomy)],
            {key for key, decisions in by_event.items() if any(decision.choice for decision in decisions)},
            rules_of(ruling for ruling in rulings.values() if (ruling.week or monday) <= monday),
            subjects,
            taxonomy,
            embed,
            lambda event: plain_texts(ledger, [event.text_hash])[event.text_hash],
        )
    return [decided(event, by_event.get(event.event_id, ()), taxonomy) for event in events]


def decisions_in_force(ledger: Ledger) -> tuple[dict[str, Ruling], dict[str, list[Decision]]]:
    with ledger.read() as connection:
        rulings = rulings_in_force(connection)
        known = relatives_of(connection, {*rulings, *(ruling.decision.same_as for ruling in rulings.values())})
    return rulings, decisions_by_event(rulings, known)
