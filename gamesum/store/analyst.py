"""Runs the CPU-heavy work away from the event loop."""

import asyncio
import multiprocessing
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from typing import Any

from db.database import Database
from gamesum.errors import GamesumError
from gamesum.review import Reading, Review
from gamesum.steam.limiter import Lane
from gamesum.store.storage import Storage, transact
from gamesum.workers import Workers, prepare_worker

# From this many reviews, a thread would hold the interpreter's lock long enough to slow a bot's answers.
_WORTH_A_PROCESS = 1_000
# The workers serve in order of arrival, so background work gives them no more than a person can wait behind.
_AT_A_TIME_BEHIND = 1_000

_own_database = cache(Database)


def _view(database: Database | str, name: str, arguments: tuple[Any, ...]) -> Any:
    from gamesum.store import views  # numpy and the models load here, in the thread or process that needs them

    opened = _own_database(database) if isinstance(database, str) else database
    return transact(opened, False, getattr(views, name), *arguments)


class Analyst:
    def __init__(self, storage: Storage, workers: Workers | None, *, resident: bool) -> None:
        self._storage = storage
        self._resident = resident
        self._workers = workers or Workers(always=resident)
        self._owns_workers = workers is None
        self._readers = ThreadPoolExecutor(4, "gamesum-analysis")
        self._thread = ThreadPoolExecutor(1, "gamesum-view")
        self._process: ProcessPoolExecutor | None = None

    async def read(self, reviews: Sequence[Review], lane: Lane) -> list[Reading]:
        loop, cancelled = asyncio.get_running_loop(), threading.Event()
        readings: list[Reading] = []

        def report(done: int, _: int) -> None:
            if cancelled.is_set():
                raise CancelledError
            loop.call_soon_threadsafe(lane.report, "reading", len(readings) + done, len(reviews))

        lane.report("reading", 0, len(reviews))
        try:
            while (start := len(readings)) < len(reviews):
                end = start + _AT_A_TIME_BEHIND if self._resident and not lane.urgent else None
                readings += await loop.run_in_executor(self._readers, self._workers.read, reviews[start:end], report)
        finally:
            cancelled.set()
        return readings

    async def view(self, name: str, *arguments: Any, reviews: int) -> Any:
        """Calls a function of `gamesum.store.views`, which has about this many reviews to load."""
        loop = asyncio.get_running_loop()
        if not self._resident or reviews < _WORTH_A_PROCESS:
            return await loop.run_in_executor(self._thread, _view, self._storage.database, name, arguments)
        self._process = process = self._process or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), prepare_worker
        )
        try:
            return await loop.run_in_executor(process, _view, self._storage.url, name, arguments)
        except BrokenExecutor:
            self._process = None if self._process is process else self._process
            raise GamesumError("The analysis process died, perhaps for lack of memory. Try again.") from None

    def close(self) -> None:
        """Blocks until the work in hand is done."""
        for executor in (self._readers, self._thread, self._process):
            if executor:
                executor.shutdown(cancel_futures=True)
        if self._owns_workers:
            self._workers.close()
