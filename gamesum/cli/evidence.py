"""The commands that show what a digest rests on."""

from typing import Annotated

import typer

from gamesum.cli.options import (
    AspectOrTermOption,
    FileOption,
    FileOptions,
    FormatOption,
    PeriodOption,
    game_and_rest,
    with_file_options,
    words_argument,
)
from gamesum.cli.sources import source_of
from gamesum.cli.terminal import show
from gamesum.digest import Digest, Point
from gamesum.errors import GamesumError
from gamesum.render.digest_page import reviews_page
from gamesum.render.explanation_page import explanation_page


def _point_named(name: str, digest: Digest) -> Point:
    sides = {"pro": digest.pros, "con": digest.cons}
    places = {f"{side}{number}": point for side, points in sides.items() for number, point in enumerate(points, 1)}
    if not places:
        raise GamesumError("This digest has no points, so there are no reviews behind one.")
    wanted = name.casefold()
    exact = [
        p for place, p in places.items() if wanted.replace(" ", "") == place or wanted in (p.id, p.label.casefold())
    ]
    found = exact or [point for point in places.values() if wanted in point.label.casefold() or wanted == point.aspect]
    if len(found) == 1:
        return found[0]
    problem = f'"{name}" fits several points' if found else f'No point is called "{name}"'
    offers = [f"{place}: {point.label}" for place, point in places.items() if point in found or not found]
    raise GamesumError("\n".join([f"{problem}. Name one of these:", *offers]))


@with_file_options
def reviews_command(
    words: Annotated[list[str], words_argument("POINT", "a point's place (pro1, con3), its id or words of its label")],
    *,
    file: FileOption = None,
    period: PeriodOption = "all",
    aspect: AspectOrTermOption = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the N best.", show_default=False)] = None,
    form: FormatOption = "text",
    options: FileOptions,
) -> None:
    """List the reviews behind a point's count, the best first.

    \b
    Examples:
      gamesum reviews Hades con1
      gamesum reviews --file reviews.csv soundtrack --limit 10
    """
    from gamesum.cli.behind import Evidence

    game, name = game_and_rest(words, file, "POINT")
    with source_of(game, file, options) as source:
        digest = source.summary(period, aspect)
        point = _point_named(name, digest)
        quotes = Evidence(digest, source.entries(period)).every_review(point)[:limit]
        show(form, reviews_page(digest, point, quotes), {"game": digest.game, "point": point, "quotes": quotes})


@with_file_options
def explain_command(
    words: Annotated[list[str], words_argument("REVIEW", "a review's id, as the reviews command shows it")],
    *,
    file: FileOption = None,
    form: FormatOption = "text",
    options: FileOptions,
) -> None:
    """Show why one review got its weight.

    \b
    Examples:
      gamesum explain Hades 76543210
      gamesum explain --file harbor-rats.jsonl invented-2
    """
    from gamesum.explain import explain

    game, review_id = game_and_rest(words, file, "REVIEW")
    with source_of(game, file, options, stored_only=True) as source:
        explanation = explain(source.entries(), review_id)
        show(form, explanation_page(source.game, explanation), explanation)
