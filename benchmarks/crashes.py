"""Kills imports and refreshes at random moments, on SQLite and, given GAMESUM_TEST_POSTGRES_URL, on PostgreSQL.

After each SIGKILL the database must open and hold, whole, either what it held before or the finished work. A rerun must
then give what an undisturbed run gives. The moments fall within the work itself, after the libraries have loaded, and
every other one within its saving, which is short and would seldom be hit.
"""

import argparse
import asyncio
import ctypes
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from gamesum.analysis import read_batch
from gamesum.digest import Game
from gamesum.review import Review
from gamesum.service import Service
from gamesum.settings import Settings
from gamesum.store import records
from tests.postgres import POSTGRES_URL, new_postgres_database
from tests.steam_standin import SteamStandin, invented_reviews
from tests.stored import as_reviews, just_written

FETCHED, IMPORTED = Game(10, "Harbor Rats"), Game(20, "Tide Runner")
FIRST_IMPORT, IMPORT, REFRESH = WORKS = ("import into a new database", "import", "refresh")
FILE = as_reviews(invented_reviews(600, end=1_700_000_000))
STARTING, WORKING, SAVING, DONE = range(4)

processes = multiprocessing.get_context("forkserver")


class Run(NamedTuple):
    work: str
    settings: Settings

    async def do(self) -> None:
        async with Service(self.settings) as service:
            await (service.refresh(FETCHED) if self.work == REFRESH else service.import_reviews(IMPORTED, FILE))

    async def contents(self) -> list[object]:
        async with Service(self.settings) as service:
            return [
                (replace(await service.summary(each.game), refreshed=0), each.reviews, await service.entries(each.game))
                for each in await service.games()
            ]


def victim(run: Run, phase: Any) -> None:
    save = records.save

    def announced(*arguments: Any) -> None:
        phase.value = SAVING
        save(*arguments)

    records.save = announced
    read_batch([Review("warm-up", "The music is wonderful.")])
    phase.value = WORKING
    asyncio.run(run.do())
    phase.value = DONE


def watched(run: Run, kill_in: int = DONE, after: float = 0) -> tuple[int, dict[int, float]]:
    """Runs it in another process. Gives the phase that it died in, and when it entered each."""
    phase, entered = processes.RawValue(ctypes.c_int, STARTING), {}
    process = processes.Process(target=victim, args=(run, phase))
    process.start()
    while process.is_alive() and phase.value != DONE:
        entered.setdefault(phase.value, time.monotonic())
        if kill_in in entered and time.monotonic() >= entered[kill_in] + after:
            break
        time.sleep(0.001)
    entered[DONE] = time.monotonic()
    process.kill()
    process.join()
    return phase.value, entered


class Bench(NamedTuple):
    kind: str
    steam: SteamStandin
    backup: Path

    @contextmanager
    def empty(self) -> Iterator[Settings]:
        with new_postgres_database() if self.kind == "PostgreSQL" else tempfile.TemporaryDirectory() as place:
            url = place if self.kind == "PostgreSQL" else f"sqlite:///{place}/gamesum.db"
            yield Settings.from_environment({**self.steam.environment, "GAMESUM_DATABASE_URL": url})

    @contextmanager
    def prepared(self, work: str) -> Iterator[Run]:
        async def restore(settings: Settings) -> None:
            async with Service(settings) as service:
                await service.restore(self.backup)

        with self.empty() as settings:
            if work != FIRST_IMPORT:
                asyncio.run(restore(settings))
            yield Run(work, settings)

    async def set_the_scene(self) -> None:
        """Stores both games, and then gives Steam new reviews, an edit and the deletion of a quoted one."""
        app = self.steam.add_game(FETCHED.app_id, FETCHED.name, invented_reviews(200))
        with self.empty() as settings:
            async with Service(settings) as service:
                digest = await service.summary(FETCHED)
                await service.import_reviews(IMPORTED, FILE[:200])
                await service.backup(self.backup)
        app.reviews += just_written(400)
        app.edit(digest.pros[0].quote.review_id, "Never mind.")
        app.delete(digest.cons[0].quote.review_id)

    def failures(self, kills: int, chance: random.Random) -> int:
        before, after, entered = {}, {}, {}
        for work in WORKS:
            with self.prepared(work) as run:
                before[work] = [] if work == FIRST_IMPORT else asyncio.run(run.contents())
                _, entered[work] = watched(run)
                after[work] = asyncio.run(run.contents())
                assert after[work] != before[work]
        landed: Counter[str] = Counter()
        failures = 0
        while (number := landed.total()) < kills:
            work, aim = WORKS[number % 3], (WORKING, SAVING)[number % 2]
            with self.prepared(work) as run:
                died_in, _ = watched(run, aim, chance.uniform(0, entered[work][DONE] - entered[work][aim]))
                if died_in == DONE:  # too late to count
                    continue
                left = asyncio.run(run.contents())
                asyncio.run(run.do())
                if left not in (before[work], after[work]) or asyncio.run(run.contents()) != after[work]:
                    failures += 1
                    print(f"{self.kind}: kill {number + 1}, of {work}, left wrong data")
                committed = left == after[work]
                landed[
                    "before saving" if died_in < SAVING else "after the commit" if committed else "while saving"
                ] += 1
        moments = ", ".join(f"{count} {moment}" for moment, count in landed.most_common())
        print(f"{self.kind}: {kills} kills ({moments}), {failures} failures", flush=True)
        return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="on each database")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    heavy = [
        "gamesum.analysis",
        "gamesum.store.views",
        "helpfulness.model",
        "spacy.lang.en",
        "aiohttp",
        "alembic.command",
    ]
    processes.set_forkserver_preload([*heavy, "psycopg", "tests.stored"])
    with SteamStandin() as steam, tempfile.TemporaryDirectory() as folder:
        kinds = ["SQLite", "PostgreSQL"] if POSTGRES_URL else ["SQLite"]
        benches = [Bench(kind, steam, Path(folder, "backup")) for kind in kinds]
        asyncio.run(benches[0].set_the_scene())
        sys.exit(sum(bench.failures(options.kills, random.Random(options.seed)) for bench in benches) > 0)


if __name__ == "__main__":
    main()
