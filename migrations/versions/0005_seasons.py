"""Adds seasons, the people and games in them, and the bot's rivals."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _belongs_to(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("characters", sa.Column("rival", sa.Integer(), nullable=True))
    op.create_table(
        "seasons",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign_id", _ID, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("saved", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("secret", sa.LargeBinary(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("choices_due", sa.DateTime(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("remind_at", sa.DateTime(), nullable=True),
        sa.Column("notices", sa.Text(), nullable=False),
        sa.Column("posting_until", sa.DateTime(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        _belongs_to("seasons", "campaign_id", "campaigns"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seasons")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "contenders",
        sa.Column("season_id", _ID, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("career", sa.Text(), nullable=False),
        _belongs_to("contenders", "season_id", "seasons"),
        sa.PrimaryKeyConstraint("season_id", "number", name=op.f("pk_contenders")),
    )
    op.create_table(
        "fixtures",
        sa.Column("season_id", _ID, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game_id", _ID, nullable=False),
        sa.Column("recorded", sa.Integer(), nullable=True),
        _belongs_to("fixtures", "season_id", "seasons"),
        _belongs_to("fixtures", "game_id", "games"),
        sa.PrimaryKeyConstraint("season_id", "number", name=op.f("pk_fixtures")),
    )
    for table, column in (
        ("seasons", "campaign_id"),
        ("seasons", "due_at"),
        ("contenders", "user_id"),
        ("fixtures", "game_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])
