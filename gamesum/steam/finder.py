"""From what someone typed to a game: among those stored first, and then on Steam."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from db import games as queries
from gamesum.digest import Game
from gamesum.errors import GamesumError
from gamesum.settings import Settings
from gamesum.steam import names
from gamesum.steam.limiter import Lane, Limiter
from gamesum.steam.names import Fit, Title
from gamesum.store import records
from gamesum.store.storage import Storage
from gamesum.store.values import AmbiguousGameError, Choice, SteamError, UnknownGameError

if TYPE_CHECKING:
    from gamesum.steam.client import Steam
    from gamesum.steam.replies import Details

T = TypeVar("T")

_REMEMBER_SECONDS = 600
_REMEMBERED = 2_000
_MOST_LOOKUPS = 4
_MOST_CHOICES = 10
_SECONDS_WHEN_STORED = 2.0
_BY_ID = "Check the spelling, or give its app id or store URL."


def described(app_id: int, details: "Details") -> Game:
    return Game(app_id, details.name.strip(), details.header_image, details.adult_only)


class Finder:
    def __init__(self, storage: Storage, settings: Settings, limiter: Limiter) -> None:
        self._storage = storage
        self._settings = settings
        self._limiter = limiter
        self._answers: dict[tuple[str, Any], tuple[float, Lane, asyncio.Task[Any]]] = {}
        self._seen: dict[int, Title] = {}  # in searches: they answer autocomplete when Steam does not
        self._offered: list[Title] = []  # the stored games, as last read: they answer when the database is slow
        self._adult: set[int] = set()  # never suggested; a search alone does not tell which they are
        self._unrated: set[int] = set()  # stored while the store was down, and not suggested either
        self._spent: dict[int, int] = {}

    @cached_property
    def steam(self) -> "Steam":
        from gamesum.steam.client import Steam  # a stored game needs no aiohttp

        return Steam(self._settings, self._limiter)

    async def resolve(self, query: str, *, stored_only: bool) -> Game:
        query = " ".join(records.storable(query).split())
        if not query or len(query) > names.LONGEST_QUERY:
            raise UnknownGameError(
                f"Give a game's name, app id or store URL, in {names.LONGEST_QUERY} characters at most."
            )
        app_id = names.app_id_in(query)
        if app_id is not None and not 0 < app_id <= names.LARGEST_APP_ID:
            app_id = None
        stored = await self._storage.read(records.find, app_id, names.name_key(query))
        if len(stored) > 1:
            raise AmbiguousGameError(query, self._choices([Title(game.app_id or 0, game.name) for game in stored]))
        if stored:
            return stored[0]
        near = [] if app_id else await self._stored_matches(query)
        likely = [title for fit, title in near if fit == near[0][0] <= Fit.MISSPELLED]
        if stored_only:
            # No guessing: this is how a game is chosen for removal.
            hint = f" Did you mean {near[0][1].name} ({near[0][1].app_id})?" if near else ""
            raise UnknownGameError(f'"{query}" is not stored.{hint} `gamesum list` shows what is.')
        lane = Lane(urgent=True)
        try:
            async with asyncio.timeout(_SECONDS_WHEN_STORED if len(likely) == 1 else None):
                game = await self._by_id(lane, app_id) if app_id else None
                if not game and app_id and not query.isdigit():
                    raise UnknownGameError(f"Steam has no app {app_id}. Check the address.")
                game = game or await self._by_name(lane, query, [title for _, title in near], exact=bool(app_id))
        except (SteamError, TimeoutError):
            if len(likely) != 1:
                raise
            return await self.resolve(str(likely[0].app_id), stored_only=True)
        _put(self._spent, game.app_id or 0, max(lane.requests, self._spent.get(game.app_id or 0, 0)))
        return game

    def take_spent(self, app_id: int) -> int:
        """The requests that finding a game took, which count towards its first digest."""
        return self._spent.pop(app_id, 0)

    async def details(self, lane: Lane, app_id: int) -> "Details | None":
        details = await self._once(lane, ("details", app_id), lambda: self.steam.details(lane, app_id))
        if details and details.adult_only:
            self._adult.add(app_id)
        return details

    async def suggest(self, text: str, limit: int, seconds: float) -> list[Choice]:
        text = " ".join(records.storable(text[: names.LONGEST_QUERY]).split())
        found: list[Title] = []
        with suppress(GamesumError, TimeoutError):
            async with asyncio.timeout(seconds * 0.85):
                self._offered = await self._stored_titles()
                if len(text) > 2 and not names.app_id_in(text):
                    # Not urgent: keystrokes must leave the people's third of the budget to real questions.
                    lane = Lane(urgent=False)
                    await self._search(lane, text, found)
                    for title in _namesakes(found)[:_MOST_LOOKUPS]:
                        await self.details(lane, title.app_id)
        found = self._showable(found)
        known = self._showable([*self._offered, *found, *self._seen.values()])
        return list(self._choices(await asyncio.to_thread(_suggested, text, known, found, limit)))

    async def close(self) -> None:
        tasks = [task for _, _, task in self._answers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if "steam" in vars(self):
            await self.steam.close()

    async def _stored_titles(self) -> list[Title]:
        rows = await self._storage.read(lambda connection: [(Title(*r[:2]), r[2]) for r in queries.names(connection)])
        self._adult.update(title.app_id for title, adult in rows if adult)
        self._unrated = {title.app_id for title, adult in rows if adult is None}
        return [title for title, _ in rows]

    def _showable(self, titles: list[Title]) -> list[Title]:
        return [title for title in titles if title.app_id not in self._adult and title.app_id not in self._unrated]

    async def _stored_matches(self, query: str) -> list[tuple[Fit, Title]]:
        return await asyncio.to_thread(names.ranked, query, await self._stored_titles())

    async def _by_id(self, lane: Lane, app_id: int) -> Game | None:
        outage = None
        try:
            if details := await self.details(lane, app_id):
                return described(app_id, details)
        except SteamError as error:
            outage = error
        # The reviews of a delisted game are still served, and so are any game's when only the store is down.
        if await self._once(lane, ("exists", app_id), lambda: self.steam.has_reviews(lane, app_id)):
            name = self._seen[app_id].name if app_id in self._seen else f"App {app_id}"
            return Game(app_id, name, adult_only=None if outage else False)
        if outage:
            raise outage
        return None

    async def _by_name(self, lane: Lane, query: str, stored: list[Title], *, exact: bool) -> Game:
        found: list[Title] = []
        try:
            await self._search(lane, query, found)
        except SteamError as error:
            if not exact:  # a number that is no app is seldom a name
                raise SteamError(f"{error} An app id or a store URL needs no search.") from None
        titles = _each_once(*found, *stored)
        fits = [
            (fit, title)
            for fit, title in names.ranked(query, titles)
            if fit <= (Fit.EXACT if exact else Fit.PART) and not names.is_extra(title.name, query)
        ]
        if not fits:
            if exact:
                raise UnknownGameError(f"Steam has no app {query}. Check the number, or give the game's name.")
            near = [title.name for title in self._showable(titles)[:3]]
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            raise UnknownGameError(f'Steam has no game called "{query}".{hint} {_BY_ID}')
        best = fits[0][0]
        candidates = names.without_add_ons([title for fit, title in fits if fit == best])
        if len(candidates) == 1 and candidates[0] in stored:
            return await self.resolve(str(candidates[0].app_id), stored_only=True)
        if len(candidates) <= _MOST_LOOKUPS:
            try:
                pages = {title: await self.details(lane, title.app_id) for title in candidates}
            except SteamError:
                if len(candidates) > 1 or best != Fit.EXACT:  # only the page tells a game from its DLC
                    raise
                return Game(candidates[0].app_id, candidates[0].name, adult_only=None)
            candidates = [title for title, page in pages.items() if not page or page.type == "game"] or candidates
            parents = {page.fullgame.appid if page and page.fullgame else None for page in map(pages.get, candidates)}
            if best != Fit.EXACT and len(parents) == 1 and (parent := parents.pop()):
                page = await self.details(lane, parent)
                # "The Witcher 3" may find only its DLC, but "Blood and Wine" asks for one.
                if page and names.ranked(query, [Title(parent, page.name)]):
                    return described(parent, page)
            if len(candidates) == 1:
                (title,) = candidates
                return described(title.app_id, page) if (page := pages[title]) else Game(title.app_id, title.name)
        raise AmbiguousGameError(query, self._choices(candidates[:_MOST_CHOICES]))

    async def _search(self, lane: Lane, query: str, found: list[Title]) -> None:
        """Adds to `found` as answers come, trying looser terms until a title fits."""
        rounds = names.search_terms(query)
        # What looks like a series' initials may be a title of its own, so part of a name does not settle it.
        enough = Fit.PART if rounds[0][0] == query.lower() else Fit.SHORT
        for terms in rounds:
            for term in terms:
                for item in await self._once(lane, ("search", term), partial(self.steam.search, lane, term)):
                    _put(self._seen, item.id, Title(item.id, item.name.strip()))
                    found.append(self._seen[item.id])
            if any(fit <= enough for fit, _ in names.ranked(query, found)):
                return

    async def _once(self, lane: Lane, key: tuple[str, Any], ask: Callable[[], Awaitable[T]]) -> T:
        """Askers of one question share one request and, for a while, its answer. Failures are not kept."""

        async def answer() -> T:
            # Nobody wants a keystroke's answer later, so it does not stay in the queue.
            try:
                async with asyncio.timeout(None if lane.urgent else 30):
                    return await ask()
            except TimeoutError:
                raise SteamError("Steam's store did not answer in time. Try again in a few minutes.") from None

        expires, first_lane, task = self._answers.get(key, (0.0, lane, None))
        if task is None or (task.done() and (task.cancelled() or task.exception() or expires < time.monotonic())):
            task = asyncio.create_task(answer())
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            _put(self._answers, key, (time.monotonic() + _REMEMBER_SECONDS, lane, task))
        elif not task.done():
            first_lane.urgent |= lane.urgent
        result: T = await asyncio.shield(task)
        return result

    def _choices(self, titles: Sequence[Title]) -> tuple[Choice, ...]:
        labels = {title: title.name for title in titles}
        namesakes = _namesakes(titles)
        years = {title: self._year(title.app_id) for title in namesakes}
        shared = Counter((names.name_key(title.name), year) for title, year in years.items())
        for title, year in years.items():
            distinct = year and shared[names.name_key(title.name), year] == 1
            labels[title] = f"{title.name} ({year if distinct else f'app {title.app_id}'})"
        return tuple(Choice(title.app_id, title.name, label) for title, label in labels.items())

    def _year(self, app_id: int) -> str | None:
        _, _, task = self._answers.get(("details", app_id), (0, None, None))
        if task and task.done() and not task.cancelled() and not task.exception() and task.result():
            return next(iter(re.findall(r"\d{4}", task.result().release_date.date)), None)
        return None


def _each_once(*titles: Title) -> list[Title]:
    return list({title.app_id: title for title in titles}.values())


def _suggested(text: str, known: Sequence[Title], found: Sequence[Title], limit: int) -> list[Title]:
    """The best fits, a base game before its add-ons, and then whatever else Steam found."""
    titles = _each_once(*known)
    if text:
        start = text.casefold()
        fits = names.ranked(text, sorted(titles, key=lambda title: not title.name.casefold().startswith(start)))
        del fits[limit * 4 :]
        bases = names.without_add_ons([title for _, title in fits])
        fitting = [title for _, title in sorted(fits, key=lambda pair: (pair[0], pair[1] not in bases))]
        app_id = names.app_id_in(text)
        titles = _each_once(*(title for title in titles if title.app_id == app_id), *fitting, *found)
    return list(islice((title for title in titles if not names.is_extra(title.name, text)), limit))


def _namesakes(titles: Sequence[Title]) -> list[Title]:
    distinct = list(dict.fromkeys(titles))
    counts = Counter(names.name_key(title.name) for title in distinct)
    return [title for title in distinct if counts[names.name_key(title.name)] > 1]


def _put(memory: dict[Any, T], key: Any, value: T) -> None:
    """Forgets the oldest when there are too many."""
    memory.pop(key, None)
    memory[key] = value
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
