"""Measures change detection on real games: false alarms, power, and two known stories.

python -m benchmarks.changes DATA CACHE [--only PART ...] [--games APP_ID ...] [--scale 0.1]
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.readings import Library, library_parser, moment
from gamesum.analysis import read_batch
from gamesum.counting import counted
from gamesum.digest import Digest, Topic
from gamesum.insights import wording
from gamesum.insights.compare import compare
from gamesum.insights.news import complaint_fall, news_since
from gamesum.insights.trend import trend
from gamesum.insights.values import Change, News
from gamesum.review import Entry, Opinion
from gamesum.summarize import summarize

# Games of the test split with whole histories: The Sims 3, Rivals of Aether, Men of War, Eco and Kinetic Void.
GAMES = (47890, 383980, 244450, 382310, 227160)
DEAD_BY_DAYLIGHT, NO_MANS_SKY = 381210, 275850
SIDE, RARE, COMMON = 500, 0.03, 0.12
PAGE = 100

# Invented complaints in varied words.
COMPLAINTS = (
    (
        "My save file got corrupted and I lost everything.",
        "The game wiped my save twice.",
        "Saves keep getting corrupted.",
        "I lost ten hours of progress to a save bug.",
        "It deletes your saves at random.",
    ),
    (
        "The stuttering is unbearable.",
        "It stutters every few seconds.",
        "My frame rate is awful now.",
        "Constant stutter and frame drops.",
        "It runs like a slideshow on a good PC.",
    ),
    (
        "The forced launcher is terrible.",
        "I hate that it needs a separate launcher.",
        "You have to make an account for their awful launcher.",
        "Nobody wanted another useless launcher.",
        "Remove the launcher.",
    ),
    (
        "They added greedy loot boxes.",
        "The loot boxes ruin it.",
        "It is stuffed with microtransactions now.",
        "Everything good is locked behind loot boxes.",
        "The new cash shop is a disgrace.",
    ),
)


class Real(NamedTuple):
    digest: Digest
    entries: list[Entry]  # the counted ones, oldest first

    def shuffled(self, rng: random.Random, size: int, *, weighted: bool = False) -> list[Entry]:
        """Reviews drawn from the whole game, on a run of its real dates. `weighted` mimics a sample of pages."""
        size = min(size, len(self.entries))
        first = rng.randrange(len(self.entries) - size + 1)
        weights = [rng.choice((1.0, 3.0, 10.0)) if weighted else 1.0 for _ in range(0, size, PAGE)]
        return [
            # The position keeps the times apart, so that any place can be cut at.
            Entry(replace(entry.review, created=time_of(dated) + place), entry.reading, weights[place // PAGE])
            for place, (entry, dated) in enumerate(
                zip(rng.sample(self.entries, size), self.entries[first:], strict=False)
            )
        ]

    def con(self, rng: random.Random) -> Topic:
        chosen = rng.choice(self.digest.cons)
        return next(topic for topic in self.digest.topics if topic.id == chosen.id)


def time_of(entry: Entry) -> int:
    return entry.review.created or 0


def news_of(digest: Digest, entries: Sequence[Entry], new: int) -> News:
    return news_since(digest, entries, time_of(entries[-new - 1]), time_of(entries[-1]))


def false_news(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    new = rng.choice((30, 100, 250, 500, 1000))
    entries = game.shuffled(rng, 2 * SIDE + new, weighted=rng.random() < 0.5)
    yield "shuffled dates: a post reports a change", news_of(game.digest, entries, new).worth_posting


def false_trend(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    entries = game.shuffled(rng, 2000, weighted=rng.random() < 0.5)
    made = trend(game.digest, entries, [], time_of(entries[-1]))
    yield "shuffled dates: a trend has a turning point", bool(made.turns)
    yield "shuffled dates: a con is dated new, fading or gone", any(con.status_since for con in made.cons)
    yield "shuffled dates: a review bomb is found", bool(made.bombs)


def false_winner(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    entries, named = game.shuffled(rng, 2000, weighted=rng.random() < 0.5), game.digest.game
    matchups = compare(named, entries[: len(entries) // 2], named, entries[len(entries) // 2 :]).matchups
    yield "two halves of one game: a winner is called", any(matchup.winner for matchup in matchups)


def with_complaint(entry: Entry, topic: Topic, makes_it: bool) -> Entry:
    def is_it(opinion: Opinion) -> bool:
        same_side = (opinion.aspect, opinion.polarity) == (topic.aspect, topic.polarity)
        return same_side and not topic.centre.keys().isdisjoint(opinion.terms.split())

    opinions = [opinion for opinion in entry.reading.opinions if not is_it(opinion)]
    if makes_it:
        opinions.append(Opinion(topic.aspect, "negative", 0, 1, 0.9, 0.0, next(iter(topic.centre))))
    return replace(entry, reading=replace(entry.reading, opinions=tuple(opinions)))


def planted(rng: random.Random, before: float, after: float) -> list[bool]:
    """Each reviewer makes the complaint by chance, so the shares vary as real ones do."""
    return [rng.random() < share for share in (before, after) for _ in range(SIDE)]


def risen(changes: Sequence[Change]) -> set[str]:
    """The aspects in which a complaint rose."""
    return {change.aspect for change in changes if change.polarity == "negative" and change.after > change.before}


def planted_opinions(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    topic, drawn = game.con(rng), game.shuffled(rng, 2 * SIDE)
    entries = [with_complaint(e, topic, made) for e, made in zip(drawn, planted(rng, RARE, COMMON), strict=True)]
    changes = news_of(game.digest, entries, SIDE).changes
    yield "3% to 12% planted in the opinions: found", topic.aspect in risen(changes)


def planted_text(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    sentences = rng.choice(COMPLAINTS)
    entries = game.shuffled(rng, 2 * SIDE)
    places = [place for place, made in enumerate(planted(rng, RARE, COMMON)) if made]
    reviews = [replace(entries[p].review, text=f"{entries[p].review.text}\n{rng.choice(sentences)}") for p in places]
    for place, review, reading in zip(places, reviews, read_batch(reviews), strict=True):
        entries[place] = Entry(review, reading)
    changes = news_of(summarize(game.digest.game, entries, previous=game.digest), entries, SIDE).changes
    yield "3% to 12% planted in the text, through the reader: found", bool(risen(changes))


def alerts(game: Real, rng: random.Random) -> Iterator[tuple[str, bool]]:
    topic, drawn = game.con(rng), game.shuffled(rng, 2 * SIDE)
    for name, after in (("that stays at 12%", COMMON), ("that falls from 12% to 3%", RARE)):
        entries = [with_complaint(e, topic, made) for e, made in zip(drawn, planted(rng, COMMON, after), strict=True)]
        looks = (time_of(entry) for entry in entries[SIDE + PAGE - 1 :: PAGE])
        fired = any(complaint_fall(game.digest, entries, topic, time_of(entries[SIDE - 1]), now) for now in looks)
        yield f"an alert, checked 5 times, on a complaint {name}: fires", fired


TRIALS: dict[str, tuple[Callable[[Real, random.Random], Iterator[tuple[str, bool]]], int]] = {
    "news": (false_news, 2000),
    "trend": (false_trend, 300),
    "compare": (false_winner, 300),
    "planted": (planted_opinions, 500),
    "reader": (planted_text, 100),
    "alerts": (alerts, 100),
}


def show_changes(changes: Sequence[Change]) -> None:
    for change in changes:
        print(f"    {wording.change_text(change)}")


def tell(library: Library, app_id: int, span: tuple[str, str], before: tuple[str, str], after: tuple[str, str]) -> None:
    """The trend over a span of dates, and the post that sets one period against another."""
    game, entries = library.game(app_id, *span)
    digest = summarize(game, entries)
    made = trend(digest, entries, [], max(map(time_of, entries)))
    print(f"\n{game.name}", *made.notes, sep="\n  ")
    for turn in made.turns:
        print(f"  {wording.turn_text(made, turn)}")
        show_changes(turn.changes)
    periods = [range(*map(moment, period)) for period in (before, after)]
    both = [entry for entry in entries if any(time_of(entry) in period for period in periods)]
    news = news_since(digest, both, periods[1].start, periods[1].stop)
    print(f"  {' to '.join(after)} against {' to '.join(before)}: {wording.news_headline(news)}")
    show_changes(news.changes)


def main() -> None:
    parser = library_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=[*TRIALS, "stories"], default=[*TRIALS, "stories"])
    parser.add_argument("--games", nargs="+", type=int, default=GAMES, help="tune on training games only")
    parser.add_argument("--scale", type=float, default=1.0, help="the part of the runs to make")
    arguments = parser.parse_args()
    library = Library(arguments.data, arguments.cache)
    trials = [TRIALS[name] for name in arguments.only if name in TRIALS]
    read = map(library.game, arguments.games if trials else ())
    games = [Real(summarize(game, entries), counted(entries).entries) for game, entries in read]
    for trial, full in trials:
        rng, runs = random.Random(0), round(full * arguments.scale)
        hits: Counter[str] = Counter()
        for game in islice(cycle(games), runs):
            hits.update(dict(trial(game, rng)))
        for name, count in hits.items():
            print(f"{name}: {count:d} of {runs} ({count / runs:.2%})", flush=True)
    if "stories" in arguments.only:
        january, february = ("2021-01-01", "2021-02-01"), ("2021-02-01", "2021-03-01")
        tell(library, DEAD_BY_DAYLIGHT, ("2020-11-01", "2021-05-01"), january, february)
        launch, later = ("2016-01-01", "2017-01-01"), ("2018-01-01", "2019-01-01")
        tell(library, NO_MANS_SKY, ("2016-01-01", "2019-01-01"), launch, later)


if __name__ == "__main__":
    main()
