"""Adds the table of a campaign's own maps and scenarios."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_TEXTS = ("kind", "name", "game", "made_for", "title", "source", "saved")


def upgrade() -> None:
    op.create_table(
        "works",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign_id", _ID, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in _TEXTS),
        sa.Column("author_id", sa.BigInteger(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_works_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_works")),
        sa.UniqueConstraint("campaign_id", "kind", "name", name=op.f("uq_works_campaign_id_kind_name")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_works_author_id"), "works", ["author_id"])
