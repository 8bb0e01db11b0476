"""Tell me when it's fixed, and /forget."""

import os
import time
from pathlib import Path

import pytest

from bot.cards.summary import ALERT_LABEL
from db import posts as db
from gamesum.posts.schedule import DAY, HOUR
from tests.simulated_server import choose, text_of
from tests.steam_standin import invented_reviews


@pytest.fixture
def game(steam, server):
    return steam.add_game(10, "Harbor Rats", invented_reviews(200, recommended=0.3))


async def ask_to_be_told(server, actor, about="crash", app_id="10"):
    cons = (await actor.click(await server.ask("summary", game=app_id), label=ALERT_LABEL)).response
    return await choose(actor, cons, "Which complaint?", about)


async def a_day_of_reviews(server, game, recommended):
    now = time.time()
    first = len(game.reviews) + 1
    game.reviews += invented_reviews(200, start=now + HOUR, end=now + DAY, first=first, recommended=recommended)
    await server.restart(after=DAY + HOUR)


def messages(actor):
    return actor.user.dm_channel.history()


async def held_about(server, actor):
    return sum([await server.bot.service.read(db.count, table, user_id=actor.id) for table in (db.alerts, db.outbox)])


async def test_one_message_when_the_complaint_has_fallen(database_url, server, game):
    for _ in range(2):
        assert "one direct message" in text_of(await ask_to_be_told(server, server.player))
    await a_day_of_reviews(server, game, 0.3)
    assert messages(server.player) == []
    for _ in range(2):
        await a_day_of_reviews(server, game, 1)
        (message,) = messages(server.player)
    assert "complaints fell" in text_of(message) and "crash" in text_of(message).lower()
    assert await held_about(server, server.player) == 0


async def test_an_alert_can_be_cancelled(server, game):
    confirmation = await ask_to_be_told(server, server.player)
    await server.player.click(confirmation, label="Cancel this alert")
    assert text_of(confirmation) == "The alert is cancelled." and await held_about(server, server.player) == 0


async def test_forget_deletes_alerts_and_unsent_messages_of_that_user_alone(server, game, steam):
    for actor in (server.player, server.admin):
        await ask_to_be_told(server, actor)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    await a_day_of_reviews(server, game, 1)
    steam.add_game(20, "Dull Docks", invented_reviews(60, first=5000, recommended=0.3))
    await ask_to_be_told(server, server.player, app_id="20")
    assert await server.say("forget") == "Deleted 2 alerts. I now store nothing about you."
    assert [await held_about(server, actor) for actor in (server.player, server.admin)] == [0, 1]
    assert await server.say("forget") == "I store nothing about you."

    await server.restart(after=8 * DAY)  # closed direct messages are not tried for ever
    assert await held_about(server, server.admin) == 0


async def test_a_forgotten_user_and_a_left_server_are_gone_from_the_databases_files(server, game):
    def on_disk(discord_id):
        folder = Path(os.environ["GAMESUM_DATABASE_URL"].removeprefix("sqlite:///")).parent
        return any(discord_id.to_bytes(8) in path.read_bytes() for path in folder.iterdir())

    await ask_to_be_told(server, server.player)
    await server.ask("digest add", game="10")
    assert on_disk(server.player.id) and on_disk(server.guild.id)
    await server.ask("forget")
    assert not on_disk(server.player.id)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert not on_disk(server.guild.id)


async def test_a_game_that_turns_adult_only_sends_no_direct_message(server, game, monkeypatch):
    await ask_to_be_told(server, server.player)
    game.adult_only = True
    monkeypatch.setattr("gamesum.store.updating._DESCRIBE_EVERY", 0)
    await a_day_of_reviews(server, game, 1)
    assert messages(server.player) == [] and await held_about(server, server.player) == 0


async def test_nobody_is_left_waiting_for_a_complaint_that_has_already_gone(server, game):
    game.reviews = invented_reviews(100, end=time.time() - 200 * DAY, recommended=0.1)
    game.reviews += invented_reviews(200, start=time.time() - 200 * DAY, first=1000, recommended=1)
    assert "has already gone" in text_of(await ask_to_be_told(server, server.player))
    assert await held_about(server, server.player) == 0


async def test_alerts_are_limited_for_each_user(server, game, monkeypatch):
    monkeypatch.setattr("gamesum.posts.alerts.ALERTS_PER_USER", 1)
    await ask_to_be_told(server, server.player)
    assert "Sorry, each person can have" in text_of(await ask_to_be_told(server, server.player, "server"))
