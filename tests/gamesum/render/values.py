"""Invented results to render."""

from msgspec.structs import replace

from gamesum.digest import AspectTally, Digest, Distribution, Game, Point, Quote, Score, Topic
from gamesum.insights.values import DAY, Answer, Bomb, Change, Comparison, Matchup, Patch, Standing, Step, Trend, Turn

NOW = 1_800_000_000
LINK = "https://steamcommunity.com/profiles/1/recommended/7/"


def tally(aspect, positive, negative, reviews=4000, divisive=False):
    weighted = Distribution(positive / (positive + negative), 0, negative / (positive + negative))
    shares = Distribution(positive / reviews, 0, negative / reviews)
    return AspectTally(aspect, positive, 0, negative, weighted, shares, divisive)


PRO = Point("crew", "multiplayer", "Sailing with a crew", ("crew",), 480, 0.12, Quote("A fine crew.", "1", LINK, 12720))
CON = Point(
    "drop", "servers", "Disconnects", ("drop",), 160, 0.04, Quote("It drops you.", "2"), "fading", "Patch 1.4", 3.2
)
DIGEST = Digest(
    Game(7, "Harbor Rats"),
    4000,
    0.74,
    (PRO,),
    (CON,),
    (tally("overall", 900, 90), tally("multiplayer", 600, 40), tally("difficulty", 110, 95, divisive=True)),
    {"copy": 30, "language": 100},
    (Topic("crew", "multiplayer", "positive", {"crew": 1.0}, "Sailing with a crew"),),
    "test",
    Score("Mostly Positive", 13471, 18204, "all reviews", 405, 500),
    refreshed=NOW - 7200,
)


def digest_saying(text):
    """With the text in every place that a user's words can reach."""
    point = replace(CON, label=text, status_since=text, quote=Quote(text, text, f'{LINK}"{text}'))
    score = replace(DIGEST.score, description=text, basis=text)
    return replace(DIGEST, game=Game(7, text), cons=(point,), score=score, period=text, notes=(text,))


def comparison_saying(text):
    matchups = (
        Matchup("overall", Standing(700, 300, 0.7, 0.3), Standing(9, 3, 0.75, 0.25), None),
        Matchup("drm", Standing(10, 200, 0.01, 0.2), Standing(0, 0, 0, 0), "second"),
    )
    return Comparison(Game(1, text), Game(2, text), 1000, 12, matchups, (text,))


def trend_saying(text, days=30):
    starts = [NOW + number * days * DAY for number in range(6)]
    steps = tuple(Step(start, start + days * DAY - 1, 100, 0.9 - n / 10, 0.1, n / 50) for n, start in enumerate(starts))
    patch = Patch(text, starts[3])
    turn = Turn(
        starts[3], 0.8, 0.5, (Change("drop", "servers", "negative", text, 0.03, 0.12, Quote(text, "1")),), patch
    )
    bomb = Bomb(starts[1], starts[1] + DAY, text, 80, 0.6, 0.7)
    cons = digest_saying(text).cons
    return Trend(Game(7, text), None, "recommended", steps, (turn,), cons, (patch,), (bomb,), (text,))


def answer_saying(text):
    return Answer(Game(7, text), text, "mixed", 900, 20, 18, (Quote(text, "1"), PRO.quote), (Quote(text, "2"),))
