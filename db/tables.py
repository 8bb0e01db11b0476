"""The tables of games and their reviews. Times are Unix seconds.

Other modules of this package add their tables to `metadata`, and are listed in `db.schema`. A game is *watched*
while a row of one of those tables has a foreign key to `games.app_id`.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

games = Table(
    "games",
    metadata,
    Column("app_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),  # the name as it is compared
    Column("header_image", Text),
    Column("adult_only", Boolean),  # null until Steam's store has answered about it
    Column("free", Boolean, nullable=False),
    Column("described", BigInteger, nullable=False),  # when the store page was last read
    Column("imported", Boolean, nullable=False),
    Column("asked", BigInteger, nullable=False),
    Column("refreshed", BigInteger, nullable=False),
    Column("model_version", Text, nullable=False),  # of all its readings
    Column("reviews", Integer, nullable=False),
    Column("revision", BigInteger, nullable=False),  # rises with every change; from the clock, so never used twice
    Column("visits", Integer, nullable=False),  # how often it was fetched from Steam
    Column("depth", Integer, nullable=False),  # the sample size that it was deepened to
    Column("edits_until", BigInteger, nullable=False),  # edits from before this time are stored
    Column("steam_total", Integer, nullable=False),  # Steam's count over all its windows, at the last visit
    Column("last_loss", Integer, nullable=False),  # the last visit at which reviews may have changed unseen
    Column("due", Boolean, nullable=False),  # a refresh of all games has still to reach it
)


def _game_key() -> Column[int]:
    return Column("app_id", BigInteger, ForeignKey(games.c.app_id, ondelete="CASCADE"), primary_key=True)


reviews = Table(
    "reviews",
    metadata,
    _game_key(),
    Column("number", Integer, primary_key=True),  # the order of arrival
    Column("origin", Text, nullable=False),  # "window" (the one that holds `created`), "helpful" or "file"
    Column("seen", Integer, nullable=False),  # the last visit at which Steam served it
    Column("id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("voted_up", Boolean),
    Column("created", BigInteger),
    Column("updated", BigInteger),
    Column("votes_up", BigInteger),
    Column("votes_funny", BigInteger),
    Column("playtime_minutes", BigInteger),
    Column("language", Text),
    Column("author_id", Text),
    Column("helpfulness", Double, nullable=False),
    Column("set_aside", Text),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("remarks", Text),  # JSON: what it says of the games that it names
    UniqueConstraint("app_id", "id"),
)

opinions = Table(
    "opinions",
    metadata,
    Column("app_id", BigInteger, primary_key=True),
    Column("review_number", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("aspect", Text, nullable=False),
    Column("polarity", Text, nullable=False),
    Column("text_start", Integer, nullable=False),
    Column("text_end", Integer, nullable=False),
    Column("certainty", Double, nullable=False),
    Column("quotability", Double, nullable=False),
    Column("terms", Text, nullable=False),
    Column("term", Text, nullable=False),
    ForeignKeyConstraint(["app_id", "review_number"], [reviews.c.app_id, reviews.c.number], ondelete="CASCADE"),
    sqlite_with_rowid=False,
)

windows = Table(
    "windows",
    metadata,
    _game_key(),
    Column("starts", BigInteger, primary_key=True),
    Column("ends", BigInteger, nullable=False),
    Column("total", Integer, nullable=False),  # Steam's
    Column("positive", Integer, nullable=False),
    Column("reached", BigInteger, nullable=False),  # how far back from its end it was read
)

patches = Table(
    "patches",
    metadata,
    _game_key(),
    Column("position", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("date", BigInteger, nullable=False),
    Column("url", Text),
)

summaries = Table(
    "summaries",
    metadata,
    _game_key(),
    Column("revision", BigInteger, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("digest", Text, nullable=False),  # JSON
)

# Reviewers who asked for deletion. Their reviews are never stored again.
forgotten = Table("forgotten", metadata, Column("author_id", Text, primary_key=True))

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("expires", Double, nullable=False),
)

budgets = Table(
    "budgets",
    metadata,
    Column("host", Text, primary_key=True),
    Column("requests", Text, nullable=False),  # JSON: the times of the latest ones
    Column("paused_until", Double, nullable=False),
)

GAME_CONTENTS = (reviews, windows, patches, summaries)
# They describe running processes, so a backup leaves them out.
TRANSIENT = (leases, budgets)
