"""Trains the helpfulness model."""

import logging
import random
from pathlib import Path

from helpfulness.fitting import fit
from helpfulness.model import MODEL_FILE
from training.helpfulness_data import scored_reviews, steam_votes

log = logging.getLogger(__name__)


def train(data: Path, work: Path) -> None:
    seed = random.getrandbits(32)  # the training command seeds `random`
    exact = steam_votes(data / "votes/steam-train.jsonl.gz", work).examples()
    rough = scored_reviews(data, work)
    log.info("Learning helpfulness from %d voted and %d scored reviews", len(exact.groups), len(rough.groups))
    fit(exact, rough, seed).to_disk(MODEL_FILE)
