"""Acknowledges an interaction at once, shows progress, and always ends in an answer or a clear error."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.card import RED, Card, notice
from gamesum.cluster import ClusterError
from gamesum.errors import GamesumError
from gamesum.store.values import Progress, Stage, StorageError

if TYPE_CHECKING:
    from bot.client import GamesumBot  # noqa: F401 - named in a string below

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # timeouts are OSErrors

_PATIENCE_SECONDS = 10 * 60  # Discord accepts an answer for 15 minutes
_PROGRESS_SECONDS = 1.5
_STAGES: dict[Stage, str] = {
    "waiting": "Waiting for my turn with Steam",
    "fetching": "Fetching reviews from Steam",
    "reading": "Reading the reviews",
    "summarizing": "Summing up",
}
_OUR_FAULT = "Something went wrong on my side. Please try again; if it goes on, tell whoever runs this bot."

Interaction = discord.Interaction["GamesumBot"]
Work = Callable[[Progress], Awaitable[Card]]


async def answer(interaction: Interaction, work: Work, *, private: bool, in_place: bool = False) -> None:
    """`in_place` replaces the message whose button was clicked."""
    await interaction.client.acknowledging.turn()
    try:
        await interaction.response.defer(ephemeral=private, thinking=not in_place)
    except DISCORD_FAILURES as error:
        # It has expired, or another copy of the bot has taken it.
        log.warning("Could not acknowledge an interaction: %s", error)
        return
    card = await _outcome(interaction, work)
    if not await show(interaction, card) and not await show(interaction, card):
        with suppress(*DISCORD_FAILURES):
            await interaction.edit_original_response(content="Discord would not take my answer. Please try again.")


async def show(interaction: Interaction, card: Card) -> bool:
    await interaction.client.answering.turn()
    try:
        await interaction.edit_original_response(**card.arguments("attachments"))
    except DISCORD_FAILURES as error:
        log.warning("Could not show a reply: %s", error)
        return False
    return True


async def _outcome(interaction: Interaction, work: Work) -> Card:
    latest = shown = ""

    def progress(stage: Stage, done: int, of: int) -> None:
        nonlocal latest
        latest = f"⏳ {_STAGES[stage]}…" + (f" {min(done / of, 1):.0%}" if of else "")

    async def patient_work() -> Card:
        await interaction.client.answering.turn()
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await work(progress)

    # Progress is shown from here, and not by a task of its own, so a late edit can never cover the answer.
    working = asyncio.create_task(patient_work())
    try:
        while not (await asyncio.wait([working], timeout=_PROGRESS_SECONDS))[0]:
            if latest != shown:
                shown = latest
                await show(interaction, notice(shown))
        return working.result()
    except (StorageError, ClusterError) as error:
        # These name the operator's paths and hosts, and only the operator can act on them.
        log.error("%s", error)
        return notice(_OUR_FAULT, RED)
    except GamesumError as error:
        return notice(str(error), RED)
    except TimeoutError:
        return notice("This is taking too long, most likely because Steam is slow. Please try again later.", RED)
    except Exception:
        log.exception("Could not answer an interaction")
        return notice(_OUR_FAULT, RED)
    finally:
        working.cancel()
