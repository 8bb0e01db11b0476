"""Games, their reviews and summaries, leases and the Steam budget."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "budgets",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("requests", sa.Text(), nullable=False),
        sa.Column("paused_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("host", name=op.f("pk_budgets")),
    )
    op.create_table(
        "forgotten",
        sa.Column("author_id", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("author_id", name=op.f("pk_forgotten")),
    )
    op.create_table(
        "games",
        sa.Column("app_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("header_image", sa.Text(), nullable=True),
        sa.Column("adult_only", sa.Boolean(), nullable=True),
        sa.Column("free", sa.Boolean(), nullable=False),
        sa.Column("described", sa.BigInteger(), nullable=False),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.Column("asked", sa.BigInteger(), nullable=False),
        sa.Column("refreshed", sa.BigInteger(), nullable=False),
        sa.Column("model_version", sa.Text(), nullable=False),
        sa.Column("reviews", sa.Integer(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("visits", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("edits_until", sa.BigInteger(), nullable=False),
        sa.Column("steam_total", sa.Integer(), nullable=False),
        sa.Column("last_loss", sa.Integer(), nullable=False),
        sa.Column("due", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("app_id", name=op.f("pk_games")),
    )
    op.create_index(op.f("ix_games_name_key"), "games", ["name_key"], unique=False)
    op.create_table(
        "leases",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_leases")),
    )
    op.create_table(
        "patches",
        sa.Column("app_id", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("date", sa.BigInteger(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["app_id"], ["games.app_id"], name=op.f("fk_patches_games"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("app_id", "position", name=op.f("pk_patches")),
    )
    op.create_table(
        "reviews",
        sa.Column("app_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("seen", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("voted_up", sa.Boolean(), nullable=True),
        sa.Column("created", sa.BigInteger(), nullable=True),
        sa.Column("updated", sa.BigInteger(), nullable=True),
        sa.Column("votes_up", sa.BigInteger(), nullable=True),
        sa.Column("votes_funny", sa.BigInteger(), nullable=True),
        sa.Column("playtime_minutes", sa.BigInteger(), nullable=True),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("author_id", sa.Text(), nullable=True),
        sa.Column("helpfulness", sa.Double(), nullable=False),
        sa.Column("set_aside", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("remarks", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["app_id"], ["games.app_id"], name=op.f("fk_reviews_games"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("app_id", "number", name=op.f("pk_reviews")),
        sa.UniqueConstraint("app_id", "id", name=op.f("uq_reviews_app_id_id")),
    )
    op.create_table(
        "summaries",
        sa.Column("app_id", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["app_id"], ["games.app_id"], name=op.f("fk_summaries_games"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("app_id", "revision", name=op.f("pk_summaries")),
    )
    op.create_table(
        "windows",
        sa.Column("app_id", sa.BigInteger(), nullable=False),
        sa.Column("starts", sa.BigInteger(), nullable=False),
        sa.Column("ends", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("positive", sa.Integer(), nullable=False),
        sa.Column("reached", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["app_id"], ["games.app_id"], name=op.f("fk_windows_games"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("app_id", "starts", name=op.f("pk_windows")),
    )
    op.create_table(
        "opinions",
        sa.Column("app_id", sa.BigInteger(), nullable=False),
        sa.Column("review_number", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("aspect", sa.Text(), nullable=False),
        sa.Column("polarity", sa.Text(), nullable=False),
        sa.Column("text_start", sa.Integer(), nullable=False),
        sa.Column("text_end", sa.Integer(), nullable=False),
        sa.Column("certainty", sa.Double(), nullable=False),
        sa.Column("quotability", sa.Double(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["app_id", "review_number"],
            ["reviews.app_id", "reviews.number"],
            name=op.f("fk_opinions_reviews"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("app_id", "review_number", "position", name=op.f("pk_opinions")),
        sqlite_with_rowid=False,
    )
