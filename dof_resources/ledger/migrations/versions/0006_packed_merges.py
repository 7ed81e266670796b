"""Stored merges are compressed."""

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    plain = sa.table("merges", sa.column("week", sa.Date()), *map(sa.column, ("subject_id", "input_key", "stories")))
    connection = op.get_bind()
    rows = [
        {**row, "stories": zstandard.compress(row["stories"].encode())}
        for row in connection.execute(sa.select(plain)).mappings()
    ]
    op.drop_table("merges")
    packed = op.create_table(
        "merges",
        sa.Column("week", sa.Date(), primary_key=True),
        sa.Column("subject_id", sa.Text(), primary_key=True),
        sa.Column("input_key", sa.Text(), nullable=False),
        sa.Column("stories", sa.LargeBinary(), nullable=False),
    )
    op.bulk_insert(packed, rows)
