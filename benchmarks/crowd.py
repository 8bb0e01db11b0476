"""Sends the bot bursts of 200 simultaneous /summary calls for as long as it analyses a game of 10,000 reviews."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from gamesum.service import Service
from gamesum.settings import Settings
from tests.discord_standin import DiscordStandIn, until
from tests.steam_standin import SteamStandin, reviews_in

CALLS, REVIEWS = 200, 10_000
LARGE, STORED, NEW = 201270, 10220, 1030830
_PAUSE_SECONDS, _PATIENCE = 2, 600


async def _measure(environment: dict[str, str], folder: Path) -> bool:
    stalls = folder / "stalls"
    async with Service(Settings.from_environment(environment)) as service, DiscordStandIn() as discord:
        await service.refresh(await service.resolve(STORED))
        # A game with a post that is due is deepened to its 10,000 reviews, and the post marks the end of that.
        await discord.subscribe_all(service, await service.resolve(LARGE))
        waits, answers = [], []
        async with discord.bot(folder / "bot.log", STALLS_FILE=str(stalls), **environment):
            await until(lambda: discord.sockets)
            while not discord.messages:
                started, games = time.monotonic(), (STORED, STORED, LARGE, NEW)
                calls = [await discord.slash("summary", user=n + 1, game=str(games[n % 4])) for n in range(CALLS)]
                answers += [await discord.answer(call, _PATIENCE) for call in calls]
                waits.append(time.monotonic() - started)
                await asyncio.sleep(_PAUSE_SECONDS)
        analysed = next(stored.reviews for stored in await service.games() if stored.game.app_id == LARGE)
    digests = sum("Pros" in answer["embeds"][0]["description"] for answer in answers)
    delays = [[float(figure) for figure in line.split()] for line in stalls.read_text().splitlines()]
    stall, busy = map(max, zip([0.0, 0.0], *delays, strict=True))
    slowest = max(discord.acknowledged.values())
    print(f"{len(waits)} bursts of {CALLS} calls, while a game of {analysed:,} reviews was analysed")
    print(f"answered with a digest: {digests} of {len(answers)}")
    print(f"slowest acknowledgement: {slowest:.2f} s (limit 3)")
    print(f"longest stall of the event loop: {stall * 1000:.0f} ms (limit 250); in processor time {busy * 1000:.0f} ms")
    print(f"until a burst's last answer: {', '.join(f'{wait:.1f}' for wait in waits)} s; the first has a new game")
    return digests == len(answers) and slowest < 3 and stall < 0.25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds steam/")
    data = parser.parse_args().data
    with SteamStandin() as steam, tempfile.TemporaryDirectory() as folder:
        for app_id in (LARGE, STORED, NEW):
            path = next((data / "steam").glob(f"{app_id}-*.jsonl.gz"))
            steam.add_game(app_id, path.name.partition(".")[0], reviews_in(path)[:REVIEWS])
        environment = steam.environment | {"GAMESUM_DATABASE_URL": f"sqlite:///{folder}/gamesum.db"}
        raise SystemExit(not asyncio.run(_measure(environment, Path(folder))))


if __name__ == "__main__":
    main()
