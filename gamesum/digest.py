"""The digest: the one value that is stored and that every renderer shows. Its JSON form is public."""

from typing import Literal

from msgspec import Struct

from gamesum.aspects import Polarity

Status = Literal["new", "ongoing", "fading", "gone"]


class Game(Struct, frozen=True):
    app_id: int | None  # None for a file that is stored nowhere
    name: str
    header_image: str | None = None
    adult_only: bool | None = False  # None until Steam's store has answered about it

    @property
    def restricted(self) -> bool:
        """Whether it must be kept to age-restricted channels."""
        return self.adult_only is not False


class Score(Struct, frozen=True):
    """Steam's own headline for the game."""

    description: str  # "Mostly Positive"; empty where Steam gives none
    positive: int
    total: int
    basis: str  # which reviews Steam counted, in words
    recent_positive: int | None = None  # the last 30 days
    recent_total: int | None = None


class Quote(Struct, frozen=True):
    text: str
    review_id: str
    url: str | None = None
    playtime_minutes: int | None = None


class Topic(Struct, frozen=True):
    """A key point's identity. It outlives refreshes, so that two periods can be compared on the same points."""

    id: str
    aspect: str
    polarity: Polarity
    centre: dict[str, float]  # the stemmed terms that make an opinion part of it, with their weights
    label: str


class Point(Struct, frozen=True):
    id: str  # its topic's
    aspect: str
    label: str
    terms: tuple[str, ...]
    reviews: int  # a plain count of the analysed reviews that make it
    share: float  # the estimated part of all the game's reviewers who do
    quote: Quote
    status: Status | None = None
    status_since: str | None = None  # the patch or the date that the status is counted from
    times_usual: float | None = None  # set on a con whose aspect draws far more complaints than in other games


class Distribution(Struct, frozen=True):
    positive: float
    neutral: float
    negative: float


class AspectTally(Struct, frozen=True):
    aspect: str
    positive: int  # reviewers
    neutral: int
    negative: int
    weighted: Distribution  # by helpfulness; sums to 1
    shares: Distribution  # of all the game's reviewers, estimated as a point's share is
    divisive: bool = False


class TermTally(Struct, frozen=True):
    """A thing that reviewers name, under all its spellings and synonyms."""

    term: str
    reviews: int  # a reviewer who takes two sides counts once here, and once on each side
    positive: int
    neutral: int
    negative: int


class Rival(Struct, frozen=True):
    """A game that reviewers compare this one to."""

    name: str
    reviews: int
    prefer_this: int
    prefer_other: int
    favourite: Literal["this", "other"] | None  # None unless the lead is beyond chance


class Digest(Struct, frozen=True):
    game: Game
    reviews: int  # analysed, after those set aside
    recommended: float | None  # the weighted share of thumbs up; None without thumbs
    pros: tuple[Point, ...]
    cons: tuple[Point, ...]
    aspects: tuple[AspectTally, ...]  # the most discussed first
    set_aside: dict[str, int]
    topics: tuple[Topic, ...]  # every topic that is followed, shown or not
    model_version: str
    score: Score | None = None
    period: str | None = None  # in words; None for all time
    refreshed: int | None = None  # Unix seconds; None for a file
    notes: tuple[str, ...] = ()  # whole sentences that a reader must see
    terms: tuple[TermTally, ...] = ()  # the game's own, the most talked about first
    compared_to: tuple[Rival, ...] = ()
    about: TermTally | None = None  # the one term that the points are narrowed to
