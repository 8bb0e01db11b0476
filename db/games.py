"""Queries on games and what they hold. Rows go in and out as plain tuples, in the order of their table's columns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Exists, RowMapping, Table, bindparam, delete, func, insert, select, update

from db.schema import watched
from db.tables import GAME_CONTENTS, forgotten, games, opinions, reviews, summaries

Rows = Sequence[Sequence[Any]]

_BATCH = 5_000


def insert_rows(
    connection: Connection, table: Table, rows: Iterable[Sequence[Any]], columns: Sequence[str] = ()
) -> None:
    names, remaining = columns or table.c.keys(), iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        connection.execute(insert(table), [dict(zip(names, row, strict=True)) for row in batch])


def game(connection: Connection, app_id: int) -> RowMapping | None:
    return connection.execute(select(games).where(games.c.app_id == app_id)).mappings().first()


def named(connection: Connection, name_key: str) -> Sequence[RowMapping]:
    query = select(games).where(games.c.name_key == name_key).order_by(games.c.app_id)
    return connection.execute(query).mappings().all()


def names(connection: Connection) -> Rows:
    """App ids, names and whether they are for adults only, the last asked for first."""
    return connection.execute(
        select(*games.c["app_id", "name", "adult_only"]).order_by(games.c.asked.desc(), games.c.app_id)
    ).all()


def every_game(connection: Connection) -> Sequence[RowMapping]:
    """With a `watched` column."""
    query = select(games, watched().label("watched")).order_by(games.c.name_key, games.c.app_id)
    return connection.execute(query).mappings().all()


def is_watched(connection: Connection, app_id: int) -> bool:
    return bool(connection.scalar(select(watched()).select_from(games).where(games.c.app_id == app_id)))


def change_game(connection: Connection, app_id: int, /, **values: Any) -> bool:
    return bool(connection.execute(update(games).where(games.c.app_id == app_id).values(values)).rowcount)


def put_game(connection: Connection, values: Mapping[str, Any]) -> None:
    if not change_game(connection, values["app_id"], **values):
        connection.execute(insert(games).values(values))


def mark_all_due(connection: Connection) -> None:
    connection.execute(update(games).values(due=True))


def contents(connection: Connection, table: Table, app_id: int) -> Rows:
    """A game's rows in key order, without the app id."""
    query = select(*list(table.c)[1:]).where(table.c.app_id == app_id).order_by(*table.primary_key)
    return connection.execute(query).all()


def replace_contents(connection: Connection, table: Table, app_id: int, rows: Iterable[Sequence[Any]]) -> None:
    connection.execute(delete(table).where(table.c.app_id == app_id))
    insert_rows(connection, table, ((app_id, *row) for row in rows))


def review_index(connection: Connection, app_id: int) -> Sequence[Any]:
    """Each review's id, origin, creation time and language."""
    columns = reviews.c["id", "origin", "created", "language"]
    return connection.execute(select(*columns).where(reviews.c.app_id == app_id)).all()


def last_number(connection: Connection, app_id: int) -> int:
    return connection.scalar(select(func.max(reviews.c.number)).where(reviews.c.app_id == app_id)) or 0


def reviews_and_opinions(connection: Connection, app_id: int, ids: Collection[str] | None = None) -> tuple[Rows, Rows]:
    """As `contents`. With `ids`, at least those reviews."""
    if ids is None or len(ids) > _BATCH:
        return contents(connection, reviews, app_id), contents(connection, opinions, app_id)
    query = select(*list(reviews.c)[1:]).where(reviews.c.app_id == app_id, reviews.c.id.in_(ids))
    found = connection.execute(query).all()
    theirs = opinions.c.review_number.in_([row.number for row in found])
    query = select(*list(opinions.c)[1:]).where(opinions.c.app_id == app_id, theirs).order_by(*opinions.primary_key)
    return found, connection.execute(query).all()


def delete_reviews(connection: Connection, app_id: int, numbers: Iterable[int]) -> None:
    if rows := [{"gone": number} for number in numbers]:
        connection.execute(
            delete(reviews).where(reviews.c.app_id == app_id, reviews.c.number == bindparam("gone")), rows
        )


def digests(connection: Connection, app_id: int, limit: int | None = None) -> Sequence[str]:
    """The newest first."""
    query = select(summaries.c.digest).where(summaries.c.app_id == app_id).order_by(summaries.c.revision.desc())
    return connection.scalars(query.limit(limit)).all()


def add_digest(connection: Connection, app_id: int, revision: int, created: int, digest: str, *, keep: int) -> None:
    """Leaves the newest `keep`."""
    connection.execute(insert(summaries).values(app_id=app_id, revision=revision, created=created, digest=digest))
    its = summaries.c.app_id == app_id
    newest = select(summaries.c.revision).where(its).order_by(summaries.c.revision.desc()).limit(keep)
    connection.execute(delete(summaries).where(its, summaries.c.revision.not_in(newest)))


def drop_newest_digest(connection: Connection, app_id: int) -> None:
    its = summaries.c.app_id == app_id
    newest = select(func.max(summaries.c.revision)).where(its).correlate(None).scalar_subquery()
    connection.execute(delete(summaries).where(its, summaries.c.revision == newest))


def drop_digests_holding(connection: Connection, text: str) -> None:
    connection.execute(delete(summaries).where(summaries.c.digest.contains(text, autoescape=True), _superseded()))


def forgotten_authors(connection: Connection) -> set[str]:
    return set(connection.scalars(select(forgotten.c.author_id)))


def forget_author(connection: Connection, author_id: str) -> None:
    if author_id not in forgotten_authors(connection):
        connection.execute(insert(forgotten).values(author_id=author_id))


def written_by(connection: Connection, author_id: str) -> Rows:
    """The app id and id of each of the author's reviews."""
    return connection.execute(select(*reviews.c["app_id", "id"]).where(reviews.c.author_id == author_id)).all()


def delete_game(connection: Connection, app_id: int) -> None:
    connection.execute(delete(games).where(games.c.app_id == app_id))


def empty_game(connection: Connection, app_id: int) -> None:
    for table in GAME_CONTENTS:
        connection.execute(delete(table).where(table.c.app_id == app_id))


def prune(connection: Connection, before: int) -> tuple[int, int]:
    """Deletes the games last asked for, and the superseded summaries made, before a time. Gives both counts."""
    unasked = delete(games).where(games.c.asked < before, ~games.c.imported, ~watched())
    old = delete(summaries).where(summaries.c.created < before, _superseded())
    return connection.execute(unasked).rowcount, connection.execute(old).rowcount


def _superseded() -> Exists:
    later = summaries.alias()
    return select(later).where(later.c.app_id == summaries.c.app_id, later.c.revision > summaries.c.revision).exists()
