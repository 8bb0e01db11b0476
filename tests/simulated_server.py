"""The real bot in simcord: one server with a channel, a player and an admin."""

import time
from contextlib import asynccontextmanager
from functools import partialmethod
from unittest.mock import patch

import discord
import simcord
from aiohttp import TCPConnector

from bot.client import GamesumBot
from tests.discord_standin import assert_within_limits


def text_of(message):
    """The message's markdown, once it has passed the limits that simcord lets through."""
    (embed,) = message.embeds
    assert_within_limits(embed.to_dict(), rows_of(message))
    parts = (message.content, embed.title, embed.description, *(each.value for each in embed.fields), embed.footer.text)
    return "\n".join(filter(None, parts))


def rows_of(message):
    return [row if isinstance(row, dict) else row.to_dict() for row in message.components]


def controls_of(message):
    """By their labels, or a menu by its placeholder."""
    controls = (control for row in rows_of(message) for control in row["components"])
    return {control.get("label") or control["placeholder"]: control for control in controls}


async def choose(actor, message, placeholder, label):
    """Picks the first option of a menu that has `label` in its own."""
    menu = controls_of(message)[placeholder]
    value = next(option["value"] for option in menu["options"] if label.lower() in option["label"].lower())
    return (await actor.select(message, [value], custom_id=menu["custom_id"])).response


def _new_bot(service, shard_count=1, shard_ids=None):
    # On the service's clock: simcord's own does not reach the database's threads.
    return GamesumBot(service, now=lambda: int(time.time()), shard_count=shard_count, shard_ids=shard_ids)


class Server:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.player = self.member("player")
        managers = self.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("admin", managers)

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def ask(self, command, **options):
        """A command's reply, as the player runs it, or the admin for /digest."""
        actor = self.admin if command.startswith("digest") else self.player
        return (await actor.slash(self.channel, command, **options)).response

    async def say(self, command, **options):
        return text_of(await self.ask(command, **options))

    async def restart(self, *, after=0, meanwhile=lambda: None, **sharding):
        """A new bot, which knows only what is in the database. `meanwhile` happens while none is listening."""
        await self.bot.close()
        self.env.backend.subscribers.clear()
        meanwhile()
        self.env.backend.advance_clock(after)
        await self.env.restart_bot(_new_bot(self.bot.service, **sharding))


@asynccontextmanager
async def simulated_server(service, patience=20):
    # Not `simcord.run`, which must end in the task that began it, as a fixture does not.
    env = simcord.Env(_new_bot(service), settle_timeout=patience)
    # simcord would sit out the timer of each connection that is kept alive.
    with patch.object(TCPConnector, "__init__", partialmethod(TCPConnector.__init__, force_close=True)):
        await env.start()
        try:
            server = Server(env)
            await env.settle()
            yield server
        finally:
            await env.shutdown()
            env.bot.charts.close()
    env.raise_errors()
