"""How little a digest moves: when a tenth of the reviews is dropped, under spam, and through weighting."""

import csv
import random
from statistics import mean

from benchmarks.readings import Library, library_parser
from gamesum.analysis import read_batch
from gamesum.counting import counted
from gamesum.digest import Digest, Game, Point
from gamesum.review import Entry, Review
from gamesum.summarize import summarize
from gamesum.weighting import weights_of

STABILITY_GAMES = (275850, 1307550, 719040, 1135230)  # 2,000 to 3,100 reviews: the smallest games move the most
SPAM_GAME, REAL_REVIEWS, COPIES = 997070, 5000, 500
SEEDS = 20
SPAM = (
    "The fishing minigame is completely broken and the rod controls are so clumsy that I lost every rare catch, "
    "which made the whole harbour quest line a frustrating waste of an evening for me and my friends."
)
_FILLERS = ["really", "honestly", "very", "just", "so", "totally", "sadly", "truly"]


def _is_kept(point: Point, digest: Digest, other: Digest) -> bool:
    """Whether the other digest shows a point of the same aspect and side that holds half of this one's terms."""
    topic = next(topic for topic in digest.topics if topic.id == point.id)
    shown = {each.id for each in other.pros + other.cons}
    return any(
        sum(topic.centre.get(term, 0) for term in rival.centre) >= 0.5
        for rival in other.topics
        if rival.id in shown and (rival.aspect, rival.polarity) == (topic.aspect, topic.polarity)
    )


def points_kept(game: Game, entries: list[Entry]) -> float:
    whole = summarize(game, entries)
    parts = (summarize(game, random.Random(seed).sample(entries, len(entries) * 9 // 10)) for seed in range(SEEDS))
    return mean(sum(_is_kept(point, whole, part) for point in whole.pros + whole.cons) for part in parts)


def _varied(text: str, chance: random.Random) -> str:
    """Up to four words dropped, added, misspelt or shouted."""
    words = text.split()
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(words))
        word = words[at]
        words[at : at + 1] = chance.choice([[], [chance.choice(_FILLERS), word], [word + word[-1]], [word.upper()]])
    return " ".join(words) + chance.choice(["", "!!", " Avoid.", " 2/10"])


def spam_effect(game: Game, entries: list[Entry]) -> str:
    chance = random.Random(0)
    real = entries[:REAL_REVIEWS]
    copies = [
        Review(f"spam-{n}", _varied(SPAM, chance), False, chance.choice(real).review.created) for n in range(COPIES)
    ]
    clean, spammed = summarize(game, real), summarize(game, real + list(map(Entry, copies, read_batch(copies))))
    shares = {point.id: point.share for point in clean.pros + clean.cons}
    points = spammed.pros + spammed.cons
    moves = [abs(point.share - shares[point.id]) for point in points if point.id in shares]
    before = {tally.aspect: tally.shares.negative for tally in clean.aspects}
    moves += [abs(tally.shares.negative - before.get(tally.aspect, 0)) for tally in spammed.aspects]
    caught = spammed.set_aside.get("copy", 0) - clean.set_aside.get("copy", 0)
    new = sum(point.id not in shares for point in points)
    return f"{caught} of {COPIES} set aside, {new} new points, largest move {100 * max(moves):.2f} points"


def recommended_gap(entries: list[Entry]) -> float:
    """Between the file's own share of thumbs up and the share of the weight that they hold after clean-up."""
    kept = counted(entries)
    weights = weights_of(kept.entries, kept.recommended)
    weighted = weights @ [entry.review.voted_up is True for entry in kept.entries] / weights.sum()
    return float(abs(weighted - mean(entry.review.voted_up is True for entry in entries)))


def main() -> None:
    arguments = library_parser(__doc__).parse_args()
    library = Library(arguments.data, arguments.cache)
    for app_id in STABILITY_GAMES:
        game, entries = library.game(app_id)
        print(f"{game.name}: {points_kept(game, entries):.1f} of 10 points kept", flush=True)
    print("Spam:", spam_effect(*library.game(SPAM_GAME)), flush=True)
    with (arguments.data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    chosen = [int(row["file"].partition("-")[0]) for row in rows]
    gaps = sorted((recommended_gap(entries), game.name) for game, entries in map(library.game, chosen))
    print(f"Thumbs: {sum(gap <= 0.01 for gap, _ in gaps)} of {len(gaps)} games within a point. The largest gaps:")
    print(", ".join(f"{name} {100 * gap:.1f}" for gap, name in gaps[:-6:-1]))


if __name__ == "__main__":
    main()
