"""The one door to stored games and Steam, for the CLI and the bot."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from msgspec.structs import replace

from db import games as queries
from gamesum.aspects import ASPECTS, aspect_or_term
from gamesum.digest import Digest, Game, Quote, Topic
from gamesum.errors import GamesumError
from gamesum.insights.values import DAY, Answer, Change, Comparison, News, Patch, Period, Trend
from gamesum.review import Entry, Review
from gamesum.settings import Settings
from gamesum.steam.finder import Finder
from gamesum.steam.limiter import API, Lane, Limiter
from gamesum.steam.names import LARGEST_APP_ID
from gamesum.store import records
from gamesum.store.jobs import Jobs
from gamesum.store.records import Record
from gamesum.store.storage import Storage
from gamesum.store.values import (
    Check,
    Choice,
    Outcome,
    Progress,
    Pruned,
    SteamError,
    StorageError,
    StoredGame,
    Update,
)

if TYPE_CHECKING:
    from gamesum.store.analyst import Analyst
    from gamesum.store.updating import Updater
    from gamesum.workers import Workers

T = TypeVar("T")

STALE_AFTER = DAY
PRUNE_AFTER = 90 * DAY
_FRESH_WHEN_SCARCE = 20 * 3_600  # under a day, so that a daily post always has a new refresh
_VIEWS_KEPT = 64


class Service:
    """`async with Service(Settings.from_environment()) as service`. No method blocks the event loop.

    Failures are GamesumErrors. Methods that take a `Game` want one from `resolve`, and fetch it if it is not stored.
    """

    def __init__(self, settings: Settings, *, workers: "Workers | None" = None, resident: bool = False) -> None:
        """`resident` is for the bot: analysis runs in other processes, new games are deepened, and old ones pruned."""
        self._settings, self._workers, self._resident = settings, workers, resident
        self._storage = Storage(settings.database_url)
        self._limiter = Limiter(self._storage, settings.steam_budget)
        self._finder = Finder(self._storage, settings, self._limiter)
        self._jobs = Jobs(resident=resident)
        self._views: dict[tuple[object, ...], Any] = {}
        self._notes: dict[int, asyncio.Task[None]] = {}
        self._next_prune = time.monotonic() + DAY / 24

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Cancels background work, which loses nothing that is stored."""
        await self._jobs.cancel()
        await asyncio.gather(*self._notes.values(), self._finder.close())
        if "_analyst" in vars(self):
            await asyncio.to_thread(self._analyst.close)
        await asyncio.to_thread(self._storage.close)

    @property
    def busy(self) -> bool:
        """Whether background work (a stale summary's refresh, deepening) is under way."""
        return self._jobs.busy

    async def settle(self) -> list[Exception]:
        """Waits for background work, and gives its failures."""
        return await self._jobs.settle()

    # Finding games

    async def resolve(self, query: str | int, *, stored_only: bool = False) -> Game:
        """A name, app id or store URL. Needs no Steam for a stored game. AmbiguousGameError carries `.choices`."""
        return await self._finder.resolve(str(query), stored_only=stored_only)

    async def rated(self, game: Game) -> Game:
        """With its age rating, if that was unknown and Steam's store answers now."""
        if game.adult_only is None:
            with suppress(SteamError):
                details = await self._finder.details(Lane(True), _app_id(game))
                game = replace(game, adult_only=bool(details and details.adult_only))
                await self.write(queries.change_game, game.app_id, adult_only=game.adult_only)
        return game

    async def suggest(self, text: str, *, limit: int = 25, seconds: float = 1.5) -> list[Choice]:
        """Autocomplete. Answers within `seconds`, and never raises for Steam."""
        return await self._finder.suggest(text, limit, seconds)

    async def is_stored(self, game: Game) -> bool:
        """False means that asking about it costs a new-game fetch."""
        record = await self.read(records.record_of, _app_id(game))
        return bool(record and record.refreshed)

    async def games(self) -> list[StoredGame]:
        return [
            StoredGame(record.game, record.reviews, record.refreshed, record.imported, watched)
            for record, watched in await self.read(records.every_record)
            if record.refreshed
        ]

    # Asking about a game

    async def summary(
        self, game: Game, *, period: Period = "all", aspect: str | None = None, progress: Progress | None = None
    ) -> Digest:
        """At once if it is stored. One older than a day is refreshed behind it. `aspect` may also be a term."""
        aspect = None if aspect is None else aspect_or_term(aspect)
        if period == "all" and aspect is None:
            return (await self._current(game, progress))[1]
        return cast(Digest, await self._view("period_digest", [game], period, aspect, progress=progress))

    async def history(self, game: Game) -> list[Digest]:
        """The stored summaries, the newest first."""
        return await self.read(records.digests_of, _app_id(game))

    async def stored_summary(self, query: str) -> Digest | None:
        """Autocomplete's: it neither fetches nor refreshes."""
        stored = await self.read(records.latest, _app_id(await self.resolve(query, stored_only=True)))
        return stored[1] if stored else None

    async def entries(self, game: Game, *, progress: Progress | None = None) -> list[Entry]:
        await self._current(game, progress)
        return await self.read(records.stored_entries, _app_id(game))

    async def patches(self, game: Game) -> list[Patch]:
        """The oldest first."""
        await self._current(game, None)
        return await self.read(records.patches_of, _app_id(game))

    async def reviews_behind(
        self, game: Game, point_id: str, *, period: Period = "all", aspect: str | None = None
    ) -> list[Quote]:
        """Quotes from the reviews counted in a point of `summary(game, period=…, aspect=…)`, the best first."""
        digest = await self.summary(game, period=period, aspect=aspect)
        topic = next((topic for topic in digest.topics if topic.id == point_id), None)
        if topic is None:
            raise GamesumError("That point is no longer in this game's summary. Ask for the summary again.")
        return cast(list[Quote], await self._view("reviews_behind", [game], topic, period, digest.about))

    async def compare(self, game: Game, other: Game, *, progress: Progress | None = None) -> Comparison:
        if game.app_id == other.app_id:
            raise GamesumError(f"Both of those are {game.name}. Name two different games.")
        return cast(Comparison, await self._view("comparison", [game, other], progress=progress))

    async def ask(self, game: Game, question: str, *, progress: Progress | None = None) -> Answer:
        return cast(Answer, await self._view("answer", [game], question, progress=progress))

    async def trend(self, game: Game, aspect: str | None = None, *, progress: Progress | None = None) -> Trend:
        _check_aspect(aspect)
        return cast(Trend, await self._view("trend_of", [game], aspect, progress=progress))

    async def changes(self, game: Game, since: int, *, looked: int = 0) -> News:
        return cast(News, await self._view("news_since", [game], since, looked))

    async def complaint_fall(self, game: Game, topic: Topic, since: int) -> Change | None:
        """The change, if this complaint has measurably fallen since then."""
        return cast(Change | None, await self._view("complaint_fall", [game], topic, since))

    # Changing what is stored

    async def refresh(
        self, game: Game, *, background: bool = False, max_age: float = 0, progress: Progress | None = None
    ) -> Update:
        """Fetches what is new or edited, unless that was done in the last `max_age` seconds, and deepens.

        While Steam's budget is scarce, any `max_age` stretches to most of a day. A game that many servers watch, each
        at its own hour, then costs about one refresh a day.
        """
        record = await self.read(records.record_of, _app_id(game))
        if not record or not record.refreshed:
            first = await self._first(game, not background, progress)
            rest = await self._refresh(game, None, not background, progress)
            return Update(rest.digest, first.added + rest.added, rest.edited, rest.deleted, rest.reread)
        if not background:
            self._note_asked(record)
        if max_age and await self._limiter.is_scarce(API):
            max_age = max(max_age, _FRESH_WHEN_SCARCE)
        fresh = max_age and time.time() - record.refreshed < max_age
        return await self._refresh(game, None if fresh else record.visits, not background, progress)

    async def refresh_all(
        self, *, stale_only: bool = False, progress: Progress | None = None
    ) -> AsyncIterator[Outcome]:
        """Goes on past a failing game, and resumes after an interruption. Prunes first."""
        from gamesum.model_version import model_version

        await self.prune()
        version = await asyncio.to_thread(model_version)
        wanted = await self.write(records.to_refresh, int(time.time()) - STALE_AFTER, version, stale_only=stale_only)
        for number, record in enumerate(wanted, 1):
            try:
                # `--stale` takes an imported game only to read it again, which needs no Steam.
                visits = None if stale_only and record.import_only else record.visits
                outcome = Outcome(
                    record.game, number, len(wanted), await self._refresh(record.game, visits, False, progress)
                )
            except GamesumError as error:
                outcome = Outcome(record.game, number, len(wanted), error=error)
            with suppress(StorageError):  # then the next run takes it again
                await self.write(queries.change_game, record.app_id, due=False)
            yield outcome

    async def import_reviews(
        self, game: Game, reviews: Sequence[Review], *, progress: Progress | None = None
    ) -> Update:
        """`game` is `Game(app_id, name)`. Importing twice adds nothing."""
        _app_id(game)
        return await self._updater.import_reviews(game, reviews, Lane(True, [progress] if progress else []))

    async def remove(self, game: Game) -> None:
        await self._updater.remove(game)

    async def forget_reviewer(self, steam_id: str, *, progress: Progress | None = None) -> int:
        """Deletes a reviewer's reviews and the summaries that quote them, for good. Gives the number of reviews."""
        if not re.fullmatch(r"7656[0-9]{13}", steam_id):
            raise GamesumError("Give a SteamID: the 17 digits after /profiles/ in the link to one of their reviews.")
        return await self._updater.forget(steam_id, Lane(True, [progress] if progress else []))

    async def prune(self) -> Pruned:
        """Deletes games not asked for, and superseded summaries, after 90 days. Imported and watched games stay."""
        return Pruned(*await self.write(queries.prune, int(time.time()) - PRUNE_AFTER))

    async def backup(self, path: Path) -> dict[str, int]:
        """Every table, into one new file. Gives the rows per table."""
        from db import backups

        return await self.read(backups.write, path)

    async def restore(self, path: Path, *, replace: bool = False) -> dict[str, int]:
        """Refuses a database that holds data, unless `replace`."""
        from db import backups

        return await self.write(backups.restore, path, replace=replace)

    async def doctor(self) -> list[Check]:
        """Checks the settings, the database, the models, Steam and the token's form."""
        from gamesum.store import doctor

        return await doctor.examine(self._settings, self._storage)

    # For modules whose tables share the database

    async def read(self, query: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        """`query(connection, *arguments, **options)` in a thread, on one snapshot."""
        return await self._storage.read(query, *arguments, **options)

    async def write(self, change: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        """The same in one committed transaction."""
        return await self._storage.write(change, *arguments, **options)

    # Showing a stored summary needs neither of these two, so they are imported late.

    @cached_property
    def _analyst(self) -> "Analyst":
        from gamesum.store.analyst import Analyst

        return Analyst(self._storage, self._workers, resident=self._resident)

    @cached_property
    def _updater(self) -> "Updater":
        from gamesum.store.updating import Updater

        return Updater(self._storage, self._finder, self._analyst)

    async def _first(self, game: Game, urgent: bool, progress: Progress | None) -> Update:
        key = ("first", game.app_id)
        return await self._jobs.share(
            key, lambda lane: self._updater.first(game, lane), urgent=urgent, progress=progress
        )

    async def _refresh(self, game: Game, visits: int | None, urgent: bool, progress: Progress | None = None) -> Update:
        key = ("refresh", game.app_id, visits)
        return await self._jobs.share(
            key, lambda lane: self._updater.refresh(game, lane, visits), urgent=urgent, progress=progress
        )

    async def _current(self, game: Game, progress: Progress | None) -> tuple[Record, Digest]:
        while not (stored := await self.read(records.latest, _app_id(game))):
            await self._first(game, True, progress)
        record = stored[0]
        self._note_asked(record)
        stale = time.time() - record.refreshed > STALE_AFTER
        if not record.import_only and (stale or (self._resident and not record.depth)):
            # In a terminal, someone is waiting for the command to end.
            visits, urgent = record.visits if stale else None, not self._resident
            self._jobs.run_behind(f"Refreshing app {record.app_id}", lambda: self._refresh(game, visits, urgent))
        if self._resident and time.monotonic() > self._next_prune:
            self._next_prune = time.monotonic() + DAY
            self._jobs.run_behind("Pruning", self.prune)
        return stored

    def _note_asked(self, record: Record) -> None:
        """For pruning. An answer neither waits for this write nor fails with it."""

        async def note() -> None:
            with suppress(StorageError):
                await self.write(queries.change_game, record.app_id, asked=int(time.time()))
            del self._notes[record.app_id]

        if time.time() - record.asked > DAY and record.app_id not in self._notes:
            self._notes[record.app_id] = asyncio.create_task(note())

    async def _view(self, name: str, games: list[Game], *arguments: object, progress: Progress | None = None) -> Any:
        """A function of `gamesum.store.views`. Its result is kept for the day, or until a game changes."""
        stored = [(await self._current(game, progress))[0] for game in games]
        now = int(time.time())
        key = (name, repr(arguments), now // DAY, *((each.app_id, each.revision) for each in stored))

        async def work(lane: Lane) -> Any:
            lane.report("summarizing")
            ids, size = [each.app_id for each in stored], sum(each.reviews for each in stored)
            self._views[key] = result = await self._analyst.view(name, *ids, *arguments, now, reviews=size)
            if len(self._views) > _VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            return result

        return (
            self._views[key]
            if key in self._views
            else await self._jobs.share(key, work, urgent=True, progress=progress)
        )


def _app_id(game: Game) -> int:
    if not game.app_id or not 0 < game.app_id <= LARGEST_APP_ID:
        raise GamesumError(f"{game.name} needs an app id from 1 to {LARGEST_APP_ID}.")
    return game.app_id


def _check_aspect(aspect: str | None) -> None:
    if aspect is not None and aspect not in ASPECTS:
        raise GamesumError(f'There is no aspect called "{aspect}". Use one of: {", ".join(ASPECTS)}.')
