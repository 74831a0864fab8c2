"""Adds a game's pace, friendlies and threads, and what is kept about a player who is absent."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("pace", sa.Text(), nullable=False, server_default="live"))
    op.add_column("campaigns", sa.Column("threads", sa.Text(), nullable=False, server_default="when-busy"))
    op.add_column("campaigns", sa.Column("knows_of_threads", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("pace", sa.Text(), nullable=False, server_default="live"))
    op.add_column("games", sa.Column("friendly", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("parent_id", sa.BigInteger(), nullable=True))
    op.add_column("games", sa.Column("announced", sa.Text(), nullable=True))
    op.execute("UPDATE games SET announced = status")
    op.add_column("games", sa.Column("posted_at_entry", sa.Integer(), nullable=True))
    op.add_column("seats", sa.Column("owner_id", sa.BigInteger(), nullable=True))
    op.add_column("members", sa.Column("misses", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("members", sa.Column("missed_at", sa.DateTime(), nullable=True))
    op.add_column("members", sa.Column("away_until", sa.DateTime(), nullable=True))
    op.add_column("members", sa.Column("stand_in_id", sa.BigInteger(), nullable=True))
    op.add_column("members", sa.Column("reminded_at", sa.DateTime(), nullable=True))
