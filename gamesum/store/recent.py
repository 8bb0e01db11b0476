"""Keeps the reviews of the games last worked on in memory: loading them is a large part of a refresh or a question."""

import threading

from sqlalchemy import Connection

from gamesum.store import records
from gamesum.store.records import Kept

_MOST_REVIEWS = 40_000

# By app id and revision, the last used last. A revision is never used twice, so nothing here can go out of date.
_games: dict[tuple[int, int], dict[str, Kept]] = {}
_lock = threading.Lock()


def kept_at(connection: Connection, app_id: int, revision: int) -> dict[str, Kept]:
    """`revision` must be the one that this connection sees. The result is shared, and must not be changed."""
    kept = _games.get((app_id, revision)) or records.kept_of(connection, app_id)
    remember(app_id, revision, kept)
    return kept


def remember(app_id: int, revision: int, kept: dict[str, Kept]) -> None:
    with _lock:
        _games.pop((app_id, revision), None)
        _games[app_id, revision] = kept
        while sum(map(len, _games.values())) + len(_games) > _MOST_REVIEWS:
            del _games[next(iter(_games))]
