"""A game's life as date windows with Steam's totals, and how many reviewers each stored review stands for."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gamesum.review import Review

Origin = Literal["window", "helpful", "file"]

# With fewer sampled reviews of a thumb, one opinion would speak for too many.
_FEWEST_OF_A_THUMB = 3


class Window(Struct, frozen=True):
    """The English reviews created from `start` to `end`, both included. Those after `reached` have all been fetched."""

    start: int
    end: int
    total: int
    positive: int
    reached: int

    @property
    def complete(self) -> bool:
        return self.reached < self.start


def in_steam_totals(created: int | None, language: str | None) -> bool:
    return created is not None and language in (None, "english")


def representation(windows: Sequence[Window], reviews: Sequence[tuple[Review, Origin]]) -> list[float]:
    """An imported review stands for itself, and a window's sample for the rest of the window.

    Each thumb is scaled to Steam's count of it, which undoes most of the luck in the days that a page happens to cover.
    """
    starts = [window.start for window in windows]

    def cell(review: Review, origin: Origin) -> tuple[int, Origin, bool]:
        index = bisect_right(starts, review.created or 0) - 1
        inside = index >= 0 and (review.created or 0) <= windows[index].end
        counted = inside and in_steam_totals(review.created, review.language)
        return index if counted else -1, origin, bool(review.voted_up)

    cells = [cell(*pair) for pair in reviews]
    counts = Counter(cells)

    def weight(index: int, origin: Origin, thumb: bool) -> float:
        if origin == "helpful":
            return 0.0
        if index < 0 or windows[index].complete:
            return 1.0
        window = windows[index]
        totals = [window.total - window.positive, window.positive]
        held = [counts[index, origin, side] for side in (False, True)]
        if origin == "window":
            totals = [total - counts[index, "file", bool(side)] for side, total in enumerate(totals)]
        elif counts[index, "window", False] + counts[index, "window", True]:
            return 1.0
        if all(count >= min(total, _FEWEST_OF_A_THUMB) for count, total in zip(held, totals, strict=True)):
            return max(1.0, totals[thumb] / held[thumb])
        return max(1.0, sum(totals) / sum(held))

    weights = {key: weight(*key) for key in counts}
    return [weights[key] for key in cells]
