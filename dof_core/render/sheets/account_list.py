"""The account list that a report used, in a form that `--accounts` reads back."""

from collections.abc import Sequence

from dof_core.model.subjects import Subject
from dof_core.render.sheets.table import Column, OutputTable, write_csv


def accounts_csv(subjects: Sequence[Subject]) -> bytes:
    rows = [list(_row(subject).values()) for subject in subjects if subject.kind == "account"]
    columns = [Column(name, 0) for name in _row(Subject(name=""))]
    return write_csv(OutputTable(name="accounts", columns=columns, rows=rows))


def _row(account: Subject) -> dict[str, str | int]:
    return {
        "company": account.name,
        "vertical": account.vertical or account.industry,
        "website": account.website,
        "newsroom": "; ".join(account.newsrooms),
        "aliases": "; ".join(account.aliases),
        "ticker": account.ticker,
        "country": account.country,
        "cadence": account.tier,
        "owner": account.owner,
        "pages": "; ".join(account.pages),
        "owner_email": account.owner_email,
        "crm_id": account.crm_id,
        "type": account.account_type,
        "parent": account.parent,
        "not_this_account": "; ".join(account.excluded_names),
    }
