"""The results of the insights. Times are Unix seconds, and shares run from 0 to 1."""

from typing import Literal

from msgspec import Struct

from gamesum.aspects import Polarity
from gamesum.digest import Game, Point, Quote

DAY = 86_400
STEAM_LAG = 600  # its replies may be this old

# All time, the last 30 days, and since the last patch.
Period = Literal["all", "recent", "patch"]
PERIOD_TITLES: dict[Period, str] = {"all": "All time", "recent": "Last 30 days", "patch": "Since the last patch"}
Measure = Literal["recommended", "complaints"]
Verdict = Literal["yes", "no", "mixed", "unknown"]


class Patch(Struct, frozen=True):
    title: str
    date: int
    url: str | None = None


class Shift(Struct, frozen=True):
    """A share of reviewers in an earlier and a later period."""

    before: float
    after: float


class Change(Struct, frozen=True):
    """A praise or complaint whose share of reviewers moved by more than chance explains."""

    id: str  # a topic's id, or "aspect:polarity" where the aspect moved as a whole
    aspect: str
    polarity: Polarity
    label: str
    before: float
    after: float
    quote: Quote | None = None  # from the period in which it is more common

    @property
    def for_the_better(self) -> bool:
        return (self.after > self.before) == (self.polarity == "positive")


class Bomb(Struct, frozen=True):
    """A short flood of negative reviews."""

    start: int
    end: int
    about: str  # in the protesters' own words; empty where they share no subject
    reviews: int  # a plain count of the stored negative reviews in it
    recommended: float  # the game's share of thumbs up, with the reviews of those days
    recommended_without: float  # and without them
    set_aside: int = 0  # those of `reviews` that the digest does not count, such as copies


class NewReview(Struct, frozen=True):
    voted_up: bool | None
    quote: Quote | None  # None when none of its text may be shown
    url: str | None


class News(Struct, frozen=True):
    """What changed since a time. A handful of new reviews gives `handful` alone, and no percentages."""

    game: Game
    since: int
    reviews: int  # the analysed reviews written since then
    recommended: Shift | None = None  # set only when it really moved
    changes: tuple[Change, ...] = ()  # the largest first
    bomb: Bomb | None = None
    handful: tuple[NewReview, ...] = ()  # the newest first
    until: int = 0  # later reviews are left for the next news

    @property
    def has_moved(self) -> bool:
        return bool(self.recommended or self.changes or self.bomb)

    @property
    def worth_posting(self) -> bool:
        return self.has_moved or bool(self.handful)


class Step(Struct, frozen=True):
    """One point of a trend's chart."""

    start: int
    end: int
    reviews: int
    recommended: float | None  # None without thumbs
    praise: float  # the share of reviewers who praise the aspect, or any aspect in a whole game's trend
    complaints: float


class Turn(Struct, frozen=True):
    """A turning point, between the steady stretches on either side of it."""

    date: int
    before: float  # of the trend's measure
    after: float
    changes: tuple[Change, ...]  # the topics that moved with it, the largest first
    patch: Patch | None = None  # one that came out just before
    about: str = ""  # the words that reviewers took up, where no topic moved


class Trend(Struct, frozen=True):
    game: Game
    aspect: str | None
    measure: Measure  # the field of a step that the turns follow
    steps: tuple[Step, ...]  # the oldest first; empty with too few dated reviews, and then a note says so
    turns: tuple[Turn, ...] = ()  # the oldest first
    cons: tuple[Point, ...] = ()  # with their statuses
    patches: tuple[Patch, ...] = ()  # those within the steps
    bombs: tuple[Bomb, ...] = ()
    notes: tuple[str, ...] = ()  # whole sentences that a reader must see, one for each bomb among them


class Standing(Struct, frozen=True):
    """How one game's reviewers judge one aspect."""

    positive: int  # reviewers
    negative: int
    praise: float  # of all the game's reviewers
    complaints: float


class Matchup(Struct, frozen=True):
    aspect: str  # "overall" stands for the thumbs
    first: Standing
    second: Standing
    winner: Literal["first", "second"] | None  # None where the difference may be chance, or is small

    def score(self, standing: Standing) -> float | None:
        """What the winner is chosen by: the share of thumbs up, or an aspect's praise less its complaints."""
        if not (judged := standing.praise + standing.complaints):
            return None
        return standing.praise / judged if self.aspect == "overall" else standing.praise - standing.complaints


class Comparison(Struct, frozen=True):
    first: Game
    second: Game
    first_reviews: int
    second_reviews: int
    matchups: tuple[Matchup, ...]  # the thumbs first, then the most discussed aspects
    notes: tuple[str, ...] = ()


class Answer(Struct, frozen=True):
    game: Game
    question: str
    verdict: Verdict
    reviews: int  # how many were searched
    yes: int = 0  # reviewers
    no: int = 0
    yes_quotes: tuple[Quote, ...] = ()
    no_quotes: tuple[Quote, ...] = ()
