"""Answers while Steam hangs. These run without simcord, which holds every timer until a request has ended."""

import asyncio
from unittest.mock import AsyncMock, create_autospec

import discord
import pytest

from bot.client import GamesumBot
from bot.commands.options import suggest_games
from bot.commands.players import summary
from tests.steam_standin import invented_reviews


@pytest.fixture
def interaction(service, steam):
    steam.add_game(10, "Harbor Rats", invented_reviews(30))
    made = create_autospec(discord.Interaction, instance=True)
    made.client, made.response = GamesumBot(service), AsyncMock(spec_set=discord.InteractionResponse)
    return made


async def test_a_new_game_shows_progress_and_then_the_digest(interaction, steam, monkeypatch):
    shown = []

    async def edit(*, embed, **_):
        shown.append(embed.title or embed.description)
        if "Fetching reviews from Steam" in shown[-1]:
            steam.release()

    interaction.edit_original_response = edit
    monkeypatch.setattr("bot.replies._PROGRESS_SECONDS", 0.02)
    steam.fail("reviews", "hang")
    await summary.callback(interaction, "10")
    assert shown[0].startswith("⏳") and shown[-1] == "Harbor Rats"


async def test_the_bot_is_not_left_thinking(interaction, steam, monkeypatch):
    monkeypatch.setattr("bot.replies._PATIENCE_SECONDS", 0.05)
    steam.outage = "hang"
    await summary.callback(interaction, "10")
    interaction.response.defer.assert_awaited_once()
    assert "taking too long" in interaction.edit_original_response.call_args.kwargs["embed"].description


async def test_autocomplete_offers_stored_games(interaction, steam, service):
    await service.summary(await service.resolve(10))
    steam.outage = "hang"
    assert [choice.name for choice in await suggest_games(interaction, "harbr")] == ["Harbor Rats"]


async def test_a_crowd_that_asks_for_one_new_game_causes_one_fetch(interaction, steam):
    await asyncio.gather(*(summary.callback(interaction, "Harbor Rats") for _ in range(20)))
    titles = [call.kwargs["embed"].title for call in interaction.edit_original_response.call_args_list]
    assert titles.count("Harbor Rats") == 20 and steam.count() <= 12
