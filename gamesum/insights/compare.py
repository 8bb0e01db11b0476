"""Two games, aspect by aspect."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from gamesum.aspects import ASPECTS, OVERALL
from gamesum.digest import Game
from gamesum.insights.bombs import find_bombs
from gamesum.insights.evidence import Effect, Flags, Rate, agreed, evidence, rate_of, talk_of, threshold
from gamesum.insights.timeline import THUMBS_EFFECT, Timeline
from gamesum.insights.values import Comparison, Matchup, Standing
from gamesum.insights.wording import bomb_text
from gamesum.render.wording import counted
from gamesum.review import Entry
from gamesum.topics import aspect_of

_FALSE_ALARMS = 0.01
_LEAST_LEAD = 0.02  # in praise less complaints, as a share of reviewers
_APPROVAL_EFFECT = Effect(points=0.1)
_FEWEST_REVIEWS = 30
_FEWEST_JUDGES = 10
# Silence about these is good news. Silence about multiplayer or story may only mean that a game has none.
_FAULTS = frozenset({"bugs", "performance", "monetization", "drm"})


class _Reviewers:
    def __init__(self, game: Game, entries: Sequence[Entry]) -> None:
        timeline = Timeline(entries)
        kept = timeline.counted
        self.count = len(kept)
        self.weights = np.array([entry.represents for entry in kept], dtype=float)
        everyone = rate_of(self.weights > 0, self.weights, talk_of(kept))
        self.size, self.talk = everyone.size, everyone.talk
        self.flags = {aspect: np.zeros((2, len(kept)), dtype=bool) for aspect in ASPECTS}
        for index, entry in enumerate(kept):
            for opinion in entry.reading.opinions:
                if opinion.polarity != "neutral" and (aspect := aspect_of(opinion)) != "overall":
                    self.flags[aspect][int(opinion.polarity == "negative"), index] = True
            if entry.review.voted_up is not None:
                self.flags["overall"][int(not entry.review.voted_up), index] = True
        self.notes = [f"{game.name}: {bomb_text(bomb)}" for bomb in find_bombs(game, timeline)]
        if self.count < _FEWEST_REVIEWS:
            self.notes.append(f"{game.name} has only {counted(self.count, 'review')} to compare.")

    def _share(self, flags: Flags) -> float:
        return rate_of(flags, self.weights).share

    def standing(self, aspect: str) -> Standing:
        praise, complaints = self.flags[aspect]
        return Standing(int(praise.sum()), int(complaints.sum()), self._share(praise), self._share(complaints))

    def approval(self, aspect: str) -> Rate:
        """Among the reviewers who take one side."""
        praise, complaints = self.flags[aspect]
        return rate_of(praise, self.weights * (praise ^ complaints))

    def net(self, aspect: str, scale: float) -> tuple[float, float]:
        """Praise less complaints, and its variance. Two reviewers are added to each side, for small counts' sake."""
        praise, complaints = (rate_of(flags, self.weights) for flags in self.flags[aspect])
        net, size = praise.share - complaints.share, max(1.0, min(praise.size, complaints.size))
        return scale * net, scale**2 * (praise.share + complaints.share + 4 / size - net**2) / size


def _lead(first: _Reviewers, second: _Reviewers, aspect: str) -> float:
    """How many standard deviations the first game is ahead by; 0 where its lead is small or in doubt."""
    if aspect == "overall":
        return evidence(second.approval(aspect), first.approval(aspect), THUMBS_EFFECT)
    judges = [int(side.flags[aspect].any(axis=0).sum()) for side in (first, second)]
    if min(first.count, second.count) < _FEWEST_REVIEWS or (min(judges) < _FEWEST_JUDGES and aspect not in _FAULTS):
        return 0.0
    least = min(first.talk, second.talk)
    leads = []
    # Longer reviews name everything more often, so the lead must also hold with the wordier game scaled down.
    for scales in ((1.0, 1.0), (least / first.talk, least / second.talk)):
        (mine, my_variance), (theirs, their_variance) = first.net(aspect, scales[0]), second.net(aspect, scales[1])
        leads.append((mine - theirs) / math.sqrt(my_variance + their_variance) * (abs(mine - theirs) >= _LEAST_LEAD))
    lead = agreed(*leads)
    # Being talked about more is not being liked more.
    approval = evidence(second.approval(aspect), first.approval(aspect), _APPROVAL_EFFECT)
    return 0.0 if math.copysign(1, lead) * approval < -2 and aspect not in _FAULTS else lead


def compare(game: Game, entries: Sequence[Entry], other_game: Game, other_entries: Sequence[Entry]) -> Comparison:
    first, second = _Reviewers(game, entries), _Reviewers(other_game, other_entries)
    standings = {aspect: (first.standing(aspect), second.standing(aspect)) for aspect in ASPECTS}
    talk = {aspect: sum(s.praise + s.complaints for s in standings[aspect]) for aspect in ASPECTS[:OVERALL]}
    aspects = sorted(filter(talk.get, talk), key=lambda aspect: -talk[aspect])
    if all(standing.positive + standing.negative for standing in standings["overall"]):
        aspects.insert(0, "overall")
    enough = threshold(_FALSE_ALARMS, len(aspects))

    def winner(aspect: str) -> Literal["first", "second"] | None:
        lead = _lead(first, second, aspect)
        return None if abs(lead) < enough else "first" if lead > 0 else "second"

    matchups = tuple(Matchup(aspect, *standings[aspect], winner(aspect)) for aspect in aspects)
    return Comparison(game, other_game, first.count, second.count, matchups, (*first.notes, *second.notes))
