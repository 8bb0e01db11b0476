"""Model-given grades from 0 to 3, and the scorers that learn them."""

import csv
import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from gamesum.scorers import Kind
from training.corpus import is_validation
from training.editing.games import Sample
from training.editing.network import Network

log = logging.getLogger(__name__)
GRADES = (1, 2, 3)  # a scorer has an output for reaching each


class Graded(NamedTuple):
    game: str
    contest: str  # those that compete for one place share it
    facts: Sequence[float]
    cues: list[str]
    grade: int


def read_grades(name: str) -> dict[Sample, dict[str, list[dict[str, str]]]]:
    """The rows of a file of grades, by sample and topic."""
    rows: dict[Sample, dict[str, list[dict[str, str]]]] = defaultdict(lambda: defaultdict(list))
    with Path(__file__).with_name(name).open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            rows[row["game"], int(row["sample"])][row["topic"]].append(row)
    return rows


def _fitted(rows: Sequence[Graded], *, units: int, decay: float, cue_decay: float, hold_out: bool) -> Network:
    """With `hold_out`, it leaves the validation games out, and logs how its first choices fare on them."""
    facts, cues, games = [row.facts for row in rows], [row.cues for row in rows], [row.game for row in rows]
    network = Network(facts, cues, games, units=units, outputs=len(GRADES))
    reached = torch.tensor([[float(row.grade >= grade) for grade in GRADES] for row in rows])
    learned = torch.tensor([not (hold_out and is_validation(row.game)) for row in rows])

    def loss(logits: Tensor) -> Tensor:
        return torch.nn.functional.binary_cross_entropy_with_logits(logits[learned], reached[learned])

    network.fit(loss, decay=decay, cue_decay=cue_decay)
    if hold_out:
        logits = network().detach()
        scored = sorted(zip(logits.sigmoid().sum(dim=1).tolist(), rows, strict=True), key=lambda pair: pair[0])
        firsts = list({row.contest: row.grade for _, row in scored if is_validation(row.game)}.values())
        error = torch.nn.functional.binary_cross_entropy_with_logits(logits[~learned], reached[~learned])
        shares = [round(firsts.count(grade) / len(firsts), 3) for grade in (0, *GRADES)]
        log.info("validation loss %.4f; grades 0 to 3 of %d first choices: %s", error, len(firsts), shares)
    return network


def train_scorer(kind: Kind, rows: Sequence[Graded], *, units: int, decay: float, cue_decay: float) -> None:
    """Reports on the validation games first, then learns from every game."""
    for hold_out in (True, False):
        network = _fitted(rows, units=units, decay=decay, cue_decay=cue_decay, hold_out=hold_out)
    network.save(kind)
