"""A link keeps its key when its address is spelt anew, and discovery keeps its evidence."""

import sqlalchemy as sa
from alembic import op

from dof_core.collect.releases import address_of

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("evidence", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("feed_reads", sa.Column("newest", sa.Date(), nullable=True))
    op.add_column("links", sa.Column("address", sa.Text(), nullable=False, server_default=""))
    op.execute("UPDATE links SET address = url")
    connection = op.get_bind()
    stored = connection.execute(sa.text("SELECT DISTINCT url, link FROM links"))
    if changed := [{"url": url, "link": link, "address": a} for url, link in stored if (a := address_of(link)) != url]:
        connection.execute(sa.text("UPDATE links SET address = :address WHERE url = :url AND link = :link"), changed)
    op.create_index(op.f("ix_links_address"), "links", ["address"], unique=False)
