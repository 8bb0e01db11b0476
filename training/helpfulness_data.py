"""Reviews with helpfulness votes, read as the product reads them."""

import random
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from gamesum.analysis import opinions_of
from gamesum.reader import NETWORK_FILE
from gamesum.review import Opinion, Review
from gamesum.text.sentences import Segmenter, Sentence
from gamesum.weighting import writing_of
from helpfulness.fitting import Examples
from helpfulness.inputs import Writing
from helpfulness.tokens import Flags, Floats, Integers
from training.corpus import game_file, read_rows, training_games

_BATCH = 500
_HELPFUL_SHARE = 0.6
_MOST_PER_GAME = 5000
_YEAR = 31_557_600
_Read = list[tuple[list[Sentence], tuple[Opinion, ...]]]


class Votes(NamedTuple):
    """Rows of a file of votes, each with `review`, `votes_up` and `votes_total`."""

    rows: list[dict[str, Any]]

    def column(self, name: str) -> Floats:
        return np.array([row[name] for row in self.rows], dtype=float)

    def helpful(self) -> Flags:
        return self.column("votes_up") >= _HELPFUL_SHARE * self.column("votes_total")

    def groups(self) -> Integers:
        """Reviews of one game with one thumb."""
        return np.unique([f"{row['game']} {row['voted_up']}" for row in self.rows], return_inverse=True)[1]

    def reviews(self) -> list[Review]:
        return [
            Review(
                "", r["review"], r.get("voted_up"), playtime_minutes=round(60 * r["hours"]) if r.get("hours") else None
            )
            for r in self.rows
        ]

    def thinned(self, most_per_group: int, seed: int) -> "Votes":
        by_group, chance = defaultdict(list), random.Random(seed)
        for group, row in zip(self.groups().tolist(), self.rows, strict=True):
            by_group[group].append(row)
        return Votes([row for own in by_group.values() for row in chance.sample(own, min(len(own), most_per_group))])

    def examples(self, work: Path) -> Examples:
        # One vote each way is added, so that 5 of 5 stands below 500 of 510.
        shares = (self.column("votes_up") + 1) / (self.column("votes_total") + 2)
        return Examples(writings_of(self.reviews(), work, with_opinions=True), self.groups(), shares)


def _read(reviews: Sequence[Review], with_opinions: bool) -> _Read:
    read: _Read = []
    for start in range(0, len(reviews), _BATCH):
        batch, segmenter = reviews[start : start + _BATCH], Segmenter()
        sentences = [segmenter.sentences(review.text) for review in batch]
        read += zip(sentences, opinions_of(batch, sentences) if with_opinions else [()] * len(batch), strict=True)
    return read


def writings_of(reviews: Sequence[Review], work: Path, *, with_opinions: bool) -> list[Writing]:
    """Reading is the slow step, so it is kept in `work` until the reviews, the reader or the clean-up change."""
    package = NETWORK_FILE.parents[1]
    sources = sorted((package / "text").glob("*.py"))
    if with_opinions:
        sources += [NETWORK_FILE, package / "reader.py", package / "analysis.py"]
    inputs = [msgspec.msgpack.encode(reviews), *(path.read_bytes() for path in sources)]
    cache = work / f"helpfulness-{zlib.crc32(b''.join(inputs)):08x}.msgpack"
    if not cache.exists():
        work.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(msgspec.msgpack.encode(_read(reviews, with_opinions)))
    read = msgspec.msgpack.decode(cache.read_bytes(), type=_Read)
    return [writing_of(review, *own) for review, own in zip(reviews, read, strict=True)]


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
    """Steam gives a review without votes 0 or 0.5. A spreadsheet has moved the decimal point of some other scores."""
    score = float(row.get("weighted_vote_score") or 0)
    return row.get("language", "english") == "english" and bool(row.get("review")) and 0 < score < 1 and score != 0.5
