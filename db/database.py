"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from db import revisions
from db.address import passwords, without_passwords

_LOCK_SECONDS = 120  # an import of a very large file holds SQLite's write lock for a while
# Without the keepalives, a server that vanishes in mid-query would hold a thread for hours.
_POSTGRES_OPTIONS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "client_encoding": "utf8"}
_FORMS = "Use sqlite:////path/to/gamesum.db or postgresql://user:password@host/name."
_ADVICE = {
    ("is full", "no space", "disk i/o", "file too large"): "Free some disk space and try again",
    ("locked", "deadlock"): "Another process is writing to it; try again",
    ("not a database", "malformed"): "Point GAMESUM_DATABASE_URL at a new file and restore a backup into it",
    ("readonly", "unable to open", "permission denied"): "Check its path and permissions",
    ("connect", "authentication"): "Check that the server runs, and check GAMESUM_DATABASE_URL",
}


class DatabaseError(Exception):
    """Its message is for the operator, and holds no password."""


class Database:
    """Blocking. Async code goes through `Service.read` and `Service.write`, which use a thread.

    The first transaction connects, and creates or migrates the tables.
    """

    def __init__(self, url: str, *, migrate: bool = True) -> None:
        self._url = url
        self._migrates = migrate
        self._engine: Engine | None = None
        self._opening = threading.Lock()

    @property
    def location(self) -> str:
        """Where it is, fit to show."""
        url = _parsed(self._url)
        if url.drivername == "sqlite":
            return str(url.database)
        return f"PostgreSQL {url.database or ''} on {url.host or 'the local socket'}"

    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent snapshot."""
        return self._transaction(write=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """One transaction, committed at the end. On SQLite it holds the write lock from its start."""
        return self._transaction(write=True)

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[Connection]:
        try:
            with _begin(self._opened(), write=write) as connection:
                yield connection
        except (DBAPIError, OverflowError) as error:  # SQLite's driver has no error of its own for a huge number
            cause = without_passwords(str(getattr(error, "orig", error)).partition("\n")[0], self._url)
            advice = (advice for signs, advice in _ADVICE.items() if any(sign in cause.lower() for sign in signs))
            raise DatabaseError(
                f"The database ({self.location}) failed: {cause}. Nothing that was stored is lost by this. "
                f"{next(advice, 'Run `gamesum doctor`')}."
            ) from None

    def _opened(self) -> Engine:
        with self._opening:
            if self._engine is None:
                try:
                    engine = _create_engine(_parsed(self._url))
                except (ArgumentError, ValueError):
                    raise DatabaseError(f"GAMESUM_DATABASE_URL is not a database URL. {_FORMS}") from None
                try:
                    if self._migrates:
                        self._migrate(engine)
                except BaseException:
                    engine.dispose()
                    raise
                self._engine = engine
            return self._engine

    def _migrate(self, engine: Engine) -> None:
        with _begin(engine, write=False) as connection:
            found = revisions.current(connection)
        known = revisions.known()
        if found and found not in known:
            raise DatabaseError(
                f"The database ({self.location}) is from a newer release of gamesum (schema {found}; this one knows "
                f"up to {known[-1]}), and was left untouched. Upgrade gamesum."
            )
        if found != known[-1]:
            if engine.name == "sqlite":
                _use_write_ahead_log(engine)
            with _begin(engine, write=True) as connection:
                revisions.upgrade(connection)


@contextmanager
def _begin(engine: Engine, *, write: bool) -> Iterator[Connection]:
    with engine.connect() as connection:
        if engine.name == "sqlite":
            # A read that later becomes a write fails at once when another writer is busy, so writers say so first.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        elif not write:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
        connection.commit()


def _parsed(text: str) -> URL:
    if any("@" in password for password in passwords(text.partition("password=")[0])[::2]):
        # The rest of it would be taken for the host, and be shown in errors.
        raise DatabaseError("The password in GAMESUM_DATABASE_URL holds an @. Write that as %40.")
    url = make_url(text)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite", database=str(Path(url.database).expanduser()))
    raise DatabaseError(f"GAMESUM_DATABASE_URL must name a SQLite file or a PostgreSQL database. {_FORMS}")


def _create_engine(url: URL) -> Engine:
    if url.drivername != "sqlite":
        try:
            return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=_POSTGRES_OPTIONS)
        except ImportError:
            raise DatabaseError("PostgreSQL needs a driver. Install gamesum with its [postgres] extra.") from None
    path = Path(str(url.database))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it comes to hold Discord and Steam ids
    except OSError as error:
        raise DatabaseError(f"Cannot create {path}: {error.strerror}. Check GAMESUM_DATABASE_URL.") from None
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _LOCK_SECONDS, "isolation_level": None})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # what is deleted must not stay readable in the file
    connection.execute("PRAGMA journal_size_limit = 0")  # nor in the write-ahead log, which an import makes large


def _use_write_ahead_log(engine: Engine) -> None:
    """Lets readers go on during a write. SQLite does not wait for this lock, so two first starts need retries."""
    from tenacity import Retrying, retry_if_exception_message, stop_after_delay, wait_random

    locked = retry_if_exception_message(match=".*locked")
    for attempt in Retrying(retry=locked, stop=stop_after_delay(10), wait=wait_random(0, 0.1), reraise=True):
        with attempt, engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
