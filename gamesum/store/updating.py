"""Brings stored games up to date, from Steam or from a file. One game is only ever in one process's hands."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from db import games as queries
from db.posts import erase_deleted
from gamesum.digest import Game
from gamesum.insights.values import DAY, STEAM_LAG
from gamesum.review import Review
from gamesum.steam.finder import Finder
from gamesum.steam.limiter import Lane
from gamesum.store import records
from gamesum.store.analyst import Analyst
from gamesum.store.records import Draft, Record, storable
from gamesum.store.revision import Revision
from gamesum.store.storage import Storage
from gamesum.store.values import SteamError, UnknownGameError, Update

if TYPE_CHECKING:
    from gamesum.steam.sampling import Sampler

FIRST_REQUESTS = 12
DEPTH = 3_000  # at 2,000, one very large game in six has an aspect's share more than 2 points off
WATCHED_DEPTH = 10_000

_DESCRIBE_EVERY = 7 * DAY
_PROBES = 3
_LEAST_PAGES = 3  # where finding the game took many requests, the patches wait for the next visit


class Updater:
    def __init__(self, storage: Storage, finder: Finder, analyst: Analyst) -> None:
        self._storage, self._finder, self._analyst = storage, finder, analyst

    async def first(self, game: Game, lane: Lane) -> Update:
        """A digest from the first pages, unless another process has just stored one."""
        async with self._revising(game, lane, create=True) as revision:
            if revision.draft.previous:
                return Update(revision.draft.previous)
            await revision.reread_for_new_model()
            return await self._visit(revision, catch_up=True, deepen=False)

    async def refresh(self, game: Game, lane: Lane, visits: int | None) -> Update:
        """Catches up, unless the game's `visits` are no longer these because someone else has; then deepens."""
        async with self._revising(game, lane) as revision:
            record, previous = revision.draft.record, revision.draft.previous
            reread = await revision.reread_for_new_model()
            catch_up = record.visits == visits
            if record.import_only:
                return await self._refresh_imported(revision, reread=reread, catch_up=catch_up)
            if previous and not (catch_up or reread) and record.depth >= await self._depth(record):
                return Update(previous)
            return await self._visit(revision, catch_up=catch_up, deepen=True)

    async def import_reviews(self, game: Game, reviews: Sequence[Review], lane: Lane) -> Update:
        async with self._revising(game, lane, create=True) as revision:
            record, previous = revision.draft.record, revision.draft.previous
            await revision.reread_for_new_model()
            await revision.take_imported(reviews)
            record.imported = True
            record.name = record.name if record.described else storable(game.name)
            if previous and not revision.draft.changed and previous.game == record.game:
                return Update(previous)
            record.refreshed = record.refreshed if record.visits else int(time.time())
            return await revision.commit()

    async def remove(self, game: Game) -> None:
        async with self._storage.lease(f"game {game.app_id}"):
            await self._storage.write(records.remove, game.app_id)

    async def forget(self, author_id: str, lane: Lane) -> int:
        """Each step can be repeated, so running it again finishes an interrupted run."""
        await self._storage.write(queries.forget_author, author_id)
        written = await self._storage.read(queries.written_by, author_id)
        for app_id in {app_id for app_id, _ in written}:
            async with self._revising(Game(app_id, f"App {app_id}"), lane) as revision:
                await revision.reread_for_new_model()
                await revision.take_fetched((), [review_id for its, review_id in written if its == app_id])
                revision.draft.previous = await self._storage.read(records.without_lone_topics, revision.draft)
                await revision.commit()
        await self._storage.write(queries.drop_digests_holding, f"/profiles/{author_id}/")  # a quote's link
        await self._storage.read(erase_deleted)
        return len(written)

    @asynccontextmanager
    async def _revising(self, game: Game, lane: Lane, *, create: bool = False) -> AsyncIterator[Revision]:
        async with self._storage.lease(f"game {game.app_id}", waiting=partial(lane.report, "waiting")) as lease:
            assert lease and game.app_id
            draft = await self._storage.read(records.draft_of, game.app_id)
            if not draft and not create:
                raise UnknownGameError(f"{game.name} has just been removed. Ask again to fetch it.")
            draft = draft or Draft(Record(game.app_id, storable(game.name), game.header_image, game.adult_only))
            yield Revision(self._storage, self._analyst, lease, lane, draft)

    async def _depth(self, record: Record) -> int:
        return WATCHED_DEPTH if await self._storage.read(queries.is_watched, record.app_id) else DEPTH

    async def _refresh_imported(self, revision: Revision, *, reread: bool, catch_up: bool) -> Update:
        record, previous = revision.draft.record, revision.draft.previous
        record.due = False
        # Saved before Steam is asked, so that a new model reaches imported games offline too.
        update = await revision.commit() if reread or not previous else Update(previous)
        if catch_up and await self._came_from_steam(record, revision.lane):
            return await self._visit(revision, catch_up=True, deepen=True)
        return update

    async def _came_from_steam(self, record: Record, lane: Lane) -> bool:
        """An import's app id may be made up, and another game's reviews must never be mixed in."""
        from gamesum.steam.client import between

        index = await self._storage.read(queries.review_index, record.app_id)
        dated = await asyncio.to_thread(sorted, ((row[2], row[0]) for row in index if row[2] and row[0].isdecimal()))
        ids = {review_id for _, review_id in dated}
        for created, _ in dated[:: -max(1, -(-len(dated) // _PROBES))]:
            page = await self._finder.steam.page(lane, record.app_id, languages=["all"], **between(1, created + 60))
            if any(review.id in ids for review in page.reviews):
                record.edits_until = dated[-1][0]
                return True
        return False

    async def _visit(self, revision: Revision, *, catch_up: bool, deepen: bool) -> Update:
        from gamesum.steam.sampling import Sampler

        draft, lane, record = revision.draft, revision.lane, revision.draft.record
        lane.report("fetching")
        index = await self._storage.read(queries.review_index, record.app_id)
        sampler = await asyncio.to_thread(Sampler, self._finder.steam, lane, record.app_id, draft.windows, index)
        if catch_up or not record.visits:
            await self._catch_up(draft, sampler, lane)
        if deepen:
            record.depth = await self._depth(record)
            await sampler.deepen(record.depth)
        draft.windows, record.due = sampler.windows, False
        await revision.take_fetched(sampler.fetched.values(), sampler.deleted)

        async def verify(quoted: list[Review]) -> bool:
            sampler.fetched.clear()
            for review in quoted:
                await sampler.verify(review.id, review.created or 0)
            return await revision.take_fetched(sampler.fetched.values(), sampler.deleted)

        return await revision.commit(verify)

    async def _catch_up(self, draft: Draft, sampler: "Sampler", lane: Lane) -> None:
        record, steam, started = draft.record, self._finder.steam, int(time.time())
        budget = lane.requests + FIRST_REQUESTS - self._finder.take_spent(record.app_id)
        if started - record.described > _DESCRIBE_EVERY:
            with suppress(SteamError):  # the reviews matter more, and the next visit asks again
                if details := await self._finder.details(lane, record.app_id):
                    record.name, record.header_image = storable(details.name.strip()), details.header_image
                    record.adult_only, record.free, record.described = details.adult_only, details.is_free, started
                record.adult_only = bool(record.adult_only)  # the store has answered, and a delisted game has no rating
        draft.score = await steam.score(lane, record.app_id, free=record.free)
        if record.visits or lane.requests + _LEAST_PAGES < budget:
            await self._fetch_patches(draft, lane)
        record.visits += 1
        if record.visits == 1:
            record.steam_total = await sampler.begin(max(budget - lane.requests, 1))
        else:
            total, every_edit = await sampler.fetch_edits(record.edits_until)
            if total != record.steam_total or not every_edit:
                record.last_loss = record.visits
            if every_edit and total < record.steam_total:
                await sampler.find_deleted(total)
            record.steam_total = total + await sampler.fetch_new()
        imported_edits_pending = record.visits == 1 and record.edits_until
        if not (imported_edits_pending or sampler.edits_withheld):
            record.edits_until = max(record.edits_until, min(sampler.newest_edit, started - STEAM_LAG))
        record.refreshed = started

    async def _fetch_patches(self, draft: Draft, lane: Lane) -> None:
        with suppress(SteamError):
            patches = await self._finder.steam.patches(lane, draft.record.app_id)
            listed = [replace(each, title=storable(each.title)) for each in patches]
            # The feed holds only the latest news. By date, as a reworded note is not a new patch.
            draft.patches = sorted(
                {each.date: each for each in (*draft.patches, *listed)}.values(), key=lambda p: p.date
            )
