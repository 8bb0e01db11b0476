"""A review in Steam's field names, as its API sends it and as files made from those replies keep it."""

from msgspec import Struct

from gamesum.review import Review


class SteamAuthor(Struct, frozen=True, gc=False):
    steamid: str | int | None = None
    playtime_at_review: int | None = None


class SteamRecord(Struct, gc=False):
    """From a dict: `msgspec.convert(record, SteamRecord, strict=False).to_review()`."""

    recommendationid: str | int
    review: str
    voted_up: bool | None = None
    timestamp_created: int | None = None
    timestamp_updated: int | None = None
    votes_up: int | None = None
    votes_funny: int | None = None
    language: str | None = None
    author: SteamAuthor = SteamAuthor()

    def to_review(self) -> Review:
        return Review(
            str(self.recommendationid),
            self.review,
            self.voted_up,
            self.timestamp_created,
            self.timestamp_updated,
            self.votes_up,
            self.votes_funny,
            self.author.playtime_at_review,
            self.language,
            str(self.author.steamid) if self.author.steamid else None,
        )
