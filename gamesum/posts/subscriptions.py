"""A server's periodic digests."""

import logging
from collections.abc import Callable

import msgspec
from sqlalchemy import Connection

from db import posts as db
from gamesum.digest import Game
from gamesum.errors import GamesumError
from gamesum.posts.claims import Claims, proof
from gamesum.posts.limits import SUBSCRIPTIONS_PER_SERVER
from gamesum.posts.outbox import contents, enqueue
from gamesum.posts.schedule import HOUR, Schedule
from gamesum.posts.values import Bulletin, Post, Subscription
from gamesum.store.values import SteamError

log = logging.getLogger(__name__)

_CLAIM_SECONDS = 15 * 60
# A post waits this long for Steam. Then it goes out from what is stored, and the next one tells the rest.
_STEAM_PATIENCE = 3 * HOUR


class Subscriptions:
    def __init__(self, claims: Claims) -> None:
        self._claims, self._service, self._now = claims, claims.service, claims.now

    async def add(
        self, guild_id: int, channel_id: int, game: Game, schedule: Schedule, *, role_id: int | None, always: bool
    ) -> int:
        """Adding a game to a channel again changes its settings, and ends a pause. Gives the first post's time."""
        now = self._now()
        since = (await self._service.summary(game)).refreshed or now
        due = schedule.next_after(now)
        key = {"channel_id": channel_id, "app_id": game.app_id}
        bot_id = self._claims.reach().bot_id
        settings = {"bot_id": bot_id, "role_id": role_id, "always": always, "due": due, "try_at": due, "paused": None}
        settings |= msgspec.structs.asdict(schedule)

        def save(connection: Connection) -> None:
            db.lock(connection, guild_id)
            if existing := db.rows(connection, db.subscriptions, **key):
                db.update(connection, db.subscriptions, key, **settings)
                for post in msgspec.convert(db.rows(connection, db.outbox, **key), list[Post]):
                    body = msgspec.json.encode(msgspec.structs.replace(contents(post), role_id=role_id))
                    retry = {"try_at": now} if existing[0]["paused"] else {}
                    db.update(connection, db.outbox, key, bot_id=bot_id, body=body, **retry)
            elif db.count(connection, db.subscriptions, guild_id=guild_id) < SUBSCRIPTIONS_PER_SERVER:
                db.insert(connection, db.subscriptions, guild_id=guild_id, since=since, **key, **settings)
            else:
                raise GamesumError(
                    f"Sorry, a server can have {SUBSCRIPTIONS_PER_SERVER} digests. Make room with /digest remove."
                )

        await self._service.write(save)
        return due

    async def of_server(self, guild_id: int) -> list[Subscription]:
        rows = await self._service.read(db.rows, db.subscriptions, guild_id=guild_id)
        return msgspec.convert(rows, list[Subscription])

    async def remove(self, guild_id: int, **which: int) -> int:
        """A server's subscriptions with these column values, and their unsent posts. Gives the number of both."""

        def delete(connection: Connection) -> int:
            tables = db.subscriptions, db.outbox
            return sum(db.delete(connection, table, guild_id=guild_id, **which) for table in tables)

        return await self._service.write(delete)

    async def leave(self, guild_id: int) -> None:
        """Another Discord application on the same database may still be in that server."""
        if await self.remove(guild_id, bot_id=self._claims.reach().bot_id):
            await self._service.read(db.erase_deleted)

    async def keep_only(self, is_member: Callable[[int], bool]) -> None:
        """Forgets the servers that removed the bot while it was not running."""
        for guild_id in await self._service.read(db.guilds, **msgspec.structs.asdict(self._claims.reach())):
            if not is_member(guild_id):
                await self.leave(guild_id)

    async def preview(self, game: Game, subscription: Subscription | None) -> Bulletin:
        """What would be posted now. Without a subscription, it looks back a week."""
        digest = await self._service.summary(game)
        since = subscription.since if subscription else (digest.refreshed or self._now()) - 7 * 24 * HOUR
        news = await self._service.changes(game, since, looked=subscription.looked if subscription else 0)
        role_id = subscription.role_id if subscription else None
        return Bulletin(msgspec.structs.replace(digest, topics=()), news, role_id)

    async def compose_next(self) -> bool:
        """Deals with one subscription that is due, and says whether there was one."""
        subscription = await self._claims.take(db.subscriptions, Subscription, _CLAIM_SECONDS)
        if subscription is None:
            return False
        game = await self._service.resolve(subscription.app_id, stored_only=True)
        try:
            await self._service.refresh(game, background=True, max_age=HOUR)
        except SteamError as error:
            log.warning("Could not refresh %s for its digest: %s", game.app_id, error)
            if self._now() - subscription.due < _STEAM_PATIENCE:
                return True
        await self._service.write(self._decide, subscription, await self.preview(game, subscription))
        return True

    def _decide(self, connection: Connection, subscription: Subscription, bulletin: Bulletin) -> None:
        now, mine = self._now(), proof(db.subscriptions, subscription)
        if not (subscription.always or bulletin.news.worth_posting):
            # The baseline stays, so that a slow drift adds up to news.
            due = subscription.schedule.next_after(now)
            db.update(connection, db.subscriptions, mine, due=due, try_at=due, looked=bulletin.news.until, paused=None)
        elif db.update(connection, db.subscriptions, mine, try_at=subscription.try_at):  # the claim still holds
            address = {"guild_id": subscription.guild_id, "channel_id": subscription.channel_id}
            enqueue(connection, bulletin, now, bot_id=self._claims.reach().bot_id, **address)
