"""Stored games as typed values: loading them, and saving a change in one transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, astuple, replace
from sqlalchemy import Connection

from db import games as queries
from db import tables
from gamesum.digest import Digest, Game, Score
from gamesum.insights.values import Patch
from gamesum.review import Entry, Opinion, Reading, Remark, Review, SetAside
from gamesum.rivals.attribution import attributed
from gamesum.steam.names import name_key
from gamesum.steam.windows import Origin, Window, representation
from gamesum.store.values import StorageError
from gamesum.topics import mentions

SUMMARIES_KEPT = 10
_REMARKS = msgspec.json.Decoder(tuple[Remark, ...])


class Record(Struct):
    """A row of `db.tables.games`, which explains the fields."""

    app_id: int
    name: str
    header_image: str | None = None
    adult_only: bool | None = False
    free: bool = False
    described: int = 0
    imported: bool = False
    asked: int = 0
    refreshed: int = 0
    model_version: str = ""
    reviews: int = 0
    revision: int = 0
    visits: int = 0
    depth: int = 0
    edits_until: int = 0
    steam_total: int = 0
    last_loss: int = 0
    due: bool = False

    @property
    def game(self) -> Game:
        return Game(self.app_id, self.name, self.header_image, self.adult_only)

    @property
    def import_only(self) -> bool:
        return self.imported and not self.visits


class Kept(Struct, frozen=True, gc=False):
    number: int
    origin: Origin
    seen: int
    review: Review
    reading: Reading


class Draft(Struct):
    """A game as it will be. Nothing is written until all of it can be, so a failure or a crash changes nothing."""

    record: Record
    previous: Digest | None = None
    score: Score | None = None
    windows: list[Window] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    last_number: int = 0
    revision: int = 0  # the one it will be saved as; the record has the one it was made from
    changed: dict[str, Kept] = field(default_factory=dict)  # new or replaced, by id
    deleted: dict[str, int] = field(default_factory=dict)  # their numbers, by id


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and neither database takes half a surrogate pair. Offsets stay as they are."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def as_record(row: Mapping[Any, Any]) -> Record:
    return Record(*(row[name] for name in Record.__struct_fields__))


def record_of(connection: Connection, app_id: int) -> Record | None:
    row = queries.game(connection, app_id)
    return as_record(row) if row else None


def every_record(connection: Connection) -> list[tuple[Record, bool]]:
    """And whether it is watched."""
    return [(as_record(row), bool(row["watched"])) for row in queries.every_game(connection)]


def to_refresh(connection: Connection, stale_before: int, model_version: str, *, stale_only: bool) -> list[Record]:
    """The stale games; or all games, marked as due, less those that an interrupted run has reached."""
    stored = [record for record, _ in every_record(connection)]
    if not stale_only and not any(record.due for record in stored):
        queries.mark_all_due(connection)
        return stored
    return [
        record
        for record in stored
        if (record.due and not stale_only)
        or record.model_version != model_version
        or (record.refreshed < stale_before and not record.import_only)
    ]


def find(connection: Connection, app_id: int | None, key: str) -> list[Game]:
    """By app id, or failing that by name: some names are numbers."""
    record = record_of(connection, app_id) if app_id else None
    return [record.game] if record else [as_record(row).game for row in queries.named(connection, key)]


def digests_of(connection: Connection, app_id: int, limit: int | None = None) -> list[Digest]:
    """The newest first."""
    try:
        return [msgspec.json.decode(text, type=Digest) for text in queries.digests(connection, app_id, limit)]
    except msgspec.DecodeError:
        raise StorageError(f"A stored summary of app {app_id} is damaged. Restore a backup, or remove it.") from None


def latest(connection: Connection, app_id: int) -> tuple[Record, Digest] | None:
    record = record_of(connection, app_id)
    digests = digests_of(connection, app_id, 1) if record else []
    # The age rating can arrive between two summaries.
    return (record, replace(digests[0], game=record.game)) if record and digests else None


def patches_of(connection: Connection, app_id: int) -> list[Patch]:
    return [Patch(*row[1:]) for row in queries.contents(connection, tables.patches, app_id)]


def windows_of(connection: Connection, app_id: int) -> list[Window]:
    return [Window(*row) for row in queries.contents(connection, tables.windows, app_id)]


def draft_of(connection: Connection, app_id: int) -> Draft | None:
    record = record_of(connection, app_id)
    if record is None:
        return None
    previous = next(iter(digests_of(connection, app_id, 1)), None)
    windows = windows_of(connection, app_id)
    score = previous.score if previous else None
    return Draft(
        record, previous, score, windows, patches_of(connection, app_id), queries.last_number(connection, app_id)
    )


def _reading(
    opinions: Iterable[Opinion], helpfulness: float, set_aside: SetAside | None, fingerprint: bytes, remarks: str | None
) -> Reading:
    return Reading(tuple(opinions), helpfulness, set_aside, fingerprint, _REMARKS.decode(remarks) if remarks else ())


def _reading_cells(reading: Reading) -> tuple[object, ...]:
    remarks = msgspec.json.encode(reading.remarks).decode() if reading.remarks else None
    return reading.helpfulness, reading.set_aside, reading.fingerprint, remarks


def kept_of(connection: Connection, app_id: int, ids: Collection[str] | None = None) -> dict[str, Kept]:
    """By id, in the order of arrival. With `ids`, at least those of them that are stored."""
    review_rows, opinion_rows = queries.reviews_and_opinions(connection, app_id, ids)
    opinions = defaultdict(list)
    for row in opinion_rows:
        opinions[row[0]].append(Opinion(*row[2:]))
    return {
        row[3]: Kept(row[0], row[1], row[2], Review(*row[3:13]), _reading(opinions.get(row[0], ()), *row[13:]))
        for row in review_rows
    }


def entries_of(kept: Collection[Kept], windows: list[Window], game: str) -> list[Entry]:
    weights = representation(windows, [(each.review, each.origin) for each in kept])
    entries = [Entry(each.review, each.reading, weight) for each, weight in zip(kept, weights, strict=True)]
    return attributed(entries, game)


def stored_entries(connection: Connection, app_id: int) -> list[Entry]:
    record = record_of(connection, app_id)
    return (
        entries_of(kept_of(connection, app_id).values(), windows_of(connection, app_id), record.name) if record else []
    )


def without_lone_topics(connection: Connection, draft: Draft) -> Digest | None:
    """The previous digest less the topics that only deleted reviews make, whose labels are in those reviews' words."""
    if not draft.previous:
        return None
    others = [each for each in stored_entries(connection, draft.record.app_id) if each.review.id not in draft.deleted]
    made = mentions(draft.previous.topics, others)
    return replace(draft.previous, topics=tuple(topic for topic in draft.previous.topics if made[topic.id]))


def drafted_from(connection: Connection, draft: Draft) -> Record | None:
    """The game as it is stored, which the draft must still build on: pruning and restoring take no lease."""
    stored = record_of(connection, draft.record.app_id)
    if (stored.revision if stored else 0) != draft.record.revision:
        raise StorageError(f"{draft.record.name} was pruned or restored while it was being updated. Try again.")
    return stored


def save(connection: Connection, draft: Draft, digest: Digest) -> None:
    record, app_id = draft.record, draft.record.app_id
    stored = drafted_from(connection, draft)
    added = [each for review_id, each in draft.changed.items() if review_id not in draft.deleted]
    arrived = (each.review.author_id for each in added if each.number > draft.last_number)
    if not queries.forgotten_authors(connection).isdisjoint(arrived):
        raise StorageError(f"A reviewer of {record.name} was forgotten while it was being updated. Try again.")
    values = asdict(record) | {
        "name_key": name_key(record.name),
        "asked": max(record.asked, stored.asked if stored else 0),
    }
    queries.put_game(connection, values | {"revision": draft.revision})
    replaced = [each.number for each in draft.changed.values() if each.number <= draft.last_number]
    queries.delete_reviews(connection, app_id, [*replaced, *draft.deleted.values()])
    queries.insert_rows(
        connection,
        tables.reviews,
        ((app_id, k.number, k.origin, k.seen, *astuple(k.review), *_reading_cells(k.reading)) for k in added),
    )
    queries.insert_rows(
        connection,
        tables.opinions,
        ((app_id, k.number, place, *astuple(each)) for k in added for place, each in enumerate(k.reading.opinions)),
    )
    queries.replace_contents(connection, tables.windows, app_id, map(astuple, draft.windows))
    patches = ((place, *astuple(patch)) for place, patch in enumerate(draft.patches))
    queries.replace_contents(connection, tables.patches, app_id, patches)
    if draft.previous and replace(draft.previous, refreshed=digest.refreshed) == digest:
        queries.drop_newest_digest(connection, app_id)  # the history holds changes, not repeats
    encoded = msgspec.json.encode(digest).decode()
    queries.add_digest(connection, app_id, draft.revision, record.refreshed, encoded, keep=SUMMARIES_KEPT)


def remove(connection: Connection, app_id: int) -> None:
    """A watched game keeps its name, so that its subscriptions live on and fetch it afresh."""
    record = record_of(connection, app_id)
    if record and queries.is_watched(connection, app_id):
        queries.empty_game(connection, app_id)
        blank = Record(app_id, record.name, record.header_image, record.adult_only)
        queries.put_game(connection, asdict(blank))
    else:
        queries.delete_game(connection, app_id)
