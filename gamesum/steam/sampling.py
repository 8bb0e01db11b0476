"""Chooses which pages of a game's reviews to fetch.

A page holds the newest reviews of a date range, so paging on would only learn more of the same few days. A sample grows
instead by splitting the window with the most unfetched reviews: one request gives the older half's total and its page.
"""

import time
from bisect import bisect_left, bisect_right, insort
from collections.abc import AsyncIterator, Iterable
from contextlib import aclosing, suppress
from itertools import accumulate

from msgspec.structs import replace

from gamesum.insights.values import DAY
from gamesum.review import Review
from gamesum.steam.client import BY_EDIT, BY_HELPFULNESS, PAGE, Page, Steam, between, recent_start
from gamesum.steam.limiter import Lane
from gamesum.steam.replies import Histogram
from gamesum.steam.windows import Origin, Window, in_steam_totals
from gamesum.store.values import SteamError

_FIRST_REVIEW_EVER = 1_286_000_000
_HELPFUL_PAGE = 50  # they are there for their quotes; more would tilt the plain counts
_NEW_REQUESTS = 10
_EDIT_REQUESTS = 5
_RECOUNT_REQUESTS = 10
_OFF_TOPIC_PERIODS = 3
_OFF_TOPIC_SAMPLE = 300
_RECENT_PART = 0.15  # of a sample's size, at least, lies in the last 30 days
_NEGATIVE = 2


class Sampler:
    """One visit to one game on Steam. It changes `windows`, and gathers `fetched` and `deleted`."""

    def __init__(
        self,
        steam: Steam,
        lane: Lane,
        app_id: int,
        windows: Iterable[Window],
        stored: Iterable[tuple[str, Origin, int | None, str | None]],
    ) -> None:
        self._steam, self._lane, self._app_id = steam, lane, app_id
        self.windows = list(windows)
        self.fetched: dict[str, tuple[Review, Origin]] = {}
        self.deleted: set[str] = set()
        self.newest_edit = 0
        self.edits_withheld = False  # Steam stopped short, so the next visit must look for the same edits
        self._origins: dict[str, Origin] = {}
        self._created: dict[str, int] = {}  # of the stored reviews that came from Steam
        self._times: dict[Origin, list[int]] = {"window": [], "helpful": [], "file": []}
        for review_id, origin, created, language in stored:
            self._origins[review_id] = origin
            if origin != "file":
                self._created[review_id] = created or 0
            if in_steam_totals(created, language):
                self._times[origin].append(created or 0)
        for times in self._times.values():
            times.sort()
        self._histogram: Histogram | None = None
        self._goal = 0
        self._undated = False  # the server has been seen to ignore a date range
        self._paged_on = False  # in place of splitting, which such a server does not allow

    async def begin(self, requests: int) -> int:
        """A first sample, within a number of requests. Gives Steam's total."""
        limit = self._lane.requests + requests
        self._goal = requests * PAGE
        total = await self._open_window(0, limit)
        if self.windows and not self.windows[0].complete and self._lane.requests < limit:
            await self._fetch_helpful(review_type=0)
            if self._lane.requests + 2 < limit:
                await self._fetch_histogram()
            await self._sample(requests * PAGE, limit)
        return total

    async def fetch_new(self) -> int:
        """All that came after the newest review, or a sample of a flood. Gives how many Steam counts."""
        start = self.windows[-1].end + 1 if self.windows else 0
        limit = self._lane.requests + _NEW_REQUESTS
        total = await self._open_window(start, limit)
        await self._sample(_NEW_REQUESTS * PAGE, limit, start)
        if len(self.windows) > 1:
            older, newer = self.windows[-2:]
            if older.complete and newer.complete:  # or there would be a window for every visit
                sums = {"total": older.total + newer.total, "positive": older.positive + newer.positive}
                self.windows[-2:] = [replace(older, end=newer.end, **sums)]
        return total

    async def fetch_edits(self, since: int) -> tuple[int, bool]:
        """Gives Steam's total for the stored windows, and whether every edit since then was seen."""
        if not self.windows:
            return 0, True
        total = 0
        limit = self._lane.requests + _EDIT_REQUESTS
        span = between(0, self.windows[-1].end)
        async for page in self._steam.walk(self._lane, self._app_id, limit, filter=BY_EDIT, **span):
            total = page.totals.total_reviews
            self._undated |= page.undated
            for review in page.reviews:
                self.newest_edit = max(self.newest_edit, review.updated or 0)
                # Being edited must not get a review into a sample. One that Steam served late does belong there.
                late = any(window.reached < (review.created or 0) <= window.end for window in self.windows)
                if late or review.id in self._origins:
                    self._keep([review], "window" if late else "helpful")
            self.edits_withheld = page.early
            if page.last or any((review.updated or 0) < since for review in page.reviews):
                return total, not page.early
        return total, False

    async def deepen(self, size: int) -> None:
        """To `size` reviews spread over the game's life, with enough of the last 30 days and of review bombs."""
        self._goal = size
        spare = 2 * size // PAGE
        if any(self._missing(window) for window in self.windows) and self._held("window") < size:
            if sum(window.total for window in self.windows) > size:
                await self._fetch_histogram()
                await self._fetch_helpful(review_type=_NEGATIVE)  # a well-loved game's sample has few cons to quote
            for event in (self._histogram.past_events if self._histogram else [])[-_OFF_TOPIC_PERIODS:]:
                await self._sample_period(_OFF_TOPIC_SAMPLE, event.start_date, event.end_date)
            await self._sample(size, self._lane.requests + spare)
            await self._sample_period(int(size * _RECENT_PART), recent_start(time.time()), self.windows[-1].end)

    async def find_deleted(self, total: int) -> None:
        """Fetching a small game again costs no more than looking up its quotes, and finds every deleted review."""
        if total > _RECOUNT_REQUESTS * PAGE or not all(window.complete for window in self.windows):
            return
        limit, span = self._lane.requests + _RECOUNT_REQUESTS + 1, between(0, self.windows[-1].end)
        async for page in self._steam.walk(self._lane, self._app_id, limit, **span):
            self._keep(page.reviews, "window")
            if page.last and not page.early:
                for review_id in sorted(self._created.keys() - self.fetched.keys())[:_RECOUNT_REQUESTS]:
                    await self.verify(review_id, self._created[review_id])

    async def verify(self, review_id: str, created: int) -> None:
        """Steam has no lookup by id, but the second of a review's creation finds it."""
        moment = between(created, created)
        for _ in range(2):  # deleting takes two answers without it, as Steam sometimes leaves reviews out
            served, whole = 0, False
            async for page in self._steam.walk(self._lane, self._app_id, self._lane.requests + 3, **moment):
                if found := [other for other in page.reviews if other.id == review_id]:
                    self._keep(found, "helpful")
                    return
                served += len(page.reviews)
                whole = page.last and served >= page.totals.total_reviews
            if not whole:
                return
        self.deleted.add(review_id)

    async def _open_window(self, start: int, limit: int) -> int:
        """Adds a window from `start` to the newest review, and reads it whole if the requests allow."""
        # It ends at a review and not at the clock, because Steam's replies lag.
        query = between(start, int(time.time()) + DAY) if start else {}
        window, total = await self._read(start, limit, query, whole_or_one_page=True)
        self.windows += [window] if window else []
        return total if window else 0

    async def _read(
        self, start: int, limit: int, query: dict[str, int], *, whole_or_one_page: bool = False
    ) -> tuple[Window | None, int]:
        """The window from `start` to the newest review that a query serves, if it serves any; and Steam's total."""
        served: list[Review] = []
        total = positive = 0
        ended = False
        async for page in self._steam.walk(self._lane, self._app_id, limit, **query):
            within = [review for review in page.reviews if (review.created or start) >= start]
            self._keep(within, "window")
            served += within
            total, positive, ended = page.totals.total_reviews, page.totals.total_positive, page.last
            if len(within) < len(page.reviews):  # the dates were ignored, and the walk has passed their start
                total, positive, ended = len(served), sum(bool(review.voted_up) for review in served), True
                break
            if self._undated:  # the totals are the whole game's
                total -= sum(older.total for older in self.windows if older.end < start)
                positive -= sum(older.positive for older in self.windows if older.end < start)
            elif whole_or_one_page and total - len(served) > (limit - self._lane.requests) * PAGE:
                break
        times = [review.created or 0 for review in served]
        if not times:
            if total and not start and not query:
                raise SteamError(f"Steam counts {total:,} reviews of this game but sent none. Try again later.")
            return None, total
        reached = start - 1 if ended and len(times) >= total else min(times)
        return Window(start, max(times), max(total, len(times)), positive, reached), total

    async def _sample(self, size: int, limit: int, start: int = 0, end: float = float("inf")) -> None:
        """Until the windows within a period hold `size` reviews, or the lane has made `limit` requests."""
        tried: set[Window] = set()
        while self._lane.requests < limit and not self._paged_on:
            within = [window for window in self.windows if start <= window.start and window.end <= end]
            wanted = size - sum(self._held("window", window.start, window.end) for window in within)
            unfinished = [window for window in within if self._missing(window) and window not in tried]
            if wanted <= 0 or not unfinished:
                return
            window = max(unfinished, key=self._missing)
            tried.add(window)
            room = min(wanted, (limit - self._lane.requests) * PAGE)
            all_fits = sum(map(self._missing, unfinished)) <= room
            if all_fits or self._missing(window) < PAGE or window.reached <= window.start:
                await self._finish(window, min(limit, self._lane.requests + wanted // PAGE + 6))
            else:
                await self._split(window, self._middle(window), limit)

    async def _sample_period(self, size: int, start: int, end: int) -> None:
        """Gives a period windows of its own, so that it is neither missed nor made to stand for other times."""
        if self._held("window", start, end) < size and not self._paged_on:
            for edge in (end, start - 1):
                for window in [window for window in self.windows if window.start <= edge < window.reached]:
                    await self._split(window, edge, self._lane.requests + 2)
            await self._sample(size, self._lane.requests + size // PAGE + 1, start, end)

    async def _finish(self, window: Window, limit: int) -> None:
        missing = self._missing(window)
        rest, _ = await self._read(window.start, limit, between(window.start, window.reached))
        # A second walk that serves the oldest review again and nothing more shows that the others are hidden.
        hidden = rest is not None and self._missing(window) == missing and self._lane.requests < limit
        reached = window.start - 1 if hidden else min(rest.reached, window.reached) if rest else window.reached
        self.windows[self.windows.index(window)] = replace(window, reached=reached)

    async def _split(self, window: Window, middle: int, limit: int) -> None:
        """The older part ends at `middle`. The newer part keeps the window's sample."""
        async with aclosing(
            self._steam.walk(self._lane, self._app_id, limit, **between(window.start, middle))
        ) as pages:
            page = await anext(pages)
            if page.undated:
                return await self._page_on(window, page, pages)
        if page.early:  # a window without a sample would have nobody to speak for it
            return
        total, positive = page.totals.total_reviews, page.totals.total_positive
        self._keep(page.reviews, "window")
        whole = len(page.reviews) >= total and len(page.reviews) < PAGE
        reached = window.start - 1 if whole else min((review.created or 0 for review in page.reviews), default=middle)
        rest = max(0, window.total - total)
        index = self.windows.index(window)
        self.windows[index : index + 1] = [
            Window(window.start, middle, total, positive, reached),
            Window(middle + 1, window.end, rest, min(rest, max(0, window.positive - positive)), window.reached),
        ]

    async def _page_on(self, window: Window, page: Page | None, pages: AsyncIterator[Page]) -> None:
        """Where date ranges are ignored, the newest reviews are the only sample to be had."""
        self._paged_on, reached = True, window.reached
        while page:
            self._keep(page.reviews, "window")
            reached = min([reached, *(review.created or 0 for review in page.reviews)])
            page = await anext(pages, None) if self._held("window") < self._goal else None
        self.windows[self.windows.index(window)] = replace(window, reached=reached)

    def _middle(self, window: Window) -> int:
        """A time in the unfetched part with about half of its reviews before it."""
        oldest_known = min((times[0] for times in self._times.values() if times), default=0)
        start = window.start or (oldest_known if oldest_known < window.reached else _FIRST_REVIEW_EVER)
        middle = (start + window.reached) // 2
        if self._histogram and (rollups := self._histogram.results.rollups):
            results = self._histogram.results
            edges = [*(max(rollup.date, results.start_date) for rollup in rollups), results.end_date + DAY]
            counts = [0, *accumulate(rollup.recommendations_up + rollup.recommendations_down for rollup in rollups)]
            before, after = _interpolate(window.start, edges, counts), _interpolate(window.reached, edges, counts)
            if after - before >= self._missing(window) / 2:  # or it does not describe this stretch
                middle = int(_interpolate((before + after) / 2, counts, edges))
        return min(max(middle, window.start), window.reached - 1)

    async def _fetch_helpful(self, review_type: int) -> None:
        # One page only: this order never ends, and its cursors loop.
        query = {"filter": BY_HELPFULNESS, "day_range": 0, "review_type": review_type, "num_per_page": _HELPFUL_PAGE}
        self._keep((await self._steam.page(self._lane, self._app_id, **query)).reviews, "helpful")

    async def _fetch_histogram(self) -> None:
        with suppress(SteamError):  # it only makes the splits more even
            self._histogram = await self._steam.histogram(self._lane, self._app_id)

    def _keep(self, reviews: Iterable[Review], origin: Origin) -> None:
        for review in reviews:
            known = self._origins.get(review.id)
            if known is None or (known, origin) == ("helpful", "window"):
                self._origins[review.id] = origin
                insort(self._times[origin], review.created or 0)
            self.fetched[review.id] = review, self._origins[review.id]
            self.newest_edit = max(self.newest_edit, review.updated or 0)
        held = self._held("window")
        total = sum(window.total for window in self.windows)
        self._lane.report("fetching", held, max(held, min(self._goal, total)) if self._goal and total else 0)

    def _held(self, origin: Origin, start: int = 0, end: float = float("inf")) -> int:
        return bisect_right(self._times[origin], end) - bisect_left(self._times[origin], start)

    def _missing(self, window: Window) -> int:
        held = self._held("window", window.start, window.end) + self._held("file", window.start, window.end)
        return 0 if window.complete else max(0, window.total - held)


def _interpolate(x: float, xs: list[int], ys: list[int]) -> float:
    index = bisect_right(xs, x)
    if not 0 < index < len(xs):
        return ys[-1 if index else 0]
    return ys[index - 1] + (ys[index] - ys[index - 1]) * (x - xs[index - 1]) / max(1, xs[index] - xs[index - 1])
