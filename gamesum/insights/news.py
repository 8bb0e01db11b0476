"""What changed since a time: for periodic posts, and for "tell me when it's fixed"."""

from collections.abc import Sequence

import numpy as np

from gamesum.digest import Digest, Game, Quote, Topic
from gamesum.insights.bombs import find_bombs
from gamesum.insights.changes import Moved, Watched, described, moved, thumbs_shift, watch
from gamesum.insights.evidence import Effect, threshold
from gamesum.insights.stretches import stretches
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import Change, NewReview, News
from gamesum.quotes import best_quotes, is_showable, review_url
from gamesum.review import Entry
from gamesum.topics import Mention

HANDFUL = 10
_MOST_CHANGES = 5
_BASELINE_REVIEWS = 1000
_FRESH_EVIDENCE = 2.0

_FIXED_EFFECT = Effect(points=0.005, ratio=2.0)
_FIXED_FALSE_ALARMS = 0.02
_SMALLEST_LOOK = 50


def _new_review(game: Game, entry: Entry) -> NewReview:
    review, url = entry.review, review_url(game, entry.review)
    against = {True: "negative", False: "positive", None: None}[review.voted_up]
    agreeing = [Mention(0, opinion) for opinion in entry.reading.opinions if opinion.polarity != against]
    # All of a short review; of a long one its best sentence on the side of its thumb, or else its first.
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


def news_since(digest: Digest, entries: Sequence[Entry], since: int, now: int) -> News:
    """Compares the reviews written after `since` with the latest ones before it."""
    game, timeline = digest.game, Timeline(entries)
    fresh = [entry for entry in timeline.counted if since < (entry.review.created or 0) <= now]
    if len(fresh) <= HANDFUL:
        return News(game, since, len(fresh), handful=tuple(_new_review(game, entry) for entry in reversed(fresh)))
    after = slice(timeline.until(since + 1), timeline.until(now + 1))
    size = after.stop - after.start
    before, just_before = (_last_calm(timeline, after.start, count) for count in (max(size, _BASELINE_REVIEWS), size))
    # A rush of thumbs up is news, as it may greet a great update. Its end is not.
    is_past = timeline.times <= since
    thumbs = timeline.thumbs._replace(weights=timeline.thumbs.weights * ~(timeline.rush & is_past))

    def is_fresh(series: Series) -> bool:
        """What had already moved by `since` was the last post's news."""
        evidence = series.evidence(just_before, after)
        return abs(evidence) >= _FRESH_EVIDENCE and evidence * series.evidence(before, after) > 0

    moves = [move for move in moved(watch(timeline, digest.topics), before, after) if is_fresh(move.watched.series)]
    # A bomb is news while most of it is new.
    bombs = [
        bomb
        for bomb in find_bombs(game, timeline, since)
        if bomb.start <= now and timeline.until(bomb.end + 1) - after.start > after.start - timeline.until(bomb.start)
    ]
    return News(
        game,
        since,
        len(fresh),
        recommended=thumbs_shift(thumbs, before, after) if is_fresh(thumbs) else None,
        changes=tuple(described(game, timeline, moves[:_MOST_CHANGES])),
        bomb=bombs[-1] if bombs else None,
    )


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
