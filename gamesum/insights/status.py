"""Whether each con is still true."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from gamesum.digest import Digest, Point, Status
from gamesum.insights.bombs import find_bombs
from gamesum.insights.evidence import Effect
from gamesum.insights.stretches import SCAN_THRESHOLD, patch_between, stretches
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import DAY, Patch
from gamesum.insights.wording import bomb_text
from gamesum.render.wording import day
from gamesum.review import Entry

# A leading con is often named by 2% of reviewers, so the ratio matters more than the points.
CON_EFFECT = Effect(points=0.005, ratio=1.6)
_NEW_DAYS, _NEW_RATIO = 120, 3.0
_GONE_RATIO, _GONE_SHARE = 0.15, 0.01


def _status(timeline: Timeline, series: Series, patches: Sequence[Patch], now: int) -> tuple[Status | None, str | None]:
    parts = stretches(timeline, series)
    earlier, latest = slice(0, parts[-1].start), parts[-1]
    change = series.evidence(earlier, latest)
    if abs(change) < SCAN_THRESHOLD:
        # Too few reviews to show a fall do not show that a complaint goes on, either.
        return "ongoing" if series.flags[len(timeline) // 2 :].any() else None, None

    def step(pair: tuple[slice, slice]) -> float:
        return change * series.evidence(slice(0, pair[0].stop), slice(pair[1].start, None))

    before, after = max(
        (pair for pair in pairwise(parts) if change * series.evidence(*pair) > 0), key=step, default=(earlier, latest)
    )
    patch = patch_between(timeline, series, before, after, patches)
    time = int(timeline.times[after.start])
    since = patch.title if patch else day(time)
    old, current = series.rate(slice(0, after.start)), series.rate(latest)
    if change > 0:
        is_new = now - time <= _NEW_DAYS * DAY and current.share >= _NEW_RATIO * old.share
        return "new" if is_new else "ongoing", since
    # One more complaint is assumed, so that a few silent reviews do not clear a con.
    at_most = (current.share + 1 / current.size) * max(1.0, old.talk / current.talk)
    return "gone" if at_most <= _GONE_RATIO * old.share and current.share <= _GONE_SHARE else "fading", since


def with_statuses(digest: Digest, timeline: Timeline, patches: Sequence[Patch], now: int) -> tuple[Point, ...]:
    """The digest's cons, each judged over the whole timeline."""
    if not len(timeline) or timeline.times[0] == timeline.times[-1]:
        return digest.cons
    topics = {topic.id: topic for topic in digest.topics}
    cons = []
    for con in digest.cons:
        series = timeline.series(timeline.mentions(topics[con.id]), CON_EFFECT)
        status, since = _status(timeline, series, patches, now)
        cons.append(replace(con, status=status, status_since=since))
    return tuple(cons)


def annotate(digest: Digest, entries: Sequence[Entry], patches: Sequence[Patch], now: int, *, since: int = 0) -> Digest:
    """Gives the cons their statuses, and notes the review bombs. `since` is the start of the digest's period."""
    timeline = Timeline(entries)
    bombs = [bomb_text(bomb, shares=not since) for bomb in find_bombs(digest.game, timeline, since)]
    notes = tuple(dict.fromkeys([*digest.notes, *bombs]))
    return replace(digest, cons=with_statuses(digest, timeline, patches, now), notes=notes)
