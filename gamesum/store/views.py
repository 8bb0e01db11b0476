"""The work that needs all of a game's reviews. Each function loads them itself, so it can run in another process."""

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from gamesum.counting import counted
from gamesum.digest import Digest, Quote, TermTally, Topic
from gamesum.insights import ask, compare, news, periods, status, trend
from gamesum.insights.values import Answer, Change, Comparison, News, Patch, Period, Trend
from gamesum.quotes import Brief, ranked_quotes
from gamesum.review import Entry, Review
from gamesum.store import recent, records
from gamesum.store.records import Draft
from gamesum.store.values import UnknownGameError
from gamesum.summarize import summarize
from gamesum.terms.tally import about
from gamesum.topics import mentions


class _Loaded(Struct):
    digest: Digest
    entries: list[Entry]
    patches: list[Patch]


def _load(connection: Connection, app_id: int) -> _Loaded:
    stored = records.latest(connection, app_id)
    if not stored:
        raise UnknownGameError(f"App {app_id} has just been removed. Ask again to fetch it.")
    record, digest = stored
    kept = recent.kept_at(connection, app_id, record.revision)
    entries = records.entries_of(kept.values(), records.windows_of(connection, app_id), record.name)
    return _Loaded(digest, entries, records.patches_of(connection, app_id))


def drafted_digest(connection: Connection, draft: Draft) -> tuple[Digest, list[Review]]:
    """And the reviews it quotes that may have been edited or deleted unseen."""
    record = draft.record
    records.drafted_from(connection, draft)
    kept = recent.kept_at(connection, record.app_id, record.revision) | draft.changed
    for review_id in draft.deleted:
        kept.pop(review_id, None)
    recent.remember(record.app_id, draft.revision, kept)
    entries = records.entries_of(kept.values(), draft.windows, record.name)
    digest = replace(
        summarize(record.game, entries, previous=draft.previous), score=draft.score, refreshed=record.refreshed
    )
    digest = status.annotate(digest, entries, draft.patches, record.refreshed)
    quoted = [kept[review_id] for review_id in dict.fromkeys(p.quote.review_id for p in (*digest.pros, *digest.cons))]
    return digest, [each.review for each in quoted if each.origin != "file" and each.seen < record.last_loss]


def period_digest(connection: Connection, app_id: int, period: Period, aspect: str | None, now: int) -> Digest:
    game = _load(connection, app_id)
    return periods.period_digest(game.digest, game.entries, period, game.patches, now, aspect)


def reviews_behind(
    connection: Connection, app_id: int, topic: Topic, period: Period, term: TermTally | None, now: int
) -> list[Quote]:
    game = _load(connection, app_id)
    entries = about(counted(periods.period_entries(game.entries, period, game.patches, now)).entries, term)
    return list(ranked_quotes(game.digest.game, entries, Brief(mentions([topic], entries)[topic.id], topic.centre)))


def comparison(connection: Connection, app_id: int, other_id: int, _now: int) -> Comparison:
    game, other = _load(connection, app_id), _load(connection, other_id)
    return compare.compare(game.digest.game, game.entries, other.digest.game, other.entries)


def answer(connection: Connection, app_id: int, question: str, _now: int) -> Answer:
    game = _load(connection, app_id)
    return ask.ask(game.digest.game, game.entries, question)


def trend_of(connection: Connection, app_id: int, aspect: str | None, now: int) -> Trend:
    game = _load(connection, app_id)
    return trend.trend(game.digest, game.entries, game.patches, now, aspect)


def news_since(connection: Connection, app_id: int, since: int, looked: int, now: int) -> News:
    game = _load(connection, app_id)
    return news.news_since(game.digest, game.entries, since, now, looked=looked)


def complaint_fall(connection: Connection, app_id: int, topic: Topic, since: int, now: int) -> Change | None:
    game = _load(connection, app_id)
    return news.complaint_fall(game.digest, game.entries, topic, since, now)
