"""Scores the digests of the test games against model-written references that nothing was fitted to."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.readings import Library, library_parser
from benchmarks.references import Wanted, read_references
from gamesum.digest import Point
from gamesum.summarize import summarize


def made(wanted: Sequence[Wanted], points: Sequence[Point], *, by_aspect: bool) -> int:
    """How many of the reference's points are made, each by a point of its own."""
    left = list(points)
    for each in wanted:
        fits = (p for p in left if (p.aspect in each.aspects if by_aspect else each.made_by(p.aspect, p.quote.text)))
        if point := next(fits, None):
            left.remove(point)
    return len(points) - len(left)


def main() -> None:
    arguments = library_parser(__doc__).parse_args()
    library, sides = Library(arguments.data, arguments.cache), []
    references = read_references(Path(__file__).with_name("test-references.jsonl"))
    for file, reference in references.items():
        digest = summarize(*library.game(int(file.partition("-")[0])))
        for wanted, points in ((reference["positive"], digest.pros), (reference["negative"], digest.cons)):
            sides.append(([each for each in wanted if each.main], points))
    total = sum(len(wanted) for wanted, _ in sides)
    point, aspect = (sum(made(*side, by_aspect=loose) for side in sides) / total for loose in (False, True))
    print(f"Of {total} points on {len(references)} games: {point:.3f} are made, and {aspect:.3f} by aspect alone")


if __name__ == "__main__":
    main()
