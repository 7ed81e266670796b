"""The account list that a report used, in a form that `--accounts` reads back."""

from collections.abc import Sequence

from dof_core.model.subjects import Subject
from dof_core.render.sheets.table import Column, Table, write_csv

_COLUMNS = ("company", "vertical", "website", "newsroom", "aliases", "ticker", "country", "cadence", "owner", "pages")


def accounts_csv(subjects: Sequence[Subject]) -> bytes:
    rows = [_row(subject) for subject in subjects if subject.kind == "account"]
    return write_csv(Table(name="accounts", columns=[Column(name, 0) for name in _COLUMNS], rows=rows))


def _row(s: Subject) -> list[str | int]:
    newsrooms, aliases, pages = ("; ".join(values) for values in (s.newsrooms, s.aliases, s.pages))
    return [s.name, s.vertical, s.website, newsrooms, aliases, s.ticker, s.country, s.tier, s.owner, pages]
