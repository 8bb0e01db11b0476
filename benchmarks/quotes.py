"""Writes two sheets of quotes for a judge, and scores the judge's answers.

quotes.txt: 200 quotes with their points. Answer in quotes.answers, a line each: the number, then "right" if the quote
is on its point's side and topic, or else "wrong".
pairs.txt: 300 pairs for one point each, chosen with and without helpfulness weights, in random order. Answer in
pairs.answers: the number, then "A", "B" or "tie", for the quote that is of more use to a buyer.
"""

import csv
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.readings import Library, library_parser
from gamesum.aspects import OPPOSITE
from gamesum.counting import counted
from gamesum.digest import Game
from gamesum.quotes import ranked_quotes
from gamesum.review import Entry
from gamesum.summarize import POINTS_A_SIDE, SURE, Summary, brief_of, summarize

QUOTES, PAIRS = 200, 300
_FEWEST_REVIEWS, _MOST_DRAWN = 250, 2000


def _line(game: Game, polarity: str, aspect: str, label: str) -> str:
    return f"{game.name} | {'PRO' if polarity == 'positive' else 'CON'} | {aspect} | {label}"


def _quotes(game: Game, entries: list[Entry]) -> Iterator[str]:
    digest = summarize(game, entries)
    for polarity, points in (("positive", digest.pros), ("negative", digest.cons)):
        yield from (f"{_line(game, polarity, point.aspect, point.label)} | {point.quote.text}" for point in points)


def _differences(game: Game, entries: list[Entry]) -> Iterator[tuple[str, str, str]]:
    """The leading points whose quote the weights change: the point, its quote with them, and without."""
    summary = Summary(game, counted(entries))
    for case in (case for side in OPPOSITE for case in islice(summary.followed(side), POINTS_A_SIDE)):
        weighted, plain = (
            next(ranked_quotes(game, summary.entries, brief_of(case), weights, SURE), None)
            for weights in (summary.helpfulness, [1.0] * len(summary.entries))
        )
        if weighted and plain and weighted.text != plain.text:
            yield _line(game, case.topic.polarity, case.topic.aspect, case.topic.label), weighted.text, plain.text


def write_sheets(library: Library, folder: Path) -> None:
    """From the test games. Weights change few quotes, so the pairs come from many random parts of their reviews."""
    with (library.data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["split"] == "test"]
    games = [library.game(int(r["file"].partition("-")[0])) for r in rows if int(r["reviews"]) >= _FEWEST_REVIEWS]
    chance = random.Random(0)
    quotes = chance.sample([quote for game in games for quote in _quotes(*game)], QUOTES)
    pairs: dict[str, tuple[str, str, str]] = {}  # by the weighted quote, so that none is judged twice
    while len(pairs) < PAIRS:
        game, entries = chance.choice(games)
        part = chance.sample(entries, min(len(entries) // 2, _MOST_DRAWN))
        pairs |= {found[1]: found for found in _differences(game, part)}
    key, shown = [chance.choice("AB") for _ in range(PAIRS)], []
    for (point, *both), side in zip(pairs.values(), key, strict=False):
        first, second = both if side == "A" else reversed(both)
        shown.append(f"{point}\n  A: {first}\n  B: {second}")
    for name, items in (("quotes.txt", quotes), ("pairs.txt", shown)):
        (folder / name).write_text("".join(f"{n} {item}\n" for n, item in enumerate(items, 1)), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key))


def score(folder: Path) -> None:
    def answers(name: str) -> list[str]:
        return [line.split()[1] for line in (folder / name).read_text(encoding="utf-8").splitlines()]

    judged = answers("quotes.answers")
    print(f"{judged.count('right')} of {len(judged)} quotes are on their point's side and topic")
    key = json.loads((folder / "key.json").read_text())
    wins = Counter(
        answer == side for answer, side in zip(answers("pairs.answers"), key, strict=True) if answer != "tie"
    )
    print(f"The weighted quote wins {wins[True]} of {wins.total()} decided pairs, out of {len(key)}")


def main() -> None:
    parser = library_parser(__doc__)
    parser.add_argument("sheets", type=Path, help="a folder: the sheets are written there, or scored if it has answers")
    arguments = parser.parse_args()
    arguments.sheets.mkdir(parents=True, exist_ok=True)
    if (arguments.sheets / "pairs.answers").exists():
        score(arguments.sheets)
    else:
        write_sheets(Library(arguments.data, arguments.cache), arguments.sheets)


if __name__ == "__main__":
    main()
