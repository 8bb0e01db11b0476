"""Writes two sheets of quotes for a judge, and scores the judge's answers.

quotes.txt: 200 quotes with their points. Answer in quotes.answers, a line each: the number, then "right" if the quote
is on its point's side and topic, or else "wrong".
pairs.txt: 100 pairs for one point each, chosen with and without helpfulness weights, in random order. Answer in
pairs.answers: the number, then "A", "B" or "tie", for the quote that is of more use to a buyer.
"""

import csv
import json
import random
from collections import Counter
from pathlib import Path

from benchmarks.readings import Library, library_parser
from gamesum.counting import counted
from gamesum.quotes import ranked_quotes
from gamesum.summarize import summarize
from gamesum.topics import mentions
from gamesum.weighting import weights_of

QUOTES, PAIRS = 200, 100
_SIZES = range(300, 3000)


def write_sheets(library: Library, folder: Path) -> None:
    """From the games that nothing was trained or tuned on, and then from others until there are enough."""
    with (library.data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
        games = [row for row in csv.DictReader(index, delimiter="\t") if int(row["reviews"]) in _SIZES]
    chance = random.Random(0)
    quotes, pairs, weighted_sides = [], [], []
    for row in sorted(games, key=lambda row: (row["split"] != "test", chance.random())):
        if len(quotes) >= QUOTES and len(pairs) >= PAIRS:
            break
        game, entries = library.game(int(row["file"].partition("-")[0]))
        digest, kept = summarize(game, entries), counted(entries)
        behind, topics = mentions(digest.topics, kept.entries), {topic.id: topic for topic in digest.topics}
        weightings = weights_of(kept.entries, kept.recommended).tolist(), [1.0] * len(kept.entries)
        for point in digest.pros + digest.cons:
            heading = f"{row['game']} | {'PRO' if point in digest.pros else 'CON'} | {point.aspect} | {point.label}"
            quotes.append(f"{heading} | {point.quote.text}")
            both = [
                next(ranked_quotes(game, kept.entries, behind[point.id], weights, topics[point.id].centre, point.label))
                for weights in weightings
            ]
            if both[0].text != both[1].text:
                first = chance.randrange(2)
                pairs.append(f"{heading}\n  A: {both[first].text}\n  B: {both[1 - first].text}")
                weighted_sides.append("AB"[first])
    for name, items in (("quotes.txt", quotes[:QUOTES]), ("pairs.txt", pairs[:PAIRS])):
        (folder / name).write_text("".join(f"{n} {item}\n" for n, item in enumerate(items, 1)), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(weighted_sides[:PAIRS]))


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
