"""/digest: a server's periodic posts."""

from collections.abc import Awaitable, Callable
from typing import Literal

import discord
from discord import app_commands

from bot import channels
from bot.card import GREEN, Card
from bot.channels import Destination
from bot.commands.options import GAME, GameName, choices, suggest_games
from bot.courier import illustrated
from bot.replies import Interaction
from bot.text import escape
from bot.visit import Visit, respond
from gamesum.errors import GamesumError
from gamesum.posts.limits import SUBSCRIPTIONS_PER_SERVER
from gamesum.posts.schedule import WEEKDAYS, Schedule, parse_time, parse_zone, suggest_zones
from gamesum.posts.values import Subscription
from gamesum.steam import names

group = app_commands.Group(
    name="digest",
    description="Post a game's digest to a channel, daily or weekly",
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)

_Place = app_commands.AppCommandChannel | app_commands.AppCommandThread
_NAME = 60


class _AnyPlace(app_commands.Transformer[discord.Client]):
    """Takes a channel as Discord names it. discord.py's own lookup fails on one that it has not cached."""

    type = discord.AppCommandOptionType.channel
    channel_types = [  # noqa: RUF012
        discord.ChannelType[name] for name in ("text", "news", "public_thread", "private_thread", "news_thread")
    ]

    async def transform(self, interaction: discord.Interaction, value: _Place) -> int:
        return value.id


_ChannelId = app_commands.Transform[int | None, _AnyPlace]


async def _as_admin(interaction: Interaction, work: Callable[[Visit, discord.Guild], Awaitable[Card]]) -> None:
    async def checked(visit: Visit) -> Card:
        # A server can override the command's default permission, so that is no check.
        if interaction.guild is None or not interaction.permissions.manage_guild:
            raise GamesumError("Only members with the Manage Server permission can use /digest.")
        return await work(visit, interaction.guild)

    await respond(interaction, checked, private=True)


async def _suggest_zones(_: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return choices({zone: zone for zone in suggest_zones(text)})


async def _suggest_subscribed(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    if interaction.guild is None or not interaction.permissions.manage_guild:
        return []
    labels = {}
    for subscription in await interaction.client.subscriptions.of_server(interaction.guild.id):
        channel = interaction.guild.get_channel_or_thread(subscription.channel_id)
        if text.casefold() in subscription.name.casefold():
            place = f"#{channel.name}" if channel else "a deleted or archived channel"
            labels[_identity(subscription)] = f"{subscription.name[:_NAME]} in {place}"
    return choices(labels)


def _identity(subscription: Subscription) -> str:
    return f"{subscription.app_id} in {subscription.channel_id}"


async def _destination(visit: Visit, channel_id: int | None) -> Destination:
    if channel_id is None and not isinstance(visit.interaction.channel, Destination):
        raise GamesumError("I post only in text channels and threads. Name one with the channel option.")
    try:
        return await channels.find(visit.bot, channel_id or visit.interaction.channel_id or 0)
    except (discord.Forbidden, discord.NotFound):
        raise GamesumError("I cannot see that channel. Give me View Channel there, or add me to the thread.") from None


def _check_ping(interaction: Interaction, channel: Destination, role: discord.Role) -> None:
    if role.mentionable and not role.is_default():
        return
    if not (
        isinstance(interaction.user, discord.Member) and channel.permissions_for(interaction.user).mention_everyone
    ):
        raise GamesumError(
            "You cannot ping that role there yourself, so I will not ping it for you. Pick another role."
        )
    if not channel.permissions_for(channel.guild.me).mention_everyone:
        raise GamesumError(
            "I cannot ping that role. Let anyone mention it, or give me the Mention Everyone permission there."
        )


@group.command(description="Post a game's digest here or in another channel")
@app_commands.describe(
    game=GAME,
    channel="A channel or thread; this one by default",
    every="Weekly by default",
    day="The day of a weekly post; Monday by default",
    time="Such as 18:30 or 6:30 pm; 09:00 by default",
    timezone="Such as Europe/Berlin; UTC by default",
    role="A role to ping with each post",
    always="Post even when nothing has changed",
)
@app_commands.choices(day=[app_commands.Choice(name=name, value=name) for name in WEEKDAYS])
@app_commands.autocomplete(game=suggest_games, timezone=_suggest_zones)
async def add(
    interaction: Interaction,
    game: GameName,
    channel: _ChannelId = None,
    every: Literal["day", "week"] = "week",
    day: str | None = None,
    time: app_commands.Range[str, 1, 20] = "09:00",
    timezone: app_commands.Range[str, 1, 60] = "UTC",
    role: discord.Role | None = None,
    always: bool = False,
) -> None:
    async def work(visit: Visit, guild: discord.Guild) -> Card:
        if day and every == "day":
            raise GamesumError("A day of the week goes with weekly posts only. Leave out one of the two.")
        weekday = None if every == "day" else WEEKDAYS.index(day or "Monday")
        schedule = Schedule(parse_time(time), parse_zone(timezone), weekday)
        place = await _destination(visit, channel)
        if reason := channels.obstacle(place):
            raise GamesumError(f"I cannot post in #{place.name}, because {reason}. Change that and try again.")
        if role:
            _check_ping(interaction, place, role)
        found = await visit.game(game, shown_in=place)
        due = await visit.bot.subscriptions.add(
            guild.id, place.id, found, schedule, role_id=role.id if role else None, always=always
        )
        when = "" if always else ", if opinion has really changed"
        blocks = [
            f"I will post in {place.mention} {escape(str(schedule))}{when}"
            + (f", and ping {role.mention}." if role else "."),
            f"The first time is <t:{due}:F> (<t:{due}:R>). `/digest preview` shows a post now.",
        ]
        return Card(title=found.name, blocks=blocks, colour=GREEN)

    await _as_admin(interaction, work)


async def _meant(visit: Visit, guild: discord.Guild, text: str) -> list[Subscription]:
    """The subscriptions that a suggestion or a typed game stands for."""
    subscriptions = await visit.bot.subscriptions.of_server(guild.id)
    if exact := [one for one in subscriptions if text == _identity(one) or names.app_id_in(text) == one.app_id]:
        return exact
    fits = names.ranked(text, {names.Title(one.app_id, one.name) for one in subscriptions})
    # Part of a name is too little to delete by: "Hades" may be meant for another game than "Hades II".
    best = [title for fit, title in fits if fit == fits[0][0] <= names.Fit.SHORT]
    if len(best) > 1:
        raise GamesumError("That name fits several of this server's digests. Pick one from the list.")
    return [one for one in subscriptions if best and one.app_id == best[0].app_id]


@group.command(description="Stop posting a game's digest")
@app_commands.describe(game="One of this server's digests", channel="Only in this channel or thread")
@app_commands.autocomplete(game=_suggest_subscribed)
async def remove(interaction: Interaction, game: GameName, channel: _ChannelId = None) -> None:
    async def work(visit: Visit, guild: discord.Guild) -> Card:
        meant = [one for one in await _meant(visit, guild, game) if channel in (None, one.channel_id)]
        if not meant:
            raise GamesumError("This server has no such digest. /digest list shows those it has.")
        for one in meant:
            await visit.bot.subscriptions.remove(guild.id, channel_id=one.channel_id, app_id=one.app_id)
        return Card(blocks=[f"Stopped **{escape(one.name, _NAME)}** in <#{one.channel_id}>." for one in meant])

    await _as_admin(interaction, work)


async def _listed(visit: Visit, subscription: Subscription) -> str:
    try:
        reason = channels.obstacle(await channels.find(visit.bot, subscription.channel_id)) or subscription.paused
    except discord.NotFound:
        reason = channels.DELETED
    except discord.Forbidden:
        reason = channels.HIDDEN
    role = f" · <@&{subscription.role_id}>" if subscription.role_id else ""
    when = f"{subscription.schedule}, {'always' if subscription.always else 'with news'}"
    state = f"⏸️ Paused: {escape(reason, 90)}" if reason else f"{escape(when)}{role} · next <t:{subscription.due}:R>"
    return f"**{escape(subscription.name, _NAME)}** in <#{subscription.channel_id}>\n-# {state}"


@group.command(name="list", description="This server's digests, and any that are paused")
async def show(interaction: Interaction) -> None:
    async def work(visit: Visit, guild: discord.Guild) -> Card:
        subscriptions = await visit.bot.subscriptions.of_server(guild.id)
        if not subscriptions:
            return Card(blocks=["This server has no digests yet. Start one with `/digest add`."])
        blocks = [await _listed(visit, subscription) for subscription in subscriptions]
        return Card(title="Digests", blocks=blocks, footer=f"{len(blocks)} of {SUBSCRIPTIONS_PER_SERVER}")

    await _as_admin(interaction, work)


@group.command(description="See a game's next post now, without posting it")
@app_commands.describe(game=GAME)
@app_commands.autocomplete(game=suggest_games)
async def preview(interaction: Interaction, game: GameName) -> None:
    async def work(visit: Visit, guild: discord.Guild) -> Card:
        found = await visit.game(game)
        subscribed = [one for one in await visit.bot.subscriptions.of_server(guild.id) if one.app_id == found.app_id]
        # The one in this channel, if there are several.
        subscription = min(subscribed, key=lambda one: one.channel_id != interaction.channel_id, default=None)
        bulletin = await visit.bot.subscriptions.preview(found, subscription)
        card = await illustrated(visit.bot, bulletin)
        posted = bulletin.news.worth_posting or (subscription and subscription.always)
        card.blocks.insert(0, "-# Preview" if posted else "-# Preview. With no news, only “always” would post this.")
        return card

    await _as_admin(interaction, work)
