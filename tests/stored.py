"""Shortcuts for tests of stored games."""

import time

import msgspec

from db import games as queries
from db import posts
from gamesum.files.steam_record import SteamRecord
from gamesum.service import Service
from gamesum.settings import Settings
from tests.steam_standin import DAY, invented_reviews


def another_service(**options):
    """Shares nothing with the `service` fixture but the database, as another process would."""
    return Service(Settings.from_environment(), **options)


def as_reviews(records):
    return [msgspec.convert(record, SteamRecord).to_review() for record in records]


def just_written(count, first=100_000):
    return invented_reviews(count, first=first, start=time.time() - 1_800, end=time.time())


async def fetched(service, steam, count=60, app_id=10, name="Harbor Rats", **fields):
    """The stand-in's app, the game and its first digest. The stand-in's list of requests starts afresh."""
    app = steam.add_game(app_id, name, invented_reviews(count), **fields)
    game = await service.resolve(app_id)
    digest = await service.summary(game)
    steam.requests.clear()
    return app, game, digest


async def age(service, game, days, column="refreshed"):
    await service.write(queries.change_game, game.app_id, **{column: int(time.time() - days * DAY)})


async def watch(service, game):
    alert = {"user_id": 1, "bot_id": 2, "try_at": 0, "topic_id": "bugs-con-crash", "topic": b"\x00\xff", "since": 0}
    await service.write(posts.insert, posts.alerts, app_id=game.app_id, **alert)
