"""Posts that are composed and not yet known to have arrived."""

import secrets

import msgspec
from sqlalchemy import Connection

from db import posts as db
from gamesum.posts.claims import Claims, proof
from gamesum.posts.schedule import DAY, HOUR
from gamesum.posts.values import Bulletin, Fixed, Post, Subscription

# A sender must be done well within this. It is also how long a dead one holds up its post.
CLAIM_SECONDS = 120
_ALERT_PATIENCE = 7 * DAY


def enqueue(connection: Connection, body: Bulletin | Fixed, now: int, **address: int) -> None:
    key = secrets.token_hex(10)
    times = {"created": now, "try_at": now}
    db.insert(
        connection, db.outbox, key=key, app_id=body.game.app_id, body=msgspec.json.encode(body), **times, **address
    )


def contents(post: Post) -> Bulletin | Fixed:
    decoded: Bulletin | Fixed = msgspec.json.decode(post.body, type=Bulletin | Fixed)
    return decoded


def _its_subscription(post: Post) -> db.Row:
    return {"channel_id": post.channel_id, "app_id": post.app_id}


class Outbox:
    def __init__(self, claims: Claims) -> None:
        self._claims, self._write, self._now = claims, claims.service.write, claims.now

    async def take(self) -> Post | None:
        return await self._claims.take(db.outbox, Post, CLAIM_SECONDS)

    async def begin_sending(self, post: Post) -> bool:
        """Whether to send a post that is known not to have arrived. From here on it may have."""
        now, mine = self._now(), proof(db.outbox, post)
        if post.channel_id and now - post.created > DAY:
            # Its subscription is still due and has the same baseline, so a fresh post will take its place.
            await self._write(db.delete, db.outbox, **mine)
            return False
        return bool(await self._write(db.update, db.outbox, mine, tried=now))

    async def arrived(self, post: Post) -> None:
        """Only now does a subscription move on, and to its next time from now: missed ones are not made up."""
        body = contents(post)

        def finish(connection: Connection) -> None:
            if db.delete(connection, db.outbox, key=post.key) and isinstance(body, Bulletin):
                for row in db.rows(connection, db.subscriptions, **_its_subscription(post)):
                    due = msgspec.convert(row, Subscription).schedule.next_after(self._now())
                    until = body.news.until or post.created
                    # A handful of reviews is no verdict, so the baseline stays and many handfuls can add up to one.
                    moved = {"due": due, "try_at": due, "looked": until} | (
                        {} if body.news.handful else {"since": until}
                    )
                    db.update(connection, db.subscriptions, _its_subscription(post), paused=None, **moved)

        await self._write(finish)

    async def refused(self, post: Post, reason: str) -> None:
        """Keeps the post for another try, and pauses its subscription until one succeeds."""
        now, mine = self._now(), proof(db.outbox, post)

        def hold(connection: Connection) -> None:
            if post.user_id and now - post.created > _ALERT_PATIENCE:
                db.delete(connection, db.outbox, **mine)
            elif db.update(connection, db.outbox, mine, try_at=now + (DAY if post.user_id else HOUR)):
                db.update(connection, db.subscriptions, _its_subscription(post), paused=reason)

        await self._write(hold)
