"""The ledger's accounts and decisions, as tables that `dof sql` joins with the weeks'."""

from dataclasses import asdict
from datetime import date, datetime
from typing import Any, get_type_hints

import polars as pl

from dof_core.review.decisions import Decision
from dof_core.signals.families import relatives
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import decision_times, rulings_in_force
from dof_resources.ledger.reporting.subjects import list_of
from dof_resources.storage.frames import column_type

_ACCOUNT_TEXTS = (
    *("vertical", "industry", "website", "ticker", "country"),
    *("owner", "owner_email", "crm_id", "account_type", "parent"),
)


def accounts_view(ledger: Ledger) -> pl.DataFrame:
    """The list of the latest run."""
    with ledger.read() as connection:
        accounts = [subject for subject in list_of(connection) if subject.kind == "account"]
    family = relatives(accounts)
    rows = [
        asdict(account)
        | {"subject_id": account.id, "company": account.name, "aliases": list(account.aliases)}
        | {"family": [other.name for other in family[account.id]]}
        for account in accounts
    ]
    texts = dict.fromkeys(("subject_id", "company", *_ACCOUNT_TEXTS), str)
    return _frame(rows, texts | dict.fromkeys(("aliases", "family"), tuple[str, ...]))


def decisions_view(ledger: Ledger) -> pl.DataFrame:
    """The decision in force for each event that has one."""
    with ledger.read() as connection:
        rulings, times = rulings_in_force(connection), decision_times(connection)
    rows = [asdict(ruling) | asdict(ruling.decision) | {"decided_at": times[key]} for key, ruling in rulings.items()]
    about = {"week": date, "event_id": str, "subject_id": str, "company": str, "title": str, "judged_as": str}
    return _frame(rows, about | get_type_hints(Decision) | {"decided_at": datetime})


def _frame(rows: list[dict[str, Any]], hints: dict[str, Any]) -> pl.DataFrame:
    return pl.DataFrame([pl.Series(name, [row[name] for row in rows], column_type(h)) for name, h in hints.items()])
