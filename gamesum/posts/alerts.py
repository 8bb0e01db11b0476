"""Users' requests to be told, once, when a complaint has fallen."""

import logging

import msgspec
from sqlalchemy import Connection

from db import posts as db
from gamesum.digest import Digest, Topic
from gamesum.errors import GamesumError
from gamesum.posts.claims import Claims, proof
from gamesum.posts.limits import ALERTS_PER_USER
from gamesum.posts.outbox import enqueue
from gamesum.posts.schedule import DAY
from gamesum.posts.values import Alert, Fixed
from gamesum.store.values import SteamError

log = logging.getLogger(__name__)


class Alerts:
    def __init__(self, claims: Claims) -> None:
        self._claims, self._service, self._now = claims, claims.service, claims.now

    async def add(self, user_id: int, digest: Digest, topic: Topic) -> None:
        """Asking twice keeps the first request's baseline."""
        now = self._now()
        key = {"user_id": user_id, "app_id": digest.game.app_id, "topic_id": topic.id}
        values = {"bot_id": self._claims.reach().bot_id, "since": digest.refreshed or now, "try_at": now + DAY}

        def save(connection: Connection) -> None:
            db.lock(connection, user_id)
            if db.count(connection, db.alerts, **key):
                return
            if db.count(connection, db.alerts, user_id=user_id) >= ALERTS_PER_USER:
                raise GamesumError(f"Sorry, each person can have {ALERTS_PER_USER} alerts. /forget clears yours.")
            db.insert(connection, db.alerts, topic=msgspec.json.encode(topic), **key, **values)

        await self._service.write(save)

    async def of_user(self, user_id: int) -> list[Alert]:
        return msgspec.convert(await self._service.read(db.rows, db.alerts, user_id=user_id), list[Alert])

    async def cancel(self, alert: Alert) -> None:
        await self._service.write(
            db.delete, db.alerts, user_id=alert.user_id, app_id=alert.app_id, topic_id=alert.topic_id
        )

    async def forget(self, user_id: int) -> int:
        """Deletes all that is stored about a user, and gives the number of alerts."""

        def delete(connection: Connection) -> int:
            return sum(db.delete(connection, table, user_id=user_id) for table in (db.alerts, db.outbox))

        if deleted := await self._service.write(delete):
            await self._service.read(db.erase_deleted)
        return deleted

    async def check_next(self) -> bool:
        """Checks one alert that has not been checked for a day, and says whether there was one."""
        alert = await self._claims.take(db.alerts, Alert, DAY)
        if alert is None:
            return False
        game = await self._service.resolve(alert.app_id, stored_only=True)
        try:
            game = (await self._service.refresh(game, background=True, max_age=DAY / 2)).digest.game
        except SteamError as error:
            log.warning("Could not refresh %s for an alert: %s", game.app_id, error)
        topic = msgspec.json.decode(alert.topic, type=Topic)
        if game.adult_only:  # rated so since the request, and a direct message is never age-restricted
            await self.cancel(alert)
        elif not game.restricted and (change := await self._service.complaint_fall(game, topic, alert.since)):
            await self._service.write(self._finish, alert, Fixed(game, change, alert.since))
        return True

    def _finish(self, connection: Connection, alert: Alert, fixed: Fixed) -> None:
        if db.delete(connection, db.alerts, **proof(db.alerts, alert)):
            enqueue(connection, fixed, self._now(), bot_id=self._claims.reach().bot_id, user_id=alert.user_id)
