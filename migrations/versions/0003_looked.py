"""How far a subscription's reviews have been looked at, apart from its baseline."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("subscriptions", sa.Column("looked", sa.BigInteger(), nullable=False, server_default="0"))
