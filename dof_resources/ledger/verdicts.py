"""The embedded judge's verdicts, by a key of everything that they depend on."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Column, Connection, Table, Text, select

from dof_core.signals.verdict import Verdict
from dof_resources.ledger.database import chunks, insert_new
from dof_resources.ledger.schema import Prose, metadata

verdicts = Table(
    "verdicts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("model", Text, nullable=False),
    Column("verdict", Prose, nullable=False),
)


def read_verdicts(connection: Connection, keys: Sequence[str]) -> dict[str, Verdict]:
    return {
        row.key: Verdict.model_validate_json(row.verdict)
        for some in chunks(keys)
        for row in connection.execute(select(verdicts).where(verdicts.c.key.in_(some)))
    }


def store_verdicts(connection: Connection, model: str, by_key: Mapping[str, Verdict]) -> None:
    rows = [{"key": key, "model": model, "verdict": by_key[key].model_dump_json()} for key in sorted(by_key)]
    insert_new(connection, verdicts, rows)
