"""`gamesum-bot` as a process, with discord.py's real HTTP and gateway code, against a stand-in Discord."""

import asyncio
import logging
import os

import discord
import pytest

from benchmarks.kills import all_posted, posts_after_kills
from bot.channels import PERMISSIONS
from bot.main import BAD_SETTINGS, RedactingFormatter, main
from gamesum.settings import Settings
from tests.discord_standin import BOT, TOKEN, DiscordStandIn, until
from tests.steam_standin import invented_reviews


@pytest.fixture
def environment(steam, database_url):
    steam.add_game(10, "Harbor Rats", invented_reviews(60))
    return steam.environment | {"GAMESUM_DATABASE_URL": database_url}


@pytest.fixture
def log(tmp_path):
    return tmp_path / "bot.log"


async def test_two_shards_answer_and_the_bot_stops_when_told(environment, service, log):
    await service.refresh(await service.resolve(10))
    async with DiscordStandIn(shards=2) as standin, standin.bot(log, **environment) as process:
        await until(lambda: len(standin.sockets) == 2)
        for shard in (0, 1):
            answer = await standin.answer(await standin.slash("summary", shard=shard, game="Harbor Rats"))
            assert answer["embeds"][0]["title"] == "Harbor Rats" and answer["files"][0].startswith(b"\x89PNG")
            assert answer["allowed_mentions"] == {"parse": []}
        process.terminate()
        assert await process.wait() == 0
    assert standin.intents == discord.Intents(guilds=True) and standin.syncs == 1
    printed = log.read_text()
    assert f"client_id={BOT['id']}&scope=bot+applications.commands&permissions={PERMISSIONS.value}" in printed
    assert TOKEN not in printed and "Traceback" not in printed


async def test_kills_before_and_after_a_send_lose_and_double_nothing(environment, log):
    assert set(await posts_after_kills(2, environment, log)) == {1}


async def test_two_bots_on_one_database_share_the_posts_and_send_each_once(environment, service, log):
    sends = []

    async def hold_until_both_send():
        sends.append(None)
        await until(lambda: len(sends) > 4)  # one bot has four posts in hand

    async with DiscordStandIn(channels_each=12) as standin:
        game = await service.resolve(10)
        due = await standin.subscribe_all(service, game)
        await service.refresh(game)
        standin.before_send = hold_until_both_send
        async with standin.bot(log, **environment), standin.bot(log, **environment):
            assert await all_posted(service, standin, due) == [1] * 12
    assert len(sends) == 12  # so it was not Discord that dropped a repeat


@pytest.mark.parametrize(("token", "refusal"), [("a.wrong.token", None), (TOKEN, 4004)])
async def test_a_bad_token_ends_the_bot_with_a_plain_message(log, token, refusal):
    settings = {name: value for name, value in os.environ.items() if name.startswith("GAMESUM_")}
    async with DiscordStandIn() as standin:
        standin.gateway_refusal = refusal
        async with standin.bot(log, DISCORD_TOKEN=token, **settings) as process:
            assert await asyncio.wait_for(process.wait(), 60) == BAD_SETTINGS
    printed = log.read_text()
    assert printed.splitlines()[-1].startswith("Discord does not accept DISCORD_TOKEN") and standin.logins == 1
    assert token not in printed and "Traceback" not in printed


def test_a_missing_token_and_impossible_shards_are_explained(capsys):
    for arguments, code, advice in (
        ([], BAD_SETTINGS, "Set DISCORD_TOKEN"),
        (["--shard-ids", "1"], 2, "--shard-count"),
    ):
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        assert stop.value.code == code and advice in capsys.readouterr().err


def test_logs_hold_no_token_or_password():
    url = "postgresql://gamesum:hunter2@127.0.0.1/gamesum"
    error = ValueError(f"Bot {TOKEN} at {url}, writing to /api/v10/webhooks/1/aW50ZX-Jh/messages")
    record = logging.makeLogRecord({"msg": "%s", "args": (error,), "exc_info": (ValueError, error, None)})
    line = RedactingFormatter(Settings(discord_token=TOKEN, database_url=url)).format(record)
    assert line.count("Bot *** at postgresql://gamesum:***@") == line.count("/webhooks/1/***/messages") == 2
