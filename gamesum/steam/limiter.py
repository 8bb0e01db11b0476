"""Steam's request budget, shared through the database by every process."""

import asyncio
import math
import time
from dataclasses import dataclass, field

from sqlalchemy import Connection

from db import sharing
from gamesum.store.storage import Storage
from gamesum.store.values import Progress, Stage, SteamError

API, STORE = "API", "store"  # Steam's two hosts each have a budget of their own
PERIOD = 300.0
_LONGEST_PAUSE = 3_600.0
_URGENT_PATIENCE = 20.0  # a longer pause is better told to a person than sat out
_BACKGROUND_PATIENCE = PERIOD + 30
_RECHECK_SECONDS = 2.0


@dataclass
class Lane:
    """One piece of work's place in the queue. It turns urgent when a person starts to wait for it."""

    urgent: bool
    listeners: list[Progress] = field(default_factory=list)
    requests: int = 0  # made so far, without repeats after a failure

    def report(self, stage: Stage, done: int = 0, total: int = 0) -> None:
        for listener in self.listeners:
            listener(stage, done, total)


class Limiter:
    """At most `budget` requests to a host in any five minutes, as fast as they come.

    Background work stops at two thirds. So a third is always left for people, and they get each slot that frees up.
    """

    def __init__(self, storage: Storage, budget: int) -> None:
        self._storage = storage
        self._budget = budget

    async def take(self, host: str, lane: Lane) -> None:
        while True:
            full_for, paused_for = await self._storage.write(self._claim, host, lane.urgent)
            if paused_for > (_URGENT_PATIENCE if lane.urgent else _BACKGROUND_PATIENCE):
                raise limited(paused_for)
            wait = max(full_for, paused_for)
            if wait <= 0:
                return
            lane.report("waiting")
            await asyncio.sleep(min(wait, _RECHECK_SECONDS))  # the lane may turn urgent meanwhile

    async def is_scarce(self, host: str) -> bool:
        """Whether half of what background work may use is spent."""
        return len(_recent(await self._storage.read(sharing.latest_requests, host), time.time())) >= self._budget // 3

    async def pause(self, host: str, seconds: float) -> None:
        """Steam has asked for it, so it holds for everyone."""

        def record(connection: Connection) -> None:
            requests, until = sharing.locked_budget(connection, host)
            sharing.save_budget(connection, host, requests, max(until, time.time() + min(seconds, _LONGEST_PAUSE)))

        await self._storage.write(record)

    def _claim(self, connection: Connection, host: str, urgent: bool) -> tuple[float, float]:
        """How long until there is room, and until a pause ends. If neither is positive, the request is booked."""
        requests, paused_until = sharing.locked_budget(connection, host)
        now = time.time()
        recent = _recent(requests, now)
        allowed = self._budget if urgent else self._budget * 2 // 3
        full_for = recent[-allowed] + PERIOD - now if len(recent) >= allowed else 0
        if full_for <= 0 and paused_until <= now:
            sharing.save_budget(connection, host, [*recent, round(now, 2)], paused_until)
        return full_for, paused_until - now


def _recent(requests: list[float], now: float) -> list[float]:
    return sorted(moment for moment in requests if abs(now - moment) < PERIOD)


def limited(seconds: float) -> SteamError:
    minutes = max(1, math.ceil(seconds / 60))
    wait = "a minute" if minutes == 1 else f"{minutes} minutes"
    return SteamError(f"Steam is limiting our requests (HTTP 429). Try again in {wait}.")
