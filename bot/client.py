"""The Discord client: its commands, its events and its rounds of background work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot import channels, courier
from bot.charts import Charts
from bot.commands import digest, players
from bot.pacing import Pace
from bot.replies import Interaction
from bot.syncing import sync_if_changed
from bot.visit import on_click, respond
from gamesum.posts.alerts import Alerts
from gamesum.posts.claims import Claims
from gamesum.posts.limits import FetchLimit
from gamesum.posts.outbox import Outbox
from gamesum.posts.subscriptions import Subscriptions
from gamesum.posts.values import Reach
from gamesum.service import Service

log = logging.getLogger(__name__)

_ROUND_SECONDS = 60
_SIDE_BY_SIDE = 4


def _discord_time() -> int:
    return int(discord.utils.utcnow().timestamp())


class _Tree(app_commands.CommandTree["GamesumBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Commands answer their own failures. This is for one that never began, such as one that was renamed."""

        async def fail(_: object) -> Any:
            raise error

        await respond(interaction, fail, private=True)


class GamesumBot(discord.AutoShardedClient):
    """Takes as many shards as Discord advises, unless `shard_count` and `shard_ids` say otherwise."""

    def __init__(self, service: Service, *, now: Callable[[], int] = _discord_time, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self.service = service
        self.charts = Charts()
        # An acknowledgement is due in 3 seconds, and an answer in 15 minutes.
        self.acknowledging, self.answering = Pace(8), Pace(2)
        self.fetch_limit = FetchLimit(now)
        claims = Claims(service, self._reach, now)
        self.subscriptions, self.alerts, self.outbox = Subscriptions(claims), Alerts(claims), Outbox(claims)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in players.COMMANDS:
            self.tree.add_command(command)
        self.tree.add_command(digest.group)
        # Apart, so that a slow Steam holds up no post that is ready.
        self._rounds = [tasks.loop(seconds=_ROUND_SECONDS)(job) for job in (self.compose, self.deliver, self.watch)]

    def _reach(self) -> Reach:
        count = self.shard_count or 1
        return Reach(self.application_id or 0, count, tuple(self.shard_ids or range(count)))

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=channels.PERMISSIONS)

    async def setup_hook(self) -> None:
        try:
            if await sync_if_changed(self.tree, self):
                log.info("Registered the commands with Discord")
        except discord.HTTPException as error:
            log.error("Could not register the commands; any earlier ones still work: %s", error)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers on %d shards", self.user, len(self.guilds), len(self.shards))
        for job in self._rounds:
            if not job.is_running():
                job.start()
        await self.subscriptions.keep_only(lambda guild_id: self.get_guild(guild_id) is not None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.subscriptions.leave(guild.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_click(interaction)

    async def compose(self) -> None:
        await self._work_off(self.subscriptions.compose_next, self._deliver_next)

    async def watch(self) -> None:
        self.fetch_limit.lapse()
        await self._work_off(self.alerts.check_next, self._deliver_next)

    async def deliver(self) -> None:
        await self._work_off(self._deliver_next)

    async def _deliver_next(self) -> bool:
        return await courier.deliver_next(self)

    async def _work_off(self, step: Callable[[], Awaitable[bool]], *then: Callable[[], Awaitable[bool]]) -> None:
        """Repeats a step until nothing is ready. A row that fails stays claimed, and so stops none of the others."""

        async def work() -> None:
            try:
                while await step():
                    for following in then:
                        await following()
            except Exception:
                log.exception("A background job failed, and will be tried again")

        await asyncio.gather(*(work() for _ in range(_SIDE_BY_SIDE)))

    async def close(self) -> None:
        for job in self._rounds:
            job.cancel()
        self.charts.close()
        await super().close()
