"""Checks what gamesum depends on, and says how to put each failure right."""

import asyncio
import re
import shutil
from collections.abc import Awaitable
from pathlib import Path

from sqlalchemy import Connection

from db import games as queries
from db import revisions
from gamesum.errors import GamesumError
from gamesum.model_version import model_version
from gamesum.review import Review
from gamesum.settings import Settings
from gamesum.steam.client import Steam
from gamesum.steam.limiter import Lane, Limiter
from gamesum.store.storage import Storage
from gamesum.store.values import Check
from gamesum.workers import Workers

_LOW_DISK = 200 << 20
_KNOWN_APP = 620  # Portal 2
_STEAM_SECONDS = 15
_TOKEN = re.compile(r"[\w-]{17,}\.[\w-]{5,}\.[\w-]{20,}")


class _Unlimited(Limiter):
    """Two requests need no budget, and Steam must be checked even when the database that keeps it is broken."""

    async def take(self, host: str, lane: Lane) -> None:
        pass

    async def pause(self, host: str, seconds: float) -> None:
        pass


async def examine(settings: Settings, storage: Storage) -> list[Check]:
    steam, lane = Steam(settings, _Unlimited(storage, settings.steam_budget)), Lane(urgent=True)
    try:
        found = await asyncio.gather(
            _database(storage),
            asyncio.to_thread(_models),
            _reachable("Steam reviews", "GAMESUM_STEAM_API_URL", steam.page(lane, _KNOWN_APP, num_per_page=1)),
            _reachable("Steam store", "GAMESUM_STEAM_STORE_URL", steam.search(lane, "portal")),
        )
    finally:
        await steam.close()
    budget = Check("Settings", "ok", f"valid; {settings.steam_budget} requests to Steam in five minutes")
    return [budget, *found, _token(settings.discord_token)]


async def _database(storage: Storage) -> Check:
    def inspect(connection: Connection) -> Check:
        where = storage.database.location
        details = f"{where}; schema {revisions.current(connection)}; games: {len(queries.names(connection)):,}"
        if connection.dialect.name == "sqlite":
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                return Check("Database", "failed", f"{where} is damaged", "Restore a backup into a new file.")
            if (free := shutil.disk_usage(Path(where).parent).free) < _LOW_DISK:
                return Check("Database", "warning", f"{details}; {free >> 20} MB of disk left", "Free some space.")
        return Check("Database", "ok", details)

    try:
        async with storage.lease("doctor", wait=False):  # shows that it can be written to
            return await storage.read(inspect)
    except GamesumError as error:
        return Check("Database", "failed", str(error))


def _models() -> Check:
    try:
        with Workers() as workers:
            (reading,) = workers.read([Review("probe", "The music is wonderful, but it crashes all the time.")])
        if reading.opinions:
            return Check("Models", "ok", f"version {model_version()}")
        cause = "they find no opinion in a plain review"
    except GamesumError as error:
        return Check("Models", "failed", str(error))
    except Exception as error:  # a damaged model fails in its library's own way
        cause = f"they do not load ({type(error).__name__}: {error})"
    return Check("Models", "failed", cause, "Install gamesum again.")


async def _reachable(label: str, setting: str, request: Awaitable[object]) -> Check:
    try:
        await asyncio.wait_for(request, _STEAM_SECONDS)
    except (GamesumError, TimeoutError) as error:
        advice = f"Check the network, and {setting} if it is set. Stored games still work."
        return Check(label, "failed", str(error) or "Steam did not answer in time.", advice)
    return Check(label, "ok", "answers")


def _token(token: str | None) -> Check:
    where = "Copy it from the Bot page of the application in Discord's developer portal."
    if not token:
        return Check("Discord token", "warning", "DISCORD_TOKEN is not set; only the bot needs it", where)
    if not _TOKEN.fullmatch(token):
        return Check("Discord token", "failed", "DISCORD_TOKEN does not have the form of a bot token", where)
    return Check("Discord token", "ok", "has the form of a bot token; gamesum-bot tries it when it starts")
