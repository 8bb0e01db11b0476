"""What a button or a menu option opens. All of it is in the component's id, so it works after any restart."""

import hashlib
from typing import Literal, Self

import msgspec
from msgspec import Struct

from gamesum.errors import GamesumError
from gamesum.insights.values import Period

Screen = Literal["summary", "trend", "reviews", "page", "cons", "alert", "unalert"]


def point_key(point_id: str) -> str:
    """A point's id can be any length, and a component's id cannot."""
    return hashlib.blake2s(point_id.encode(errors="replace"), digest_size=6).hexdigest()


class Route(Struct, frozen=True, array_like=True):
    """Messages already sent hold these fields in this order: add new ones at the end."""

    screen: Screen
    app_id: int
    period: Period = "all"
    aspect: str = ""
    point: str = ""  # a `point_key`
    page: int = 0
    mark: str = ""  # the outbox key of the post that carries the button

    def to(self, screen: Screen, **changes: str | int) -> Self:
        return msgspec.structs.replace(self, screen=screen, **changes)

    def __str__(self) -> str:
        return "|".join(map(str, msgspec.structs.astuple(self)))

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return msgspec.convert(text.split("|"), cls, strict=False)
        except msgspec.ValidationError:
            raise GamesumError("This button is from another version of the bot. Run the command again.") from None
