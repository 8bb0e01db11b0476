"""A review, and what reading it gives."""

from typing import Literal

from msgspec import Struct

from gamesum.aspects import Polarity

# Why a review is not counted. The first three are found in the review alone, "copy" among its game's reviews.
SetAside = Literal["language", "empty", "award farming", "copy"]


class Review(Struct, frozen=True, gc=False):
    """Only the text is required; None means that the source does not say."""

    id: str
    text: str
    voted_up: bool | None = None
    created: int | None = None  # Unix seconds
    updated: int | None = None
    votes_up: int | None = None
    votes_funny: int | None = None
    playtime_minutes: int | None = None  # when the review was written
    language: str | None = None  # Steam's name for the language that the author picked
    author_id: str | None = None  # the SteamID, which a link to the review needs


class Opinion(Struct, frozen=True, gc=False):
    """One sentence's attitude to one aspect. `start` and `end` index the review's raw text."""

    aspect: str
    polarity: Polarity
    start: int
    end: int
    certainty: float  # the chance of this aspect and polarity when the thumb and the heading are hidden
    quotability: float  # 0 for a sentence that must never be shown as a quote
    terms: str  # the sentence's stemmed content words, joined by spaces
    term: str = ""  # the thing that is judged, as written: "match engine", "Krypt"


# A game is the standard in "better than X" and "like X", a rival in "X is better" and "play X instead", the subject in
# "X has a great story", and anywhere else a mention.
Role = Literal["standard", "rival", "subject", "mention"]


class Remark(Struct, frozen=True, array_like=True, gc=False):
    """What one sentence says of a game that it names, which may be the one under review."""

    start: int  # the sentence's
    name: str  # as written
    role: Role
    ahead: int  # 1 if the named game wins a comparison, -1 if it loses, else 0
    surely_other: bool  # the wording alone shows that it is not the game under review
    rest: str  # the part of the sentence that turns away from the named game, if any


class Reading(Struct, frozen=True, gc=False):
    """All that is learned from one review alone. It holds until the review is edited or the model changes."""

    opinions: tuple[Opinion, ...]
    helpfulness: float
    set_aside: SetAside | None = None
    fingerprint: bytes = b""  # finds near-copies; empty for a review too short to be called a copy
    remarks: tuple[Remark, ...] = ()


class Entry(Struct, frozen=True, gc=False):
    """A review that has been read, ready for a digest."""

    review: Review
    reading: Reading
    # How many of the game's reviewers it stands for: 1 in a file or a complete date window, more in a sampled
    # window, and 0 when it came from a helpful-order page only.
    represents: float = 1.0
