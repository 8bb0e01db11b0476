"""Reviews with helpfulness votes, read as the product reads them."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from gamesum.analysis import opinions_of
from gamesum.reader import NETWORK_FILE
from gamesum.review import Opinion, Review
from gamesum.text.sentences import Segmenter, Sentence
from gamesum.weighting import writing_of
from helpfulness.fitting import Examples
from helpfulness.inputs import Writing
from helpfulness.tokens import Floats, Integers
from training.corpus import game_file, read_rows, training_games

_BATCH = 500
_HELPFUL_SHARE = 0.6
_FEWEST_OF_EACH_LABEL = 10
_MOST_PER_GAME = 5000
_YEAR = 31_557_600
_Read = list[tuple[list[Sentence], tuple[Opinion, ...]]]


class Voted(NamedTuple):
    rows: list[dict[str, Any]]
    writings: list[Writing]
    groups: Integers  # reviews of one game with one thumb
    votes_up: Floats
    votes_total: Floats

    @property
    def helpful(self) -> NDArray[np.bool_]:
        return self.votes_up >= _HELPFUL_SHARE * self.votes_total

    def examples(self) -> Examples:
        # One vote each way is added, so that 5 of 5 stands below 500 of 510.
        return Examples(self.writings, self.groups, (self.votes_up + 1) / (self.votes_total + 2))

    def subset(self, chosen: Integers) -> "Voted":
        rows, writings = [self.rows[i] for i in chosen], [self.writings[i] for i in chosen]
        return Voted(rows, writings, self.groups[chosen], self.votes_up[chosen], self.votes_total[chosen])

    def aucs(self, scores: Floats) -> Floats:
        """The AUC within each group that has enough reviews of both labels."""
        groups = [(self.helpful[self.groups == group], scores[self.groups == group]) for group in np.unique(self.groups)]
        return np.array([roc_auc_score(y, x) for y, x in groups if min(y.sum(), (~y).sum()) >= _FEWEST_OF_EACH_LABEL])


def _read(reviews: Sequence[Review], with_opinions: bool) -> _Read:
    read: _Read = []
    for start in range(0, len(reviews), _BATCH):
        batch, segmenter = reviews[start : start + _BATCH], Segmenter()
        sentences = [segmenter.sentences(review.text) for review in batch]
        read += zip(sentences, opinions_of(batch, sentences) if with_opinions else [()] * len(batch), strict=True)
    return read


def writings_of(reviews: Sequence[Review], work: Path, *, with_opinions: bool = True) -> list[Writing]:
    """Reading is the slow step, so it is kept in `work` until the reviews, the reader or the clean-up change."""
    sources = sorted((NETWORK_FILE.parents[1] / "text").glob("*.py")) + [NETWORK_FILE] * with_opinions
    inputs = [msgspec.msgpack.encode(reviews), *(path.read_bytes() for path in sources)]
    cache = work / f"helpfulness-{zlib.crc32(b''.join(inputs)):08x}.msgpack"
    if not cache.exists():
        work.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(msgspec.msgpack.encode(_read(reviews, with_opinions)))
    read = msgspec.msgpack.decode(cache.read_bytes(), type=_Read)
    return [writing_of(review, *own) for review, own in zip(reviews, read, strict=True)]


def steam_votes(path: Path, work: Path) -> Voted:
    rows = read_rows(path)
    minutes = [round(60 * row["hours"]) if row.get("hours") else None for row in rows]
    reviews = [Review("", r["review"], r["voted_up"], playtime_minutes=m) for r, m in zip(rows, minutes, strict=True)]
    _, groups = np.unique([f"{row['game']} {row['voted_up']}" for row in rows], return_inverse=True)
    up, total = (np.array([row[field] for row in rows], dtype=float) for field in ("votes_up", "votes_total"))
    return Voted(rows, writings_of(reviews, work), groups, up, total)


def scored_reviews(data: Path, work: Path) -> Examples:
    """Reviews of the training games that Steam has given a vote score, grouped by game, thumb and year.

    The games of the vote files are left out, so that they stay unseen when they are measured.
    """
    held_out = {row["game"] for path in data.glob("votes/steam-*") for row in read_rows(path)}
    reviews, groups, scores = [], [], []
    for game in training_games(data):
        title = game.partition("-")[2]
        # The vote files add an edition to some titles.
        if any(f"{other}-".startswith(f"{title}-") for other in held_out):
            continue
        rows = [row for row in read_rows(game_file(data, game)) if _has_score(row)]
        for row in rows[:: len(rows) // _MOST_PER_GAME + 1]:
            minutes = row.get("author", {}).get("playtime_at_review") or None
            reviews.append(Review("", row["review"], row["voted_up"], playtime_minutes=minutes))
            groups.append(f"{game} {row['voted_up']} {row.get('timestamp_created', 0) // _YEAR}")
            scores.append(float(row["weighted_vote_score"]))
    writings = writings_of(reviews, work, with_opinions=False)
    return Examples(writings, np.unique(groups, return_inverse=True)[1], np.array(scores))


def _has_score(row: dict[str, Any]) -> bool:
    """Steam gives a review without votes 0 or 0.5."""
    is_english = row.get("language", "english") == "english" and row.get("review")
    return bool(is_english) and float(row.get("weighted_vote_score") or 0) not in (0, 0.5)
