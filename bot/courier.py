"""Sends what is in the outbox, exactly once."""

import asyncio
import logging
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import discord

from bot import channels
from bot.card import Card
from bot.cards.posts import post_card
from bot.replies import DISCORD_FAILURES
from gamesum.posts.outbox import CLAIM_SECONDS, contents
from gamesum.posts.values import Bulletin, Fixed, Post
from gamesum.render.chart import aspects_chart

if TYPE_CHECKING:
    from bot.client import GamesumBot

log = logging.getLogger(__name__)

_CLOCK_MARGIN_SECONDS = 15 * 60  # between our clock and Discord's
_MOST_HISTORY = 3000
_REFUSALS = {
    10003: channels.DELETED,
    50001: channels.HIDDEN,
    50013: "I lack a permission there",
    160005: "the thread is locked",
    200000: "AutoMod blocked the post",
}


async def illustrated(bot: "GamesumBot", body: Bulletin | Fixed, key: str = "") -> Card:
    card = post_card(body, key)
    if isinstance(body, Bulletin) and not body.news.handful:
        card.chart = await bot.charts.draw(aspects_chart, body.digest)
    return card


async def deliver_next(bot: "GamesumBot") -> bool:
    """Deals with one post that is ready, and says whether there was one."""
    post = await bot.outbox.take()
    if post is None:
        return False
    try:
        async with asyncio.timeout(CLAIM_SECONDS / 2):
            await _deliver(bot, post)
    except DISCORD_FAILURES as error:
        log.warning("Post %s has not gone out yet: %r", post.key, error)
        # Any other failure is passing, and the post is taken again when this claim on it lapses.
        if isinstance(error, discord.HTTPException) and error.status in (400, 403, 404):
            await bot.outbox.refused(post, _REFUSALS.get(error.code, f"Discord refused the post (error {error.code})"))
    return True


async def _deliver(bot: "GamesumBot", post: Post) -> None:
    body = contents(post)
    channel: channels.Destination | discord.DMChannel
    ping = None
    if isinstance(body, Fixed):
        channel = await bot.create_dm(discord.Object(post.user_id or 0))
    else:
        guild = bot.get_guild(post.guild_id or 0)
        if guild is None or guild.unavailable:
            return  # an outage, in which its channels and permissions are unknown
        channel = await channels.find(bot, post.channel_id or 0)
        if reason := channels.obstacle(channel, body.game):
            await bot.outbox.refused(post, reason)
            return
        ping = guild.get_role(body.role_id or 0)
    if not await _has_arrived(channel, post):
        card = await illustrated(bot, body, post.key)
        if not await bot.outbox.begin_sending(post):
            return
        await channel.send(nonce=post.key, **_pinging(ping), **card.arguments())
    await bot.outbox.arrived(post)


def _pinging(role: discord.Role | None) -> dict[str, Any]:
    if role is None:
        return {}
    if role.is_default():
        return {"content": "@everyone", "allowed_mentions": discord.AllowedMentions(everyone=True)}
    return {"content": role.mention, "allowed_mentions": discord.AllowedMentions(roles=[role])}


async def _has_arrived(channel: discord.abc.Messageable, post: Post) -> bool:
    """Looks for an earlier try. Discord honours a nonce for only a few minutes, and an outage can be longer."""
    if post.tried is None:
        return False
    start = datetime.fromtimestamp(post.tried - _CLOCK_MARGIN_SECONDS, UTC)
    async for message in channel.history(after=start, limit=_MOST_HISTORY):
        if any(post.key in str(row.to_dict()) for row in message.components):
            return True
    return False
