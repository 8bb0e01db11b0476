"""What changed since a time: for periodic posts, and for "tell me when it's fixed"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from gamesum.digest import Digest, Game, Quote, Topic
from gamesum.insights.bombs import find_bombs
from gamesum.insights.changes import Moved, Watched, described, moved, thumbs_shift, watch
from gamesum.insights.evidence import Effect, threshold
from gamesum.insights.stretches import stretches
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import DAY, STEAM_LAG, Change, NewReview, News, Shift
from gamesum.quotes import best_quotes, is_showable, review_url
from gamesum.review import Entry
from gamesum.topics import Mention

HANDFUL = 10
_MOST_CHANGES = 5
_BASELINE_REVIEWS = 1000
_FRESH_EVIDENCE = 2.0
_LATE_DAYS, _LATE_ALLOWANCE = (30, 7), 0.25

_FIXED_EFFECT = Effect(points=0.005, ratio=2.0)
_FIXED_FALSE_ALARMS = 0.02
_SMALLEST_LOOK = 50


class _Look(NamedTuple):
    since: int
    shift: Shift | None
    moves: list[Moved]

    @property
    def size(self) -> float:
        thumbs = abs(self.shift.after - self.shift.before) if self.shift else 0
        return thumbs + sum(abs(move.size) for move in self.moves)


def _new_review(game: Game, entry: Entry) -> NewReview:
    review, url = entry.review, review_url(game, entry.review)
    against = {True: "negative", False: "positive", None: None}[review.voted_up]
    agreeing = [Mention(0, opinion) for opinion in entry.reading.opinions if opinion.polarity != against]
    # All of a short review; of a long one its best sentence on the side of its thumb, or else the first such.
    texts = [
        review.text.strip(),
        *(quote.text for quote in best_quotes(game, [entry], agreeing, 1)),
        *(review.text[opinion.start : opinion.end] for _, opinion in agreeing if opinion.quotability),
    ]
    text = next((text for text in texts if is_showable(text, fewest_words=1)), None)
    return NewReview(review.voted_up, Quote(text, review.id, url, review.playtime_minutes) if text else None, url)


def _last_calm(timeline: Timeline, stop: int, count: int) -> slice:
    """Back from `stop`, far enough to hold `count` reviews that came in no rush."""
    calm = np.flatnonzero(~timeline.rush[:stop])
    return slice(int(calm[-count]) if 0 < count <= len(calm) else 0, stop)


def _look(timeline: Timeline, watched: Sequence[Watched], since: int, now: int, allowance: float) -> _Look:
    """Compares the reviews written after `since` with the latest ones before it."""
    after = slice(timeline.until(since + 1), timeline.until(now + 1))
    size = after.stop - after.start
    before, just_before = (_last_calm(timeline, after.start, count) for count in (max(size, _BASELINE_REVIEWS), size))

    def is_fresh(series: Series) -> bool:
        """What had already moved by `since` was the last post's news."""
        evidence = series.evidence(just_before, after)
        return abs(evidence) >= _FRESH_EVIDENCE and evidence * series.evidence(before, after) > 0

    # A rush of thumbs up is news, as it may greet a great update. Its end is not.
    is_past = timeline.times <= since
    thumbs = timeline.thumbs._replace(weights=timeline.thumbs.weights * ~(timeline.rush & is_past))
    shift = thumbs_shift(thumbs, before, after, allowance) if is_fresh(thumbs) else None
    moves = [move for move in moved(watched, before, after, allowance) if is_fresh(move.watched.series)]
    return _Look(since, shift, moves[:_MOST_CHANGES])


def _written(timeline: Timeline, since: int, now: int) -> list[Entry]:
    return [entry for entry in timeline.counted if since < (entry.review.created or 0) <= now]


def news_since(digest: Digest, entries: Sequence[Entry], since: int, now: int, *, looked: int = 0) -> News:
    """What changed after `since`; or if nothing did, the handful of reviews that are new since it was last `looked` at.

    Where it all happened lately, the news has a later `since` of its own.
    """
    # A refresh brings only some of the reviews from just before it and while it runs. The next one brings them all.
    now = min(now, digest.refreshed - STEAM_LAG) if digest.refreshed else now
    game, timeline, looked = digest.game, Timeline(entries), max(since, looked)
    news, unseen = _changes(digest, timeline, since, now), _written(timeline, looked, now)
    if len(unseen) <= HANDFUL and not news.has_moved:
        news = News(game, looked, len(unseen), handful=tuple(_new_review(game, entry) for entry in reversed(unseen)))
    return replace(news, until=now)


def _changes(digest: Digest, timeline: Timeline, since: int, now: int) -> News:
    game, fresh = digest.game, _written(timeline, since, now)
    # A bomb is news while most of it is new.
    start, found = timeline.until(since + 1), find_bombs(game, timeline, since)
    bombs = [
        b for b in found if b.start <= now and timeline.until(b.end + 1) - start >= start - timeline.until(b.start)
    ]
    bomb = bombs[-1] if bombs else None
    if len(fresh) <= HANDFUL and not bomb:
        return News(game, since, len(fresh))

    watched = watch(timeline, digest.topics)
    looks = [_look(timeline, watched, since, now, 1.0)]
    # After months with no post, a bad week would be drowned by the quiet ones before it.
    for late in (now - days * DAY for days in _LATE_DAYS):
        if late - since >= now - late and timeline.until(now + 1) - timeline.until(late + 1) > HANDFUL:
            looks.append(_look(timeline, watched, late, now, _LATE_ALLOWANCE))
    best = max(looks, key=lambda look: look.size)
    reviews = sum(best.since < (entry.review.created or 0) for entry in fresh)
    return News(game, best.since, reviews, best.shift, tuple(described(game, timeline, best.moves)), bomb)


def fall_in(timeline: Timeline, watched: Watched, since: int, now: int) -> Moved | None:
    start, stop = timeline.until(since + 1), timeline.until(now + 1)
    if not start or stop - start < _SMALLEST_LOOK:
        return None
    # From the level that the complaint had when it was asked about, not from an older peak.
    series = watched.series._replace(effect=_FIXED_EFFECT)
    before = stretches(timeline, series, start)[-1]
    # The newest 50, 100, 200... reviews and all of them, so that a late fix is not drowned by the time before it.
    sizes = [size for power in range(20) if (size := _SMALLEST_LOOK << power) < stop - start] + [stop - start]
    # However often this is asked, the n-th hundred of new reviews may spend 1/(n(n+1)) of the false alarms.
    look = (stop - start) // 100 + 1
    enough = threshold(_FIXED_FALSE_ALARMS, look * (look + 1) * len(sizes))
    evidence, size = min((series.evidence(before, slice(stop - size, stop)), size) for size in sizes)
    after = slice(stop - size, stop)
    newest = _last_calm(timeline, stop, max(_SMALLEST_LOOK, size // 4))
    has_come_back = series.rate(newest).share * _FIXED_EFFECT.ratio > series.rate(before).share
    if evidence > -enough or has_come_back:
        return None
    return Moved(watched, before, after, series.rate(before), series.rate(after))


def complaint_fall(digest: Digest, entries: Sequence[Entry], topic: Topic, since: int, now: int) -> Change | None:
    """The complaint's fall since a time, once it has surely halved. It may be asked as often as wanted."""
    timeline = Timeline(entries)
    found = timeline.mentions(topic)
    fall = fall_in(timeline, Watched(topic, found, timeline.series(found)), since, now)
    return described(digest.game, timeline, [fall])[0] if fall else None
