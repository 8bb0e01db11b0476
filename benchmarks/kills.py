"""Kills the bot just before and just after Discord takes a post, and counts the posts that are lost or doubled."""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from db import posts as db
from gamesum.posts.outbox import CLAIM_SECONDS
from gamesum.service import Service
from gamesum.settings import Settings
from tests.discord_standin import NONCE_SECONDS, DiscordStandIn
from tests.steam_standin import SteamStandin, invented_reviews

# Until the next start: within the time for which Discord remembers a nonce, and well past it.
_GAPS = (CLAIM_SECONDS + 5, 7 * NONCE_SECONDS)
_SPARE_CHANNELS = 8  # so that each start has a post to send, whatever the last one left claimed
_PATIENCE = 120


async def _die_at_a_send(discord: DiscordStandIn, log: Path, environment: dict[str, str], *, after: bool) -> None:
    async with discord.bot(log, **environment) as process:

        async def kill() -> bool:
            if discord.sockets:
                discord.sockets.clear()
                process.kill()
            return True

        async def is_dead() -> bool:
            return not discord.sockets

        discord.before_send, discord.after_send = (is_dead, kill) if after else (kill, None)
        if await asyncio.wait_for(process.wait(), _PATIENCE) >= 0:
            raise RuntimeError(f"The bot stopped by itself:\n{log.read_text()}")  # noqa: ASYNC240
    discord.before_send = discord.after_send = None


async def all_posted(service: Service, discord: DiscordStandIn, due: int) -> list[int]:
    """The number of posts in each channel, once the bots have no more to send for that time."""
    async with asyncio.timeout(_PATIENCE):
        while await service.read(db.count, db.subscriptions, due=due):  # noqa: ASYNC110 - another process's work
            await asyncio.sleep(0.05)
    counts = Counter(int(message["channel_id"]) for message in discord.messages)
    return [counts[channel] for channel in discord.channels]


async def posts_after_kills(kills: int, environment: dict[str, str], log: Path) -> list[int]:
    """`environment` names an empty database, and a Steam that has app 10."""
    async with (
        Service(Settings.from_environment(environment)) as service,
        DiscordStandIn(2, (kills // 2 + _SPARE_CHANNELS + 1) // 2) as discord,
    ):
        game = await service.resolve(10)
        due = await discord.subscribe_all(service, game)
        await service.refresh(game)
        for number in range(kills):
            await _die_at_a_send(discord, log, environment, after=number % 2 == 1)
            discord.ahead += _GAPS[1 - number // 2 % 2]
        discord.ahead += _GAPS[1]
        async with discord.bot(log, **environment):
            return await all_posted(service, discord, due)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, choices=range(1, 85), metavar="1..84")
    kills = parser.parse_args().kills
    with SteamStandin() as steam, tempfile.TemporaryDirectory() as folder:
        steam.add_game(10, "Harbor Rats", invented_reviews(100))
        environment = steam.environment | {"GAMESUM_DATABASE_URL": f"sqlite:///{folder}/gamesum.db"}
        counts = asyncio.run(posts_after_kills(kills, environment, Path(folder, "bot.log")))
    lost, doubled = counts.count(0), sum(count > 1 for count in counts)
    print(f"{kills} kills over {len(counts)} posts: {lost} lost, {doubled} doubled")
    raise SystemExit(bool(lost or doubled))


if __name__ == "__main__":
    main()
