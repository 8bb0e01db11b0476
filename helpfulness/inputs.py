"""All that the model may know of a review. Votes and dates have no place here."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Finding(Protocol):
    """An opinion that the caller's reader found."""

    @property
    def aspect(self) -> str: ...
    @property
    def polarity(self) -> str: ...  # "positive", "neutral" or "negative"
    @property
    def certainty(self) -> float: ...
    @property
    def quotability(self) -> float: ...


class Writing(NamedTuple):
    sentences: Sequence[str]  # without markup
    rating: float | None = None  # from 0, the worst, to 1, the best
    hours: float | None = None  # of use, when the review was written
    findings: Sequence[Finding] = ()
    listed: int = 0  # how many sentences stand under a heading of pros or cons
