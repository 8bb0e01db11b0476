"""Thumbs, stars and scores, all read as a thumb."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gamesum.errors import GamesumError
from gamesum.files.cells import words
from gamesum.files.columns import THUMB_NAMES, plain, usual_name

_UP = "true t yes y up thumbsup thumbup recommended recommend positive pos like liked good"
_DOWN = "false f no n down thumbsdown thumbdown notrecommended notrecommend negative neg dislike disliked bad"
# Excel translates TRUE and FALSE when it saves, and Steam's pages translate "Recommended".
_UP += " wahr vrai verdadero verdadeiro vero waar prawda истина empfohlen recommandé recomendado"
_DOWN += " falsch faux falso onwaar fałsz ложь nichtempfohlen nonrecommandé norecomendado nãorecomendado"
THUMB_WORDS: dict[str, bool | None] = {
    **dict.fromkeys([*_UP.split(), "👍"], True),
    **dict.fromkeys([*_DOWN.split(), "👎"], False),
    **dict.fromkeys(["neutral", "mixed"]),
}
_NUMBER = r"\d{1,3}(?:[.,]\d+)?"
_SCORE = re.compile(rf"(?:rated )?([-+]?{_NUMBER}(?:e[-+]?\d\d?)?) ?(?:(?:/|out of|of) ?({_NUMBER})|(%))? ?(stars?|★)?")
_SCALES = (1, 5, 10, 100)
# Of the best rating: 4 and 5 stars recommend a game, 1 and 2 do not, and 3 takes no side.
_RECOMMENDS, _REJECTS_BELOW = 0.7, 0.5


def _score(text: str) -> tuple[float, float | None]:
    """The rating, and what it is out of if the cell says."""
    if not text.strip("★⭐☆\ufe0f"):
        return text.count("★") + text.count("⭐"), max(5, len(text.replace("\ufe0f", "")))
    if not (found := _SCORE.fullmatch(text)):
        raise ValueError(text)
    best = float(found[2].replace(",", ".")) if found[2] else 100 if found[3] else None
    return float(found[1].replace(",", ".")), best


def thumb_reader(
    name: str, cells: Sequence[Any], scale: float | None, warn: Callable[[str], None]
) -> Callable[[Any], bool | None]:
    """Reads one column's cells. Unless `scale` is given, the column's numbers show what they are out of."""
    if scale is not None and not scale > 0:
        raise GamesumError("--scale is the best possible rating, such as 5, 10 or 100.")
    numbers = []
    for cell in cells:
        if type(cell) is not bool and (text := words(cell)):
            with suppress(ValueError):
                number, best = _score(text)
                numbers += [] if best else [number]
    signed = -1 in numbers and max(numbers) <= 1
    if scale is None and numbers:
        scale = _scale(name, numbers, starred=any("star" in str(cell).lower() for cell in (name, *cells[:20])))
        if scale > 1:
            warn(f"Ratings in {name!r} are read as out of {scale}; --scale sets another best rating.")

    def read(cell: Any) -> bool | None:
        if (text := words(cell)) is None:
            return None
        if (word := plain(text) or text) in THUMB_WORDS:
            return THUMB_WORDS[word]
        number, best = _score(text)
        if signed and best is None:
            return number > 0 if number else None
        best = best or scale or 1
        if not 0 <= number <= best:
            raise ValueError(cell)
        return True if number / best >= _RECOMMENDS else False if number / best < _REJECTS_BELOW else None

    return read


def _scale(name: str, numbers: list[float], *, starred: bool) -> int:
    # One slip of the finger must not turn every five-star review into five out of a hundred.
    high = sorted(numbers)[-1 - len(numbers) // 100]
    if starred:
        high = max(high, 5)
    elif set(numbers) == {1} and usual_name(name) not in THUMB_NAMES.split():
        raise GamesumError(
            f"Every rating in {name!r} is 1, which may be a thumb up or one star. "
            "Add --scale 1 for thumbs, or --scale 5 for stars."
        )
    return next((scale for scale in _SCALES if high <= scale), _SCALES[-1])
