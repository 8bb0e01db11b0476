"""What is stored about subscriptions, alerts and unsent posts. Times are Unix seconds."""

from msgspec import Struct

from gamesum.digest import Digest, Game
from gamesum.insights.values import Change, News
from gamesum.posts.schedule import Schedule


class Reach(Struct, frozen=True):
    """The rows that one bot process serves: its application's, in the servers of its shards."""

    bot_id: int
    shard_count: int = 1
    shard_ids: tuple[int, ...] = (0,)


class Subscription(Struct, frozen=True):
    guild_id: int
    channel_id: int
    app_id: int
    name: str  # the game's
    role_id: int | None
    minute: int
    zone: str
    weekday: int | None
    always: bool
    due: int
    since: int  # the baseline: changes are looked for in the reviews after this time
    looked: int  # the reviews up to this time are no longer new, whether or not they made a post
    paused: str | None  # why
    try_at: int

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.minute, self.zone, self.weekday)


class Alert(Struct, frozen=True):
    user_id: int
    app_id: int
    topic_id: str
    topic: bytes  # the whole Topic, since a later digest may no longer follow it
    since: int
    try_at: int


class Bulletin(Struct, frozen=True, tag=True):
    """A periodic post."""

    digest: Digest
    news: News
    role_id: int | None = None

    @property
    def game(self) -> Game:
        return self.digest.game


class Fixed(Struct, frozen=True, tag=True):
    """The message that ends an alert."""

    game: Game
    change: Change
    since: int


class Post(Struct, frozen=True):
    key: str  # also its nonce, and the mark by which it is found in a channel's history
    app_id: int
    guild_id: int | None
    channel_id: int | None
    user_id: int | None
    body: bytes  # a Bulletin or a Fixed
    created: int
    tried: int | None  # when a send last began; whether it arrived is unknown
    try_at: int
