"""A page can be stored against an earlier one of its site. Those already stored have no base, and stay as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "response_bases",
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("stored_at", sa.DateTime(), nullable=False),
        sa.Column("base", sa.Text(), nullable=True),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
    )
    op.create_index(op.f("ix_response_bases_base"), "response_bases", ["base"], unique=False)
    op.create_index(op.f("ix_response_bases_host"), "response_bases", ["host"], unique=False)
    op.add_column("responses", sa.Column("base", sa.Text(), nullable=True))
    op.create_index(op.f("ix_responses_base"), "responses", ["base"], unique=False)
