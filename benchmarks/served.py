"""A game of the data folder behind the stand-in Steam, with a new database."""

import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from gamesum.service import Service
from gamesum.settings import Settings
from gamesum.workers import Workers
from tests.steam_standin import SteamStandin, reviews_in


def oldest_first(data: Path, app_id: int) -> list[dict[str, Any]]:
    reviews = reviews_in(next((data / "steam").glob(f"{app_id}-*.jsonl.gz")))
    return sorted(reviews, key=lambda review: review["timestamp_created"])


def move_to_today(reviews: list[dict[str, Any]]) -> None:
    """So that the game has a last 30 days."""
    shift = int(time.time()) - reviews[-1]["timestamp_created"]
    for review in reviews:
        review["timestamp_created"] += shift
        review["timestamp_updated"] = review["timestamp_created"]


@asynccontextmanager
async def fresh_service(steam: SteamStandin, workers: Workers) -> AsyncIterator[tuple[Service, Path]]:
    """And its SQLite file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "gamesum.db")
        settings = Settings.from_environment({**steam.environment, "GAMESUM_DATABASE_URL": f"sqlite:///{path}"})
        async with Service(settings, workers=workers) as service:
            yield service, path
