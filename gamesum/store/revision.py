"""One change to one stored game: reviews are taken in, read where they are new, summarized, and saved together."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from db import games as queries
from gamesum.digest import Digest
from gamesum.files.identity import distinct
from gamesum.model_version import model_version
from gamesum.review import Reading, Review
from gamesum.steam.limiter import Lane
from gamesum.steam.windows import Origin
from gamesum.store import records
from gamesum.store.analyst import Analyst
from gamesum.store.records import Draft, Kept, storable
from gamesum.store.storage import Lease, Storage
from gamesum.store.values import Update

_UNREAD = Reading((), -1.0)
_QUOTE_ROUNDS = 4


def _clean(review: Review) -> Review:
    texts = {name: getattr(review, name) for name in ("id", "text", "language", "author_id")}
    return replace(review, **{name: storable(text) for name, text in texts.items() if text})


def _reads_alike(first: Review, second: Review) -> bool:
    """Votes come and go, and a reading does not depend on them."""
    return replace(first, votes_up=second.votes_up, votes_funny=second.votes_funny, updated=second.updated) == second


class Revision:
    """Made under the game's lease."""

    def __init__(self, storage: Storage, analyst: Analyst, lease: Lease, lane: Lane, draft: Draft) -> None:
        self._storage, self._analyst, self._lease, self.lane = storage, analyst, lease, lane
        self.draft = draft
        self._counts: Counter[str] = Counter()
        self._next_number = draft.last_number + 1

    async def reread_for_new_model(self) -> bool:
        record = self.draft.record
        version = await asyncio.to_thread(model_version)
        outdated = record.reviews and record.model_version != version
        record.model_version = version
        if outdated:
            kept = await self._storage.read(records.kept_of, record.app_id)
            self.draft.changed |= {review_id: replace(each, reading=_UNREAD) for review_id, each in kept.items()}
            self._counts["reread"] = len(kept)
        return bool(outdated)

    async def take_fetched(self, fetched: Iterable[tuple[Review, Origin]], deleted: Iterable[str]) -> bool:
        """Says whether any review's content changed."""
        before = self._counts.total()
        await self._storage.read(self._take_fetched, list(fetched), list(deleted))
        return self._counts.total() > before

    async def take_imported(self, reviews: Sequence[Review]) -> None:
        await self._storage.read(self._take_imported, reviews)

    async def commit(self, verify: Callable[[list[Review]], Awaitable[bool]] | None = None) -> Update:
        """`verify` looks quoted reviews up on Steam, takes in what it finds, and says whether any has changed."""
        record = self.draft.record
        for remaining in reversed(range(_QUOTE_ROUNDS)):
            await self._read_unread()
            self.lane.report("summarizing")
            self.draft.revision = max(time.time_ns() // 1_000, record.revision + 1, self.draft.revision + 1)
            digest: Digest
            digest, doubtful = await self._analyst.view("drafted_digest", self.draft, reviews=record.reviews)
            if not (verify and doubtful and remaining and await verify(doubtful)):
                break
        record.asked = record.asked or int(time.time())

        def save(connection: Connection) -> None:
            self._lease.confirm(connection)
            records.save(connection, self.draft, digest)

        await self._storage.write(save)
        record.revision = self.draft.revision
        self.draft = replace(self.draft, previous=digest, last_number=self._next_number - 1, changed={}, deleted={})
        return Update(digest, **self._counts)

    def _held(self, connection: Connection, ids: list[str] | None) -> dict[str, Kept]:
        return records.kept_of(connection, self.draft.record.app_id, ids) | self.draft.changed

    def _take_fetched(self, connection: Connection, fetched: list[tuple[Review, Origin]], deleted: list[str]) -> None:
        forgotten = queries.forgotten_authors(connection)
        fetched = [(_clean(review), origin) for review, origin in fetched if review.author_id not in forgotten]
        held = self._held(connection, [*(review.id for review, _ in fetched), *deleted])
        for review, origin in fetched:
            self._put(review, origin, self.draft.record.visits, held)
        for review_id in (held.keys() & deleted) - self.draft.deleted.keys():
            self.draft.deleted[review_id] = held[review_id].number
            self.draft.record.reviews -= 1
            self._counts["deleted"] += 1

    def _take_imported(self, connection: Connection, reviews: Sequence[Review]) -> None:
        held = self._held(connection, None)
        # As if both were one file: an edit replaces its review, and another review with the same id is kept too.
        stored = {review_id: each.review for review_id, each in held.items()}
        forgotten = queries.forgotten_authors(connection)
        arriving = [_clean(review) for review in reviews if review.author_id not in forgotten]
        ids = {review.id for review in arriving}
        for review in distinct([*stored.values(), *arriving]):
            old = held.get(review.id)
            if not old or old.review != review or (old.origin != "file" and review.id in ids):
                self._put(review, "file", old.seen if old else 0, held)

    def _put(self, review: Review, origin: Origin, seen: int, held: Mapping[str, Kept]) -> None:
        if old := held.get(review.id):
            number, reading = old.number, old.reading if _reads_alike(old.review, review) else _UNREAD
            self._counts["edited"] += (old.review.text, old.review.voted_up) != (review.text, review.voted_up)
        else:
            number, reading = self._next_number, _UNREAD
            self._next_number += 1
            self.draft.record.reviews += 1
            self._counts["added"] += 1
        self.draft.changed[review.id] = Kept(number, origin, seen, review, reading)

    async def _read_unread(self) -> None:
        changed = self.draft.changed
        if unread := [each for each in changed.values() if each.reading is _UNREAD]:
            readings = await self._analyst.read([each.review for each in unread], self.lane)
            for each, reading in zip(unread, readings, strict=True):
                changed[each.review.id] = replace(each, reading=reading)
