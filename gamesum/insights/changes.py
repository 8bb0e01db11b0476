"""What reviewers say more or less often in one period than in another."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesum.aspects import ASPECT_TITLES
from gamesum.digest import Game, Topic
from gamesum.insights.evidence import Rate, evidence, threshold
from gamesum.insights.subjects import subject_of
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import Change, Shift
from gamesum.quotes import Brief, ranked_quotes
from gamesum.topics import Mention

# Bounds on how often chance alone may give a comparison any finding. Topics overlap and a finding must pass further
# checks, so theirs is loose: on training games with shuffled dates it gave 0.2%.
_TOPIC_FALSE_ALARMS, _THUMB_FALSE_ALARMS = 0.035, 0.001
# With fewer mentions in both periods together nothing can be shown, so the test is not charged for (Tarone).
_FEWEST_MENTIONS = 12


class Watched(NamedTuple):
    """A topic, or all the praise or complaints about an aspect, which has an empty centre."""

    topic: Topic
    found: list[Mention]
    series: Series


class Moved(NamedTuple):
    watched: Watched
    before: slice
    after: slice
    early: Rate
    late: Rate

    @property
    def size(self) -> float:
        return self.late.share - self.early.share

    @property
    def for_the_better(self) -> bool:
        return (self.size > 0) == (self.watched.topic.polarity == "positive")


def watch(timeline: Timeline, topics: Sequence[Topic], aspect: str | None = None) -> list[Watched]:
    """The topics, and each aspect as a whole: that catches a complaint that is too new to be a topic."""
    everything = [(topic, timeline.mentions(topic)) for topic in topics if aspect in (None, topic.aspect)]
    for (name, polarity), found in sorted(timeline.sides.items()):
        if name != "overall" and polarity != "neutral" and aspect in (None, name):
            everything.append((Topic(f"{name}:{polarity}", name, polarity, {}, ASPECT_TITLES[name]), found))
    return [Watched(topic, found, timeline.series(found)) for topic, found in everything]


def thumbs_shift(thumbs: Series, before: slice, after: slice, allowance: float) -> Shift | None:
    if abs(thumbs.evidence(before, after)) < threshold(allowance * _THUMB_FALSE_ALARMS):
        return None
    return Shift(thumbs.rate(before).share, thumbs.rate(after).share)


def moved(watched: Sequence[Watched], before: slice, after: slice, allowance: float = 1.0) -> list[Moved]:
    """What really moved, the largest first, with each thing said once. `allowance` scales the false alarms."""
    tested = [s for s in watched if s.series.flags[before].sum() + s.series.flags[after].sum() >= _FEWEST_MENTIONS]
    enough = threshold(allowance * _TOPIC_FALSE_ALARMS, len(tested))
    moves = [Moved(s, before, after, s.series.rate(before), s.series.rate(after)) for s in tested]
    real = [move for move in moves if abs(evidence(move.early, move.late, move.watched.series.effect)) >= enough]
    # A topic says more than its aspect's name does, so it goes first where it carries half of the move.
    real.sort(key=lambda move: -abs(move.size) * (2 if move.watched.topic.centre else 1))
    kept: list[Moved] = []
    for move in real:
        if not any(_repeats(move, other) for other in kept):
            kept.append(move)
    return sorted(kept, key=lambda move: -abs(move.size))


def _repeats(move: Moved, other: Moved) -> bool:
    first, second = move.watched.topic, other.watched.topic
    if move.size * other.size < 0 or first.polarity != second.polarity:
        return False
    if first.aspect == second.aspect and not (first.centre and second.centre):
        return True
    mine, theirs = ({(index, o.start) for index, o in _within(m.watched.found, _peak(move))} for m in (move, other))
    return len(mine & theirs) > 0.6 * len(mine)


def _peak(move: Moved) -> slice:
    return move.after if move.size > 0 else move.before


def _within(found: Sequence[Mention], part: slice) -> list[Mention]:
    return [mention for mention in found if part.start <= mention.index < part.stop]


def described(game: Game, timeline: Timeline, moves: Sequence[Moved]) -> list[Change]:
    """Each move with a label, and a quote that none of the others has."""
    changes: list[Change] = []
    for move in moves:
        topic, peak = move.watched.topic, _peak(move)
        found, label, centre = _within(move.watched.found, peak), topic.label, topic.centre
        if not centre:
            texts = [timeline.entries[index].review.text[opinion.start : opinion.end] for index, opinion in found]
            usual = [entry.review.text for entry in timeline.entries[move.before if move.size > 0 else move.after]]
            subject = subject_of(game, texts, usual)
            words = [word for word in subject.words if word.lower() not in label.lower()]
            label, centre = f"{label} ({', '.join(words)})" if words else label, dict.fromkeys(subject.terms, 1.0)
        shown = [change.quote for change in changes]
        quotes = ranked_quotes(game, timeline.entries, Brief(found, centre))
        quote = next((quote for quote in quotes if quote not in shown), None)
        changes.append(Change(topic.id, topic.aspect, topic.polarity, label, move.early.share, move.late.share, quote))
    return changes
