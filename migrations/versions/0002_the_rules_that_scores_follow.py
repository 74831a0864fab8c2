"""Records which rules a campaign's scores follow. It starts empty, so each campaign is rescored when next read."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("scored_by", sa.Text(), nullable=True))
