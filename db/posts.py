"""The tables and queries of subscriptions, alerts and the outbox. Times are Unix seconds.

Each row has a `try_at`: nobody works on it before then. Claiming a row moves that time on, and the new value is the
claim's proof, so a process that was overtaken can change nothing, and one that died is waited for only that long.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    Select,
    Table,
    Text,
    UniqueConstraint,
    and_,
    exists,
    func,
    literal,
    or_,
    select,
)

from db.tables import games, metadata

Row = Mapping[str, Any]


def _shared_columns(*, game_is_key: bool) -> list[Column[int]]:
    game = ForeignKey("games.app_id", ondelete="CASCADE")
    return [
        Column("app_id", BigInteger, game, primary_key=game_is_key, nullable=False, index=True),
        Column("bot_id", BigInteger, nullable=False),  # the Discord application that is to send it
        Column("try_at", BigInteger, nullable=False, index=True),
    ]


subscriptions = Table(
    "subscriptions",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    *_shared_columns(game_is_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("role_id", BigInteger),
    Column("minute", Integer, nullable=False),
    Column("zone", Text, nullable=False),
    Column("weekday", Integer),
    Column("always", Boolean, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("paused", Text),
    Column("looked", BigInteger, nullable=False, server_default="0"),
)

alerts = Table(
    "alerts",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    *_shared_columns(game_is_key=True),
    Column("topic_id", Text, primary_key=True),
    Column("topic", LargeBinary, nullable=False),
    Column("since", BigInteger, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("key", Text, primary_key=True),
    *_shared_columns(game_is_key=False),
    # A subscription's post has a server and a channel, an alert's has a user.
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("user_id", BigInteger),
    Column("body", LargeBinary, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("tried", BigInteger),
    UniqueConstraint("channel_id", "app_id"),
)


def _matching(table: Table, values: Row) -> list[ColumnElement[bool]]:
    return [table.c[name] == value for name, value in values.items()]


def _fetched(connection: Connection, query: Select[Any]) -> list[Row]:
    # SQLAlchemy's column names are a subclass of str, which msgspec refuses as a key.
    return [{str(name): value for name, value in row.items()} for row in connection.execute(query).mappings()]


def rows(connection: Connection, table: Table, **where: Any) -> list[Row]:
    """With the game's `name`, and in its order."""
    query = select(table, games.c.name).join(games).where(*_matching(table, where))
    return _fetched(connection, query.order_by(games.c.name, *table.primary_key))


def count(connection: Connection, table: Table, **where: Any) -> int:
    return connection.execute(select(func.count()).select_from(table).where(*_matching(table, where))).scalar_one()


def insert(connection: Connection, table: Table, **values: Any) -> None:
    connection.execute(table.insert().values(values))


def update(connection: Connection, table: Table, where: Row, **values: Any) -> int:
    return connection.execute(table.update().where(*_matching(table, where)).values(values)).rowcount


def delete(connection: Connection, table: Table, **where: Any) -> int:
    return connection.execute(table.delete().where(*_matching(table, where))).rowcount


def erase_deleted(connection: Connection) -> None:
    """SQLite keeps deleted rows readable in its file and its log until a checkpoint. Needs a transaction of its own."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def lock(connection: Connection, discord_id: int) -> None:
    """Takes turns with other transactions about this server or user. On SQLite every writer already does."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(literal(discord_id, BigInteger))))


def _within(table: Table, bot_id: int, shard_count: int, shard_ids: Sequence[int]) -> ColumnElement[bool]:
    ours = table.c.bot_id == bot_id
    if "guild_id" not in table.c:
        return ours
    shard = table.c.guild_id // (1 << 22) % shard_count
    return and_(ours, or_(table.c.guild_id.is_(None), shard.in_(shard_ids)))


def next_ready(connection: Connection, table: Table, now: int, **reach: Any) -> Row | None:
    """The row within a bot's reach that has waited longest. A subscription waits while its last post is unsent."""
    query = select(table, games.c.name).join(games).where(table.c.try_at <= now, _within(table, **reach))
    if table is subscriptions:
        query = query.where(
            ~exists().where(outbox.c.channel_id == table.c.channel_id, outbox.c.app_id == table.c.app_id)
        )
    return next(iter(_fetched(connection, query.order_by(table.c.try_at).limit(1))), None)


def guilds(connection: Connection, **reach: Any) -> set[int]:
    return set(connection.scalars(select(subscriptions.c.guild_id).where(_within(subscriptions, **reach))))
