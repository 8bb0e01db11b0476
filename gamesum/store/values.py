"""What the service takes and gives, besides reviews and digests."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from gamesum.digest import Digest, Game
from gamesum.errors import GamesumError

# "waiting" is for Steam's rate limit, or for another process that is working on the same game.
Stage = Literal["waiting", "fetching", "reading", "summarizing"]
# The stage, how much of it is done, and of how much (0 if unknown). Always called on the event loop's thread.
Progress = Callable[[Stage, int, int], None]


class Choice(Struct, frozen=True):
    """A game that a name may mean."""

    app_id: int
    name: str
    label: str  # the name, with the year or the app id where two choices share it


class AmbiguousGameError(GamesumError):
    """Several games fit a name equally well. The message lists them too."""

    def __init__(self, query: str, choices: tuple[Choice, ...]) -> None:
        listed = "; ".join(f"{choice.app_id} for {choice.label}" for choice in choices)
        super().__init__(f'"{query}" could mean several games. Give the app id: {listed}.')
        self.choices = choices


class UnknownGameError(GamesumError):
    """No such game is stored or on Steam."""


class SteamError(GamesumError):
    """Steam is down, is limiting us, or sent something that is not an answer."""


class StorageError(GamesumError):
    """The database cannot be opened, read or written."""


class StoredGame(Struct, frozen=True):
    game: Game
    reviews: int  # stored, those set aside too
    refreshed: int  # Unix seconds
    imported: bool  # it holds reviews from a file
    watched: bool  # a subscription or an alert names it


class Update(Struct, frozen=True):
    """What a refresh or an import did."""

    digest: Digest
    added: int = 0
    edited: int = 0
    deleted: int = 0
    reread: int = 0  # unchanged reviews that a new model read again


class Outcome(Struct, frozen=True):
    """One game's part in a refresh of many: an update or an error."""

    game: Game
    number: int  # from 1
    of: int
    update: Update | None = None
    error: GamesumError | None = None


class Pruned(Struct, frozen=True):
    games: int
    summaries: int


class Check(Struct, frozen=True):
    """One finding of `doctor`."""

    label: str
    state: Literal["ok", "warning", "failed"]
    details: str
    resolution: str = ""
