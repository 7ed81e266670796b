"""The embedded judge's verdicts, by a key of all that they depend on, and an LLM's latest on each document."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Column, Connection, Table, Text, select

from dof_core.signals.verdict import Judgement, Verdict
from dof_resources.ledger.database import insert_new, rows_among, upsert
from dof_resources.ledger.schema import CleanText, metadata

verdicts = Table(
    "verdicts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("model", Text, nullable=False),
    Column("verdict", CleanText, nullable=False),
)


def read_verdicts(connection: Connection, keys: Sequence[str]) -> dict[str, Verdict]:
    return {
        row.key: Verdict.model_validate_json(row.verdict)
        for row in rows_among(connection, select(verdicts), verdicts.c.key, keys)
    }


def store_verdicts(connection: Connection, model: str, by_key: Mapping[str, Verdict]) -> None:
    rows = [{"key": key, "model": model, "verdict": by_key[key].model_dump_json()} for key in sorted(by_key)]
    insert_new(connection, verdicts, rows)


def read_latest(connection: Connection, keys: Sequence[str]) -> dict[str, Judgement]:
    latest = {}
    for row in rows_among(connection, select(verdicts), verdicts.c.key, keys):
        judge, _, model = row.model.partition(" ")
        latest[row.key] = Judgement(verdict=Verdict.model_validate_json(row.verdict), judge=judge, model=model)
    return latest


def store_latest(connection: Connection, by_key: Mapping[str, Judgement]) -> None:
    rows = [
        {"key": key, "model": f"{one.judge} {one.model}", "verdict": one.verdict.model_dump_json()}
        for key, one in sorted(by_key.items())
        if one.verdict
    ]
    upsert(connection, verdicts, rows)
