"""Options that several commands share."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.channels import is_age_restricted
from bot.replies import Interaction
from bot.text import plain
from gamesum.aspects import ASPECT_TITLES
from gamesum.errors import GamesumError

GameName = app_commands.Range[str, 1, 200]
GAME = "A name, an app id or a Steam store link"
PRIVATE = "Show the answer only to you"
ASPECTS = [app_commands.Choice(name=title, value=name) for name, title in ASPECT_TITLES.items() if name != "overall"]

_MOST_CHOICES, _CHOICE_TEXT = 25, 100
_SUGGEST_SECONDS = 2.2  # of Discord's 3; the service itself gives up on Steam sooner


def choices(labels_by_value: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=plain(label, _CHOICE_TEXT) or value, value=value)
        for value, label in list(labels_by_value.items())[:_MOST_CHOICES]
    ]


async def suggest_games(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    with suppress(TimeoutError, GamesumError):
        async with asyncio.timeout(_SUGGEST_SECONDS):
            found = await interaction.client.service.suggest(text)
        return choices({str(choice.app_id): choice.label for choice in found})
    return []


async def suggest_aspects(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    """The terms of the game that has been typed, if it is stored and may be shown here, and then the aspects."""
    terms = {}
    with suppress(TimeoutError, GamesumError):
        async with asyncio.timeout(_SUGGEST_SECONDS):
            digest = await interaction.client.service.stored_summary(interaction.namespace.game or "")
        if digest and (is_age_restricted(interaction.channel) or not digest.game.restricted):
            terms = {tally.term: tally.term for tally in digest.terms}
    offered = terms | {choice.value: choice.name for choice in ASPECTS}
    return choices({value: label for value, label in offered.items() if text.strip().lower() in label.lower()})
