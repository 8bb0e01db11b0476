"""The database from async code: work in threads, and leases between processes."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection

from db import sharing
from db.database import Database, DatabaseError
from gamesum.store.values import StorageError

T = TypeVar("T")

_LEASE_SECONDS = 30.0
_POLL_SECONDS = 0.2


def transact(database: Database, write: bool, work: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
    try:
        with database.writing() if write else database.reading() as connection:
            return work(connection, *arguments, **options)
    except DatabaseError as error:
        raise StorageError(str(error)) from None


def _machine() -> str:
    """Where a process id means one process. Containers can share a host name and still number theirs apart."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"


def _has_died(owner: str) -> bool:
    """A killed process's lease need not be waited out, where that can be seen."""
    machine, process, _ = owner.rsplit(" ", 2)
    if machine != _machine() or os.name != "posix":
        return False
    try:
        os.kill(int(process), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


class Lease:
    def __init__(self, name: str) -> None:
        self.name = name
        self._owner = f"{_machine()} {os.getpid()} {os.urandom(6).hex()}"

    def take(self, connection: Connection) -> bool:
        return sharing.take_lease(connection, self.name, self._owner, time.time(), _LEASE_SECONDS, _has_died)

    def confirm(self, connection: Connection) -> None:
        """Opens each write under the lease, so that a process that stalled cannot undo its successor's work."""
        if not sharing.renew_lease(connection, self.name, self._owner, time.time() + _LEASE_SECONDS):
            raise StorageError("Another process took over this work while this one was stalled. Try again.")

    def release(self, connection: Connection) -> None:
        sharing.release_lease(connection, self.name, self._owner)


class Storage:
    def __init__(self, url: str) -> None:
        self.url = url
        self.database = Database(url)
        # Apart, so that writers who wait for a lock never hold up an answer.
        self._readers = ThreadPoolExecutor(3, "gamesum-read")
        self._writers = ThreadPoolExecutor(3, "gamesum-write")

    async def read(self, query: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        work = partial(transact, self.database, False, query, *arguments, **options)
        return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    async def write(self, change: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        """Once begun, it is finished even if the caller is cancelled: later writes must not overtake it."""
        running = self._writers.submit(transact, self.database, True, change, *arguments, **options)
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            if not running.cancel():
                with suppress(Exception):
                    await asyncio.wrap_future(running)
            raise

    @asynccontextmanager
    async def lease(
        self, name: str, *, wait: bool = True, waiting: Callable[[], None] = lambda: None
    ) -> AsyncIterator[Lease | None]:
        """None if it is taken and `wait` is off."""
        lease = Lease(name)
        renewing = None
        try:
            while not (held := await self.write(lease.take)) and wait:
                waiting()
                await asyncio.sleep(_POLL_SECONDS)
            renewing = asyncio.create_task(self._renew(lease)) if held else None
            yield lease if held else None
        finally:
            if renewing:
                renewing.cancel()
            with suppress(StorageError):  # then it expires
                await self.write(lease.release)

    async def _renew(self, lease: Lease) -> None:
        while True:
            await asyncio.sleep(_LEASE_SECONDS / 3)
            with suppress(StorageError):
                await self.write(lease.confirm)

    def close(self) -> None:
        """Blocks until the work in hand is done."""
        self._readers.shutdown()
        self._writers.shutdown()
        self.database.close()
