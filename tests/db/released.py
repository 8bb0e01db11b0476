"""Makes the small database that is kept from each release: python -m tests.db.released tests/data/release-X.Y.Z.db"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing

from gamesum.digest import Game
from gamesum.posts.alerts import Alerts
from gamesum.posts.claims import Claims
from gamesum.posts.outbox import enqueue
from gamesum.posts.schedule import Schedule
from gamesum.posts.subscriptions import Subscriptions
from gamesum.posts.values import Bulletin, Reach
from gamesum.service import Service
from gamesum.settings import Settings
from tests.steam_standin import DAY, SteamStandin, invented_reviews
from tests.stored import as_reviews

END = 1_790_000_000
FETCHED, IMPORTED = Game(10, "Harbor Rats"), Game(20, "Tide Runner")


def serve(steam):
    app = steam.add_game(FETCHED.app_id, FETCHED.name, invented_reviews(40, end=END))
    app.add_patch("Patch 1.4", END - 20 * DAY)
    return app


async def fill(service, app):
    """Puts a row in every table."""
    await service.summary(FETCHED)
    app.edit(1, "The music is wonderful, and after two hundred hours at sea I still hum it on my way to work.")
    digest = (await service.refresh(FETCHED)).digest
    await service.import_reviews(IMPORTED, as_reviews(invented_reviews(10, end=END)))
    await service.forget_reviewer("76561190000009999")
    claims = Claims(service, lambda: Reach(1), lambda: END)
    await Subscriptions(claims).add(2, 3, FETCHED, Schedule(540, "Europe/Oslo", 4), role_id=4, always=True)
    await Alerts(claims).add(5, digest, digest.topics[-1])
    bulletin = Bulletin(digest, await service.changes(FETCHED, END - 7 * DAY))
    await service.write(enqueue, bulletin, END, bot_id=1, guild_id=2, channel_id=3)


async def make(target):
    with SteamStandin() as steam, tempfile.TemporaryDirectory() as folder:
        settings = Settings.from_environment(
            {**steam.environment, "GAMESUM_DATABASE_URL": f"sqlite:///{folder}/new.db"}
        )
        async with Service(settings) as service:
            await fill(service, serve(steam))
        with closing(sqlite3.connect(f"{folder}/new.db")) as database:
            database.execute("VACUUM INTO ?", [target])


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
