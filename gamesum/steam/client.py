"""What gamesum asks of Steam."""

import asyncio
import math
import re
import time
from collections.abc import AsyncGenerator
from typing import Any

import msgspec
from msgspec import Struct

from gamesum.digest import Score
from gamesum.insights.values import DAY, Patch
from gamesum.review import Review
from gamesum.settings import Settings
from gamesum.steam import http
from gamesum.steam.limiter import API, STORE, Lane, Limiter
from gamesum.steam.replies import (
    Details,
    DetailsReply,
    Histogram,
    NewsItem,
    NewsReply,
    ReviewsBody,
    ReviewsReply,
    SearchItem,
    SearchReply,
    Totals,
)

PAGE = 100
BY_HELPFULNESS, BY_CREATION, BY_EDIT = range(3)

_EMPTY_PAGE_RETRIES = 4
_USUALLY_SERVED = 0.98  # Steam's totals include a few hidden reviews
_DEVELOPER_FEED = "steam_community_announcements"
_PATCH_TITLE = re.compile(r"\b(patch|hot ?fix|bug ?fix|update|changelog|release notes|v?\d+\.\d+)", re.IGNORECASE)
_NOT_RELEASED = re.compile(
    r"\b(upcoming|coming|preview|teaser|roadmap|soon|delay\w*|beta|ptb|ptr|test\w*|experimental|sale|survey"
    r"|(dev\w*|community|status|progress|weekly|monthly) (update|diary|blog))\b",
    re.IGNORECASE,
)


class Page(Struct, frozen=True):
    reviews: list[Review]
    totals: Totals  # those of the walk's first page
    last: bool = False
    early: bool = False  # it stayed empty, or only repeated reviews, well short of the total
    undated: bool = False  # it holds reviews from outside the dates asked for, so its totals are not theirs either


def between(start: int, end: int) -> dict[str, int]:
    """Both ends are included. Steam ignores a range unless it has both, and 0 counts as none."""
    return {"date_range_start": max(start, 1), "date_range_end": max(end, 1)}


def recent_start(now: float) -> int:
    """Where Steam's "last 30 days" begin."""
    return (int(now) // DAY - 30) * DAY


class Steam:
    def __init__(self, settings: Settings, limiter: Limiter) -> None:
        self._api = http.Host(API, settings.steam_api_url, limiter)
        self._store = http.Host(STORE, settings.steam_store_url, limiter)

    async def close(self) -> None:
        await self._api.close()
        await self._store.close()

    async def _reviews(self, lane: Lane, app_id: int, **query: Any) -> tuple[Page, str]:
        # Steam's defaults leave out keys, gifts and review bombs, which hides more negative reviews than positive.
        everyone = {"languages": ["english"], "purchase_type": 1, "filter_offtopic_activity": False}
        query = {"appid": app_id, "filter": BY_CREATION, "num_per_page": PAGE, "cursor": "*", **everyone, **query}
        reply = await self._api.get(
            lane,
            "/IUserReviewsService/GetAppReviews/v1/",
            {"input_json": msgspec.json.encode(query).decode()},
            ReviewsReply,
            complete=lambda reply: reply.response != ReviewsBody() or query["cursor"] != "*",
        )
        body = reply.response
        reviews = [record.to_review() for record in body.reviews]
        start, end = query.get("date_range_start", 0), query.get("date_range_end", math.inf)
        undated = any(not start <= (review.created or start) <= end for review in reviews)
        return Page(reviews, body.query_summary or Totals(), undated=undated), body.cursor

    async def page(self, lane: Lane, app_id: int, **query: Any) -> Page:
        """A query's first page: by default the newest English reviews."""
        return (await self._reviews(lane, app_id, **query))[0]

    async def has_reviews(self, lane: Lane, app_id: int) -> bool:
        try:
            return bool((await self.page(lane, app_id, languages=["all"], num_per_page=1)).reviews)
        except (http.EmptyReplyError, http.BadRequestError):
            return False

    async def walk(self, lane: Lane, app_id: int, until_request: int, **query: Any) -> AsyncGenerator[Page, None]:
        """A query's reviews, each once, until they end or the lane has made `until_request` requests."""
        cursor, cursors, retries = "*", {"*"}, 0
        seen: set[str] = set()
        totals = None
        while lane.requests < until_request:
            page, following = await self._reviews(lane, app_id, cursor=cursor, **query)
            totals = page.totals if cursor == "*" else totals or page.totals
            fresh = list({review.id: review for review in page.reviews if review.id not in seen}.values())
            seen.update(review.id for review in fresh)
            early = not fresh and len(seen) < totals.total_reviews * _USUALLY_SERVED
            if early and retries < _EMPTY_PAGE_RETRIES and lane.requests < until_request:
                retries += 1
                await asyncio.sleep(http.RETRY_SECONDS / 2)
                continue
            # Totals run low at peak times, so a full page is never taken for the end.
            whole = len(seen) >= totals.total_reviews and len(page.reviews) < PAGE
            last = whole or not fresh or not following or following in cursors
            yield Page(fresh, totals, last, early, page.undated)
            if last:
                return
            cursor, retries = following, 0
            cursors.add(cursor)

    async def score(self, lane: Lane, app_id: int, *, free: bool) -> Score:
        """As the store page counts it."""
        query = {"languages": ["all"], "purchase_type": int(free), "filter_offtopic_activity": True, "num_per_page": 1}
        now = time.time()
        ever = (await self.page(lane, app_id, **query)).totals
        page = await self.page(lane, app_id, **query, **between(recent_start(now), int(now) + DAY))
        recent = Totals() if page.undated else page.totals
        return Score(
            "" if ever.review_score_desc.lower().endswith(("review", "reviews")) else ever.review_score_desc,
            ever.total_positive,
            ever.total_reviews,
            f"{'all players' if free else 'Steam purchases'}, in all languages",
            recent.total_positive if recent.total_reviews else None,
            recent.total_reviews or None,
        )

    async def details(self, lane: Lane, app_id: int) -> Details | None:
        """None for an unknown or delisted app. Without a country, games not sold in ours would be unknown too."""
        query = {"appids": str(app_id), "cc": "US", "l": "english"}
        replies = await self._store.get(lane, "/api/appdetails", query, dict[str, DetailsReply], complete=bool)
        return next(iter(replies.values())).data

    async def search(self, lane: Lane, term: str) -> list[SearchItem]:
        """The most popular first, DLC included."""
        reply = await self._store.get(
            lane, "/api/storesearch/", {"term": term, "l": "english", "cc": "US"}, SearchReply
        )
        return [item for item in reply.items if item.type == "app"]

    async def histogram(self, lane: Lane, app_id: int) -> Histogram:
        return await self._store.get(lane, f"/appreviewhistogram/{app_id}", {"l": "english"}, Histogram, attempts=1)

    async def patches(self, lane: Lane, app_id: int) -> list[Patch]:
        query: dict[str, str | int] = {"appid": app_id, "count": 200, "maxlength": 1, "feeds": _DEVELOPER_FEED}
        reply = await self._api.get(lane, "/ISteamNews/GetNewsForApp/v2/", query, NewsReply, attempts=1)
        return [Patch(item.title.strip(), item.date, item.url) for item in reply.appnews.newsitems if _is_patch(item)]


def _is_patch(item: NewsItem) -> bool:
    """Many real patches lack the tag, and test builds often have it."""
    announced = "patchnotes" in item.tags or _PATCH_TITLE.search(item.title)
    return item.feedname == _DEVELOPER_FEED and bool(announced) and not _NOT_RELEASED.search(item.title)
