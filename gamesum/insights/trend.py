"""Opinion over time, with its turning points."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gamesum.digest import Digest
from gamesum.insights.bombs import find_bombs
from gamesum.insights.changes import described, moved, watch
from gamesum.insights.status import with_statuses
from gamesum.insights.stretches import patch_between, stretches
from gamesum.insights.timeline import Timeline
from gamesum.insights.values import DAY, Measure, Patch, Step, Trend, Turn
from gamesum.insights.wording import bomb_text, counted
from gamesum.review import Entry

_MOST_STEPS, _SMALLEST_STEP = 72, 25
_MOST_TURNS, _MOST_CHANGES = 6, 3


def _steps(timeline: Timeline) -> Iterator[slice]:
    """Equal spans of whole days, joined until each holds enough reviews for a share."""
    first, last = (timeline.times[[0, -1]] // DAY).tolist()
    days = math.ceil((last - first + 1) / _MOST_STEPS)
    start = 0
    for end in range(first + days, last + 1, days):
        stop = timeline.until(end * DAY)
        if min(stop - start, len(timeline) - stop) >= _SMALLEST_STEP:
            yield slice(start, stop)
            start = stop
    yield slice(start, len(timeline))


def trend(
    digest: Digest, entries: Sequence[Entry], patches: Sequence[Patch], now: int, aspect: str | None = None
) -> Trend:
    """The turns follow the thumbs, or the complaints when an aspect is given or the reviews have no thumbs."""
    game, timeline = digest.game, Timeline(entries)
    follows_thumbs = aspect is None and bool(timeline.thumbs.weights.any())
    measure: Measure = "recommended" if follows_thumbs else "complaints"
    cons = tuple(con for con in with_statuses(digest, timeline, patches, now) if aspect in (None, con.aspect))
    parts = list(_steps(timeline)) if len(timeline) else []
    if len(parts) < 2:
        note = f"A trend needs more reviews over more days: it has {counted(len(timeline), 'dated review')} to go on."
        return Trend(game, aspect, measure, (), cons=cons, notes=(note,))

    watched = watch(timeline, digest.topics, aspect)
    praise, complaints = (
        timeline.series(m for w in watched if not w.topic.centre and w.topic.polarity == polarity for m in w.found)
        for polarity in ("positive", "negative")
    )
    steps = []
    for part in parts:
        thumbs = timeline.thumbs.rate(part)
        start, end = timeline.times[[part.start, part.stop - 1]].tolist()
        shares = thumbs.share if thumbs.size else None, praise.rate(part).share, complaints.rate(part).share
        steps.append(Step(start, end, part.stop - part.start, *shares))

    series = timeline.thumbs if follows_thumbs else complaints
    turns = []
    for before, after in pairwise(stretches(timeline, series, most=_MOST_TURNS + 1)):
        early, late = series.rate(before).share, series.rate(after).share
        improved = (late > early) == follows_thumbs
        reasons = [move for move in moved(watched, before, after) if move.for_the_better == improved]
        changes = tuple(described(game, timeline, move) for move in reasons[:_MOST_CHANGES])
        patch = patch_between(timeline, series, before, after, patches)
        turns.append(
            Turn(max(int(timeline.times[after.start]), patch.date if patch else 0), early, late, changes, patch)
        )

    bombs = find_bombs(game, timeline)
    notes = [bomb_text(bomb) for bomb in bombs]
    if not turns:
        notes.append("No turning point: the ups and downs are small, or within what chance explains.")
    shown = sorted((patch for patch in patches if steps[0].start <= patch.date <= steps[-1].end), key=lambda p: p.date)
    return Trend(game, aspect, measure, tuple(steps), tuple(turns), cons, tuple(shown), tuple(bombs), tuple(notes))
