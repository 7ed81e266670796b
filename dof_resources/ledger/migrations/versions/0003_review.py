"""A decision keeps a reason, rewrites, a pin and an outcome, and what later weeks need to learn from it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("reason", "headline", "amount", "why_it_matters", "outcome"):
        op.add_column("decisions", sa.Column(name, sa.Text(), nullable=True))
    for name in ("other_name", "subject_id"):
        op.add_column("decisions", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("decisions", sa.Column("pinned", sa.Boolean(), nullable=True))
    op.add_column("decisions", sa.Column("week", sa.Date(), nullable=True))
    op.add_column("decisions", sa.Column("teaches", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.execute(
        """UPDATE decisions SET
            subject_id = COALESCE((SELECT subject_id FROM events WHERE events.event_id = decisions.event_id), ''),
            week = (SELECT week FROM claims WHERE claims.event_id = decisions.event_id)"""
    )
