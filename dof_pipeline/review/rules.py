"""Listing and removing the rules that were learned from decisions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime

from dof_core.model.errors import BadInput
from dof_core.review.rules import LearnedRule, rules_of
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force, store_rulings


def learned_rules(ledger: Ledger) -> list[LearnedRule]:
    with ledger.read() as connection:
        rules = [rule for rule in rules_of(rulings_in_force(connection).values()) if rule.lesson != "confirmed"]
    return sorted(rules, key=lambda rule: (rule.ruling.week or date.min, rule.ruling.company, rule.id))


def remove_rules(ledger: Ledger, rule_ids: Sequence[str]) -> list[LearnedRule]:
    """The decisions themselves stand."""
    with ledger.write("decisions") as connection:
        rules = {rule.id: rule for rule in rules_of(rulings_in_force(connection).values())}
        if unknown := [key for key in rule_ids if key not in rules]:
            raise BadInput(f"{unknown[0]!r} is no learned rule, so none was removed. `dof review rules` lists them.")
        removed = [rules[key] for key in dict.fromkeys(rule_ids)]
        store_rulings(connection, [replace(rule.ruling, teaches=False) for rule in removed], datetime.now(UTC))
    return removed
