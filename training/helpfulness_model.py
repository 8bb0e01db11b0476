"""Trains the helpfulness model."""

import logging
import random
from pathlib import Path

from helpfulness.fitting import fit
from helpfulness.model import MODEL_FILE
from training.corpus import read_rows
from training.helpfulness_data import Votes, scored_reviews

log = logging.getLogger(__name__)

_MOST_PER_GROUP = 200  # so that a few large games do not set the taste


def train(data: Path, work: Path) -> None:
    seed = random.getrandbits(32)  # the training command seeds `random`
    exact = Votes(read_rows(data / "votes/steam-train.jsonl.gz")).thinned(_MOST_PER_GROUP, seed).examples(work)
    rough = scored_reviews(data, work)
    log.info("Learning helpfulness from %d voted and %d scored reviews", len(exact.groups), len(rough.groups))
    fit(exact, rough, seed).to_disk(MODEL_FILE)
