"""Lets all who ask for one piece of work share it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, TypeVar

from gamesum.errors import GamesumError
from gamesum.steam.limiter import Lane
from gamesum.store.values import Progress

T = TypeVar("T")

log = logging.getLogger(__name__)

_AT_ONCE_BEHIND = 2
_RETRY_BEHIND_SECONDS = 300


class Jobs:
    def __init__(self, *, resident: bool) -> None:
        self._resident = resident
        self._shared: dict[Hashable, tuple[Lane, asyncio.Task[Any]]] = {}
        self._behind: dict[Hashable, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(_AT_ONCE_BEHIND)
        self._not_before: dict[Hashable, float] = {}
        self._failures: list[Exception] = []

    @property
    def busy(self) -> bool:
        return bool(self._behind)

    async def share(
        self, key: Hashable, work: Callable[[Lane], Coroutine[Any, Any, T]], *, urgent: bool, progress: Progress | None
    ) -> T:
        """Joins the work under this key, or starts it. It goes on if an asker gives up."""
        if key not in self._shared or self._shared[key][1].done():
            lane = Lane(urgent)
            self._shared[key] = lane, asyncio.create_task(work(lane))
            self._shared[key][1].add_done_callback(lambda done: self._forget(key, done))
        lane, task = self._shared[key]
        lane.urgent |= urgent
        listeners = [progress] if progress else []
        lane.listeners += listeners
        try:
            result: T = await asyncio.shield(task)
        finally:
            for listener in listeners:
                lane.listeners.remove(listener)
        return result

    def run_behind(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """Unless it is under way, or failed a moment ago: an outage must not turn each question into a retry."""

        async def run() -> None:
            try:
                async with self._turns:
                    await work()
                self._not_before.pop(key, None)
            except Exception as error:
                self._not_before[key] = time.monotonic() + _RETRY_BEHIND_SECONDS
                self._failures = [*self._failures[-9:], error]
                if self._resident:
                    log.warning("%s failed: %s", key, error, exc_info=not isinstance(error, GamesumError))
            finally:
                del self._behind[key]

        if key not in self._behind and self._not_before.get(key, 0) <= time.monotonic():
            self._behind[key] = asyncio.create_task(run())

    async def settle(self) -> list[Exception]:
        while self._behind:
            await asyncio.wait(list(self._behind.values()))
        failures, self._failures = self._failures, []
        return failures

    async def cancel(self) -> None:
        tasks = [*self._behind.values(), *(task for _, task in self._shared.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._behind.clear()

    def _forget(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if key in self._shared and self._shared[key][1] is task:
            del self._shared[key]
        if not task.cancelled():
            task.exception()  # its askers may all have left
