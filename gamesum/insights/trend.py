"""Opinion over time, with its turning points."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice, pairwise

from gamesum.digest import Digest, Game
from gamesum.insights.bombs import find_bombs
from gamesum.insights.changes import Moved, Watched, described, moved, watch
from gamesum.insights.evidence import rate_of
from gamesum.insights.status import with_statuses
from gamesum.insights.stretches import patch_between, stretches
from gamesum.insights.subjects import subject_of
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import DAY, Measure, Patch, Step, Trend, Turn
from gamesum.insights.wording import bomb_text
from gamesum.render.wording import counted
from gamesum.review import Entry

_MOST_STEPS, _SMALLEST_STEP = 72, 25
_MOST_TURNS, _MOST_CHANGES = 6, 3
_PROMPTS_BEGAN = 1_572_480_000  # 31 October 2019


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


def _taken_up(game: Game, timeline: Timeline, series: Series, before: slice, after: slice) -> str:
    """The words that are new among the reviewers whose side has grown."""
    side = series.rate(after).share > series.rate(before).share
    texts = [entry.review.text for entry in compress(timeline.entries[after], series.flags[after] == side)]
    return subject_of(game, texts, [entry.review.text for entry in timeline.entries[before]]).named


def _turns(
    game: Game,
    timeline: Timeline,
    series: Series,
    watched: Sequence[Watched],
    patches: Sequence[Patch],
    higher_is_better: bool,
) -> list[Turn]:
    cuts = list(pairwise(stretches(timeline, series, most=_MOST_TURNS + 1)))
    reasons = []
    for before, after in cuts:
        improved = (series.evidence(before, after) > 0) == higher_is_better
        moves = [move for move in moved(watched, before, after) if move.for_the_better == improved]
        leaders: dict[str, Moved] = {}  # one for each aspect, or three ways of blaming the developers fill the list
        for move in moves:
            leaders.setdefault(move.watched.topic.aspect, move)
        reasons.append(list(leaders.values())[:_MOST_CHANGES])
    # Described together, so that a complaint's rise and its fall do not show the same quote.
    changes = iter(described(game, timeline, list(chain.from_iterable(reasons))))
    turns = []
    for (before, after), moves in zip(cuts, reasons, strict=True):
        patch = patch_between(timeline, series, before, after, patches)
        date = max(int(timeline.times[after.start]), patch.date if patch else 0)
        shares = series.rate(before).share, series.rate(after).share
        about = "" if moves else _taken_up(game, timeline, series, before, after)
        turns.append(Turn(date, *shares, tuple(islice(changes, len(moves))), patch, about))
    return turns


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
        timeline.series([m for w in watched if not w.topic.centre and w.topic.polarity == polarity for m in w.found])
        for polarity in ("positive", "negative")
    )
    steps = []
    for part in parts:
        thumbs = timeline.thumbs.rate(part)
        start, end = timeline.times[[part.start, part.stop - 1]].tolist()
        shares = (rate_of(series.flags[part], timeline.weights[part]).share for series in (praise, complaints))
        steps.append(Step(start, end, part.stop - part.start, thumbs.share if thumbs.size else None, *shares))

    calm = timeline.thumbs._replace(weights=timeline.thumbs.weights * ~timeline.rush)
    turns = _turns(game, timeline, calm if follows_thumbs else complaints, watched, patches, follows_thumbs)
    bombs = find_bombs(game, timeline)
    notes = [bomb_text(bomb) for bomb in bombs]
    if rushed := int(timeline.rush.sum()):
        notes.append(
            f"{counted(rushed, 'review')} came in rushes of short, happy ones, as in a sale. "
            "They are in the chart, but make no turning point."
        )
    if any(abs(turn.date - _PROMPTS_BEGAN) <= 30 * DAY for turn in turns):
        notes.append("Most games' reviews turned shorter and happier in late 2019, when Steam began to ask for them.")
    if not turns:
        notes.append("No turning point: the ups and downs are small, or within what chance explains.")
    shown = sorted((patch for patch in patches if steps[0].start <= patch.date <= steps[-1].end), key=lambda p: p.date)
    return Trend(game, aspect, measure, tuple(steps), tuple(turns), cons, tuple(shown), tuple(bombs), tuple(notes))
