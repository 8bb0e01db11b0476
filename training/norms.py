"""Measures how often a usual game draws complaints about each aspect."""

import json
import random
from pathlib import Path

import numpy as np

from gamesum.counting import counted
from gamesum.files import read_reviews
from gamesum.review import Entry
from gamesum.tallies import NORMS_FILE, complaint_rates
from gamesum.topics import by_side
from gamesum.workers import Workers
from training import corpus

_REVIEWS_PER_GAME = 400


def build(data: Path, work: Path) -> None:
    by_game = []
    with Workers(always=True) as workers:
        for game in corpus.training_games(data):
            reviews = [r for r in read_reviews(corpus.game_file(data, game)).reviews if r.language in (None, "english")]
            if len(reviews) >= _REVIEWS_PER_GAME:
                sample = random.sample(reviews, _REVIEWS_PER_GAME)
                entries = counted(list(map(Entry, sample, workers.read(sample)))).entries
                by_game.append(complaint_rates(by_side(entries), entries)[0])
    norms = {}
    for aspect in by_game[0]:
        rates = [game[aspect] for game in by_game]
        norms[aspect] = {"usual": round(float(np.mean(rates)), 4), "high": round(float(np.quantile(rates, 0.9)), 4)}
    NORMS_FILE.write_text(json.dumps(norms, indent=1) + "\n", encoding="utf-8")
