"""Targets, the loss and the training loop that the teacher and the student share."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from gamesum.aspects import ASPECTS, NEGATIVE, OVERALL, POSITIVE
from gamesum.reader import MOST_PIECES
from training.corpus import SIGNS, Example
from training.networks import ENCODER, Logits, Student, Teacher

log = logging.getLogger(__name__)


@cache
def tokenizer() -> Tokenizer:
    loaded = Tokenizer.from_pretrained(ENCODER)
    loaded.no_padding()
    loaded.enable_truncation(MOST_PIECES)
    return loaded


@dataclass
class Targets:
    """One row per sentence. Hard labels and the teacher's probabilities take the same form."""

    ids: list[list[int]]
    presence: Tensor
    polarity: Tensor
    quotable: Tensor
    weight: Tensor  # zero where only the side of a list is known
    thumb: Tensor
    side: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Targets":
        pairs = torch.zeros(len(examples), len(ASPECTS), 3)
        for row, example in enumerate(examples):
            for label in example.labels or ():
                pairs[row, ASPECTS.index(label[:-1]), SIGNS.index(label[-1])] = 1
        return cls(
            ids=[encoding.ids for encoding in tokenizer().encode_batch_fast([e.text for e in examples])],
            presence=pairs.amax(dim=2),
            polarity=pairs / pairs.sum(dim=2, keepdim=True).clamp(min=1),
            quotable=torch.tensor([float(e.quotable) for e in examples]),
            weight=torch.tensor([float(e.labels is not None) for e in examples]),
            thumb=torch.tensor([float(e.thumb) for e in examples]),
            side=torch.tensor([e.side for e in examples]),
        )


def batches(ids: list[list[int]], rows: Sequence[int], size: int) -> list[list[int]]:
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(ids[row])].append(row)
    return [same[start : start + size] for same in by_length.values() for start in range(0, len(same), size)]


def loss(logits: Logits, thumb_bias: Tensor, targets: Targets, rows: list[int]) -> Tensor:
    presence, polarity, quotable = logits
    wanted = targets.presence[rows]
    blind = polarity.log_softmax(dim=2)
    informed = (polarity + targets.thumb[rows, None, None] * thumb_bias).log_softmax(dim=2)
    labelled = (
        binary_loss(presence, wanted, reduction="none").sum(dim=1)
        - (wanted[:, :, None] * targets.polarity[rows] * (blind + informed) / 2).sum(dim=(1, 2))
        + 0.5 * binary_loss(quotable, targets.quotable[rows], reduction="none")
    )
    # A listed item names no aspect, so its side applies to whichever aspects the network sees in it.
    side = targets.side[rows]
    seen = presence.detach().sigmoid()
    seen = seen / seen.sum(dim=1, keepdim=True).clamp(min=1)
    lean = polarity[:, :, POSITIVE] - polarity[:, :, NEGATIVE]
    agrees = (side[:, None] * lean).sigmoid() * 0.96 + 0.02  # the pattern that finds lists errs now and then
    listed = -(seen * agrees.log()).sum(dim=1) * side.abs()
    return (labelled * targets.weight[rows] + listed).sum()


def fit(
    network: Teacher | Student,
    optimizer: torch.optim.Optimizer,
    targets: Targets,
    epochs: Sequence[Sequence[int]],
    *,
    batch_size: int,
    final_rate: float = 0.0,
) -> None:
    """Train on each epoch's rows, warming up and then easing the learning rates down to `final_rate` of their own."""
    steps = []
    for epoch in epochs:
        grouped = batches(targets.ids, random.sample(epoch, len(epoch)), batch_size)
        steps += random.sample(grouped, len(grouped))

    def rate(step: int) -> float:
        return min((step + 1) / 60, 1.0, final_rate + 1.3 * (1 - step / len(steps)))

    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rate)
    network.train()
    running = 0.0
    for step, rows in enumerate(steps, 1):
        logits = network(torch.tensor([targets.ids[row] for row in rows]))
        error = loss(logits, network.head.thumb, targets, rows) / batch_size
        error.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        running += error.item()
        if step % 200 == 0:
            log.info("step %d of %d, loss %.3f", step, len(steps), running / 200)
            running = 0.0


@torch.no_grad()
def predict(network: Teacher | Student, ids: list[list[int]]) -> Logits:
    network.eval()
    outputs = torch.zeros(len(ids), len(ASPECTS)), torch.zeros(len(ids), len(ASPECTS), 3), torch.zeros(len(ids))
    for rows in batches(ids, range(len(ids)), 64):
        for output, logits in zip(outputs, network(torch.tensor([ids[row] for row in rows])), strict=True):
            output[rows] = logits
    return outputs


def report(network: Teacher | Student, labelled: list[Example], listed: list[Example]) -> None:
    """Log the validation scores at a few thresholds."""
    targets, items = Targets.of(labelled), Targets.of(listed)
    presence, polarity, _ = predict(network, targets.ids)
    informed = polarity + targets.thumb[:, None, None] * network.head.thumb.detach()
    item_logits = predict(network, items.ids)
    wanted = (targets.polarity > 0)[:, :OVERALL, ::2]

    def sided(presence: Tensor, polarity: Tensor, threshold: float) -> Tensor:
        chance = presence.sigmoid()[:, :, None] * polarity.softmax(dim=2)
        return ((chance >= threshold) & (chance == chance.amax(dim=2, keepdim=True)))[:, :OVERALL, ::2]

    for threshold in (0.25, 0.3, 0.35, 0.4, 0.45):
        found = [sided(presence, logits, threshold) for logits in (informed, polarity)]
        scores = [2 * (got & wanted).sum() / (got.sum() + wanted.sum()) for got in found]
        counts = sided(item_logits[0], item_logits[1], threshold).sum(dim=1)
        lean = (counts[:, 0] - counts[:, 1]).sign()
        precision, coverage = (lean == items.side).sum() / lean.abs().sum(), lean.abs().float().mean()
        log.info("at %.2f: pair F1 %.3f, blind %.3f; listed %.3f at %.3f", threshold, *scores, precision, coverage)
