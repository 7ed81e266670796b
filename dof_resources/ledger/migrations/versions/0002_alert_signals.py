"""An alert keeps its signals' fields, for webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("alerts", sa.Column("signals", sa.Text(), nullable=False, server_default="[]"))
