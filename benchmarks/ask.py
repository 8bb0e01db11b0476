"""Scores `ask` on questions whose answers are model-judged from the reviews.

python -m benchmarks.ask DATA CACHE [--set tuning] [--quotes]
"""

import csv
import time
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchmarks.readings import Library, library_parser
from gamesum.insights.ask import ask

QUESTIONS = Path(__file__).with_name("ask_questions.tsv")


def main() -> None:
    parser = library_parser(__doc__)
    parser.add_argument("--set", default="test", choices=["test", "tuning"])
    parser.add_argument("--quotes", action="store_true", help="show each side's quotes")
    arguments = parser.parse_args()
    library = Library(arguments.data, arguments.cache)
    with QUESTIONS.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["set"] == arguments.set]
    outcomes: Counter[str] = Counter()
    slowest = 0.0
    for app_id, own in groupby(rows, lambda row: int(row["app_id"])):
        game, entries = library.game(app_id)
        for row in own:
            start = time.process_time()
            answer = ask(game, entries, row["question"])
            slowest = max(slowest, time.process_time() - start)
            verdicts = {answer.verdict, row["expected"]}
            outcome = "right" if len(verdicts) == 1 else "opposite" if verdicts == {"yes", "no"} else "off"
            outcomes[outcome] += 1
            counts = f"{answer.verdict} ({answer.yes} to {answer.no}), expected {row['expected']}"
            print(f"{outcome:8} {game.name}: {row['question']} {counts}")
            for side, quotes in (("yes", answer.yes_quotes), ("no", answer.no_quotes)) if arguments.quotes else ():
                for quote in quotes:
                    print(f"{side:>12}: {quote.text}")
    print(f"{dict(outcomes)} of {len(rows)}; the slowest took {slowest:.2f} CPU-seconds")


if __name__ == "__main__":
    main()
