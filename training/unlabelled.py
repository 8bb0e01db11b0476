"""Sentences from the training games, split as the product splits them."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import msgspec

from gamesum.text.screening import screen
from gamesum.text.sentences import Segmenter
from training import corpus
from training.corpus import Example

# Per game and thumb, so that neither a huge game nor praise drowns the rest.
_MOST_SENTENCES = 3500


def _of_game(data: Path, game: str) -> list[Example]:
    reviews = corpus.read_rows(corpus.game_file(data, game))
    random.Random(game).shuffle(reviews)
    segmenter = Segmenter()
    by_thumb: dict[int, list[Example]] = {1: [], -1: [], 0: []}
    for review in reviews:
        thumb = corpus.sign(review["voted_up"]) if "voted_up" in review else 0
        if len(by_thumb[thumb]) < _MOST_SENTENCES:
            found = segmenter.sentences(review.get("review", ""))
            if not screen(review.get("language"), " ".join(sentence.text for sentence in found)):
                by_thumb[thumb] += [Example(game, s.text, thumb, side=s.side) for s in found]
    return [example for examples in by_thumb.values() for example in examples]


def sentences(data: Path, work: Path) -> list[Example]:
    """Distinct sentences of the games that are not kept for validation."""
    saved = work / "sentences.json"
    if not saved.exists():
        games = [game for game in corpus.training_games(data) if not corpus.is_validation(game)]
        with ProcessPoolExecutor() as pool:
            distinct = {e.text.lower(): e for found in pool.map(partial(_of_game, data), games) for e in found}
        saved.write_bytes(msgspec.json.encode(list(distinct.values())))
    return msgspec.json.decode(saved.read_bytes(), type=list[Example])
