"""Times the whole path beside the paper's pipeline, on the same reviews."""

import asyncio
import gzip
import json
import os
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.processes import seconds, watched
from gamesum.digest import Game
from gamesum.files import read_reviews
from gamesum.insights.status import annotate
from gamesum.review import Entry
from gamesum.rivals.attribution import attributed
from gamesum.service import Service
from gamesum.settings import Settings
from gamesum.summarize import summarize
from gamesum.workers import Workers
from tests.steam_standin import SteamStandin, reviews_in

GAME, LARGE_GAME = "47890-the-sims-3", "381210-dead-by-daylight"
REVIEWS, NEW_REVIEWS, RUNS = 10_000, 100, 3
GAMESUM = Path(sys.executable).with_name("gamesum")

Row = tuple[str, str, str]  # what is measured, our figure, and what it is compared with


def _write(path: Path, reviews: list[dict[str, object]]) -> Path:
    with gzip.open(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(review) + "\n" for review in reviews)
    return path


async def _resident(file: Path, spare: list[dict[str, object]]) -> tuple[float, float, float]:
    """Seconds in a running process: to analyse the file, to analyse and store it, and to refresh it."""
    analysing, importing, refreshing = [], [], []
    with SteamStandin() as steam, Workers(always=True) as workers:
        async with Service(Settings.from_environment(os.environ | steam.environment), workers=workers) as service:
            for run in range(RUNS + 1):  # the first one warms up
                game = Game(run + 1, "The Sims 3")
                start = time.perf_counter()
                reviews = read_reviews(file).reviews
                entries = attributed(list(map(Entry, reviews, workers.read(reviews))), game.name)
                annotate(summarize(game, entries), entries, (), int(time.time()))
                analysing.append(time.perf_counter() - start)
                start = time.perf_counter()
                await service.import_reviews(game, reviews)
                importing.append(time.perf_counter() - start)
            app = steam.add_game(RUNS + 1, game.name, reviews_in(file))
            await service.refresh(game)
            for run in range(RUNS):
                await asyncio.sleep(2)  # Steam's times are whole seconds
                now = dict.fromkeys(("timestamp_created", "timestamp_updated"), int(time.time()) - 1)
                app.reviews += [review | now for review in spare[run * NEW_REVIEWS : (run + 1) * NEW_REVIEWS]]
                start = time.perf_counter()
                update = await service.refresh(game)
                refreshing.append(time.perf_counter() - start)
                if update.added != NEW_REVIEWS:
                    raise RuntimeError(f"The refresh added {update.added} reviews, not {NEW_REVIEWS}.")
    return median(analysing[1:]), median(importing[1:]), median(refreshing)


def rows(data: Path, yardstick: Path, scratch: Path) -> list[Row]:
    os.environ["GAMESUM_DATABASE_URL"] = f"sqlite:///{scratch / 'speed.db'}"
    reviews = [r for r in reviews_in(data / f"steam/{GAME}.jsonl.gz") if r.get("language", "english") == "english"]
    reviews.sort(key=lambda review: -review.get("votes_up", 0))
    file = _write(scratch / f"{GAME}.jsonl.gz", reviews[:REVIEWS])
    large_file = data / f"steam/{LARGE_GAME}.jsonl.gz"
    large_reviews = reviews_in(large_file)
    count = len(large_reviews)
    part = _write(scratch / large_file.name, large_reviews[:: count // REVIEWS][:REVIEWS])
    del large_reviews

    paper, paper_memory = watched([sys.executable, yardstick / "paper_pipeline.py", file])
    vader, _ = watched([sys.executable, "-m", "benchmarks.vader", "analyze", file])
    summary = [GAMESUM, "summary", "--file"]
    cold, (_, memory) = seconds([*summary, file], RUNS), watched([*summary, file])
    small, (large, large_memory) = seconds([*summary, part], 1), watched([*summary, large_file])
    warm, first, refresh = asyncio.run(_resident(file, reviews[REVIEWS:]))
    stored, floor = seconds([GAMESUM, "summary", RUNS + 1], 7), seconds([sys.executable, "-c", "import sqlalchemy"], 7)
    return [
        (
            "10,000 reviews, whole process",
            f"{cold:.1f} s, {paper / cold:.1f}x",
            f"paper {paper:.1f} s; VADER {vader:.1f} s",
        ),
        ("the same in a running process", f"{warm:.1f} s, {paper / warm:.1f}x", f"paper {paper:.1f} s"),
        ("peak memory, all processes", f"{memory:.0f} MB", f"paper {paper_memory:.0f} MB"),
        (
            f"{count:,} reviews",
            f"{large:.1f} s, {large_memory:.0f} MB, {large / count / (small / REVIEWS):.2f}x per review",
            f"10,000 of them {small:.1f} s",
        ),
        ("stored summary", f"{stored:.2f} s, {stored / floor:.1f}x", f"`import sqlalchemy` {floor:.2f} s"),
        ("refresh, 100 new on 10,000", f"{refresh:.2f} s, {first / refresh:.1f}x", f"first analysis {first:.1f} s"),
    ]
