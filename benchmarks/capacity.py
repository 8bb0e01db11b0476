"""What one game costs in requests, CPU time and disk space: the figures that a large installation is planned from.

It all runs in this process with the models loaded, and the CPU time includes the stand-in's.
"""

import argparse
import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.served import fresh_service, move_to_today, oldest_first
from gamesum.analysis import read_batch
from gamesum.digest import Game
from gamesum.review import Reading, Review
from gamesum.workers import Workers
from tests.steam_standin import SteamStandin, invented_reviews
from tests.stored import as_reviews, watch

DEAD_BY_DAYLIGHT = 381210
NEWEST = 20_000  # enough to fill a watched game's sample, and few enough for the stand-in to cost little
NEW_A_DAY = 50


class InProcess(Workers):
    def read(self, reviews: Sequence[Review], progress: object = None) -> list[Reading]:
        return [
            reading for start in range(0, len(reviews), 500) for reading in read_batch(reviews[start : start + 500])
        ]


async def measure(data: Path, app_id: int) -> None:
    reviews = oldest_first(data, app_id)[-NEWEST:]
    move_to_today(reviews)
    with SteamStandin() as steam:
        app = steam.add_game(app_id, "The game", reviews[: -3 * NEW_A_DAY])
        async with fresh_service(steam, InProcess()) as (service, path):
            await service.import_reviews(Game(1, "Warm-up"), as_reviews(invented_reviews(20)))
            game = await service.resolve(app_id)

            async def row(step: str, work: Awaitable[object]) -> None:
                steam.requests.clear()
                started = time.process_time()
                await work
                seconds, api = time.process_time() - started, steam.count("reviews") + steam.count("news")
                (stored,) = [each.reviews for each in await service.games() if each.game.app_id == app_id]
                with closing(sqlite3.connect(path)) as database:
                    (size,) = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                print(f"| {step} | {api} | {seconds:.3f} | {stored:,} | {size[0] / 1e6:.1f} |", flush=True)

            def a_day_passes() -> None:
                app.reviews = reviews[: reviews.index(app.reviews[-1]) + 1 + NEW_A_DAY]

            print("| step | requests to the API | CPU seconds | reviews stored | MB |\n|---|---|---|---|---|")
            await row("first digest", service.summary(game))
            await row("deepening", service.refresh(game))
            await row("stored summary", service.summary(game))
            a_day_passes()
            await row(f"refresh, {NEW_A_DAY} new", service.refresh(game))
            await watch(service, game)
            await row("deepening a watched game", service.refresh(game))
            a_day_passes()
            await row(f"refresh of it, {NEW_A_DAY} new", service.refresh(game))
            a_day_passes()
            del app.reviews[0]
            await row("the same after a deletion", service.refresh(game))
            await row("its changes, for one post", service.changes(game, int(time.time()) - 86_400))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds steam/")
    parser.add_argument("--app-id", type=int, default=DEAD_BY_DAYLIGHT)
    options = parser.parse_args()
    asyncio.run(measure(options.data, options.app_id))
