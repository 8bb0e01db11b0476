"""How far the aspect shares of a sample, fetched through the stand-in Steam, lie from those of the whole file.

The first run serves the file as it is dated. The others move its end to today and meet the game some weeks before,
so each samples other days, and refresh it once a week until the end.
Exits with 1 if a refreshed share is off by more than 2 points.
"""

import asyncio
import sys
import time
from collections.abc import Sequence
from statistics import median
from typing import Any

from msgspec.structs import astuple

from benchmarks.readings import Library, library_parser
from benchmarks.served import fresh_service, move_to_today, oldest_first
from gamesum.aspects import POLARITIES
from gamesum.digest import Digest
from gamesum.review import Entry, Reading, Review
from gamesum.summarize import summarize
from gamesum.workers import Workers
from tests.steam_standin import DAY, SteamStandin
from tests.stored import watch

DEAD_BY_DAYLIGHT = 381210
ALLOWED_POINTS = 2
STAGES = ("first digest", "refreshed", "watched")


class AlreadyRead(Workers):
    """A reading depends on its review alone, so those of the whole file serve every run."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._readings = {entry.review.id: entry.reading for entry in entries}

    def read(self, reviews: Sequence[Review], progress: object = None) -> list[Reading]:
        return [self._readings[review.id] for review in reviews]


def shares(digest: Digest) -> dict[str, float]:
    return {
        f"{tally.aspect} {polarity}": 100 * share
        for tally in digest.aspects
        for polarity, share in zip(POLARITIES, astuple(tally.shares), strict=True)
    }


async def digests(reviews: list[dict[str, Any]], workers: Workers, app_id: int, weeks: int) -> list[Digest]:
    """One for each stage."""
    now = time.time()
    with SteamStandin() as steam:
        app = steam.add_game(app_id, "The game")
        async with fresh_service(steam, workers) as (service, _):
            game, found = await service.resolve(app_id), []
            for left in range(weeks, -1, -1):
                app.reviews = [review for review in reviews if review["timestamp_created"] <= now - left * 7 * DAY]
                found = found or [await service.summary(game)]
                await service.refresh(game)
            found.append(await service.summary(game))
            await watch(service, game)
            return [*found, (await service.refresh(game)).digest]


def main() -> None:
    parser = library_parser(__doc__)
    parser.add_argument("--app-id", type=int, default=DEAD_BY_DAYLIGHT)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    game, entries = Library(options.data, options.cache).game(options.app_id)
    whole, workers = shares(summarize(game, entries)), AlreadyRead(entries)
    reviews = oldest_first(options.data, options.app_id)
    print(f"{game.name}: {len(entries):,} reviews; the largest error among {len(whole)} shares, in points")
    worst: dict[str, list[float]] = {stage: [] for stage in STAGES}
    for weeks in range(1, options.runs + 1):
        if weeks == 2:
            move_to_today(reviews)
        for stage, digest in zip(STAGES, asyncio.run(digests(reviews, workers, options.app_id, weeks)), strict=True):
            sampled = shares(digest)
            error, name = max((abs(sampled.get(name, 0) - share), name) for name, share in whole.items())
            worst[stage].append(error)
            print(f"  run {weeks}, {stage}: {digest.reviews:,} reviews, {error:.2f} ({name})", flush=True)
    for stage, errors in worst.items():
        print(f"{stage}: median {median(errors):.2f}, worst {max(errors):.2f}")
    sys.exit(max(*worst["refreshed"], *worst["watched"]) > ALLOWED_POINTS)


if __name__ == "__main__":
    main()
