"""The shapes of Steam's replies. Unknown keys are ignored, and numbers may come as strings."""

from msgspec import Struct, field

from gamesum.files.steam_record import SteamRecord


class Totals(Struct):
    """Steam may leave out a field that is zero."""

    total_reviews: int = 0
    total_positive: int = 0
    review_score_desc: str = ""


class _Served(SteamRecord, gc=False):
    """In a file a missing field is unknown. From Steam it is false, zero or empty."""

    review: str = ""
    voted_up: bool = False
    votes_up: int = 0
    votes_funny: int = 0


class ReviewsBody(Struct):
    query_summary: Totals | None = None
    reviews: list[_Served] = []
    cursor: str = ""


class ReviewsReply(Struct):
    response: ReviewsBody


class _Parent(Struct):
    appid: int | None = None


class _Descriptors(Struct):
    ids: list[int] | None = None


class _Release(Struct):
    date: str = ""


class Details(Struct):
    name: str
    type: str = "game"
    is_free: bool = False
    header_image: str | None = None
    fullgame: _Parent | None = None
    content_descriptors: _Descriptors = field(default_factory=_Descriptors)
    release_date: _Release = field(default_factory=_Release)

    @property
    def adult_only(self) -> bool:
        # `required_age` is no guide: it is 18 for ordinary violent games too.
        return not {3, 4}.isdisjoint(self.content_descriptors.ids or ())


class DetailsReply(Struct):
    success: bool
    data: Details | None = None


class SearchItem(Struct):
    id: int
    name: str
    type: str = "app"


class SearchReply(Struct):
    items: list[SearchItem]


class NewsItem(Struct):
    title: str
    date: int
    url: str | None = None
    feedname: str = ""
    tags: list[str] = []


class _News(Struct):
    newsitems: list[NewsItem] = []


class NewsReply(Struct):
    appnews: _News


class Rollup(Struct):
    date: int
    recommendations_up: int = 0
    recommendations_down: int = 0


class _Rollups(Struct):
    start_date: int = 0
    end_date: int = 0
    rollups: list[Rollup] = []


class Event(Struct):
    """A period that Steam has marked as off-topic."""

    start_date: int
    end_date: int


class Histogram(Struct):
    results: _Rollups
    past_events: list[Event] = []
