"""Trains the network on the three public sets together, and picks the better head on their validation parts."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from training.fitting import batches
from training.polarity import mentions
from training.polarity.mentions import Mention
from training.polarity.network import VARIANTS, Input, TargetNetwork

log = logging.getLogger(__name__)
# Twitter is as large as the other two together, so it sits out the middle pass.
_PASSES = (mentions.SETS, ("laptops", "restaurants"), mentions.SETS)
_BATCH_SIZE = 32


def _batches(inputs: Sequence[Input], rows: Sequence[int]) -> list[list[int]]:
    return batches([each.distances.tolist() for each in inputs], rows, _BATCH_SIZE)


@torch.no_grad()
def chances(network: TargetNetwork, targets: Sequence[Mention]) -> Tensor:
    """By variant, mention and polarity."""
    network.eval()
    inputs = network.inputs(targets)
    logits = torch.zeros(len(VARIANTS), len(inputs), 3)
    for rows in _batches(inputs, range(len(inputs))):
        logits[:, rows] = network([inputs[row] for row in rows])
    return logits.softmax(dim=2)


def hits(network: TargetNetwork, labelled: mentions.Labelled) -> Tensor:
    """By variant and mention: 1 where the answer is right."""
    targets, polarities = zip(*labelled, strict=True)
    return (chances(network, targets).argmax(dim=2) == torch.tensor(polarities)).float()


def _fit(network: TargetNetwork, sets: dict[str, mentions.Labelled]) -> None:
    names, targets, polarities = zip(*[(name, *pair) for name, pairs in sets.items() for pair in pairs], strict=True)
    inputs, wanted = network.inputs(targets), torch.tensor(polarities)
    steps = []
    for included in _PASSES:
        rows = [row for row, name in enumerate(names) if name in included]
        grouped = _batches(inputs, random.sample(rows, len(rows)))
        steps += random.sample(grouped, len(grouped))
    groups = [
        {"params": network.layers.parameters(), "lr": 2e-4},
        {"params": network.heads.parameters(), "lr": 6e-4},
        {"params": network.distance.parameters(), "lr": 3e-3},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, 60, len(steps))
    network.train()
    running = torch.zeros(len(VARIANTS))
    for step, rows in enumerate(steps, 1):
        losses = [
            torch.nn.functional.cross_entropy(logits, wanted[rows], reduction="sum", label_smoothing=0.05)
            for logits in network([inputs[row] for row in rows])
        ]
        errors = torch.stack(losses) / _BATCH_SIZE
        errors.mean().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        running += errors.detach()
        if step % 50 == 0:
            log.info("step %d of %d, losses %.3f and %.3f", step, len(steps), *running / 50)
            running.zero_()


def trained(data: Path, folder: Path) -> tuple[TargetNetwork, int]:
    """The network and its winning variant. It is trained unless the folder holds its checkpoint."""
    random.seed(0)
    torch.manual_seed(0)
    network, checkpoint = TargetNetwork(), folder / "target-polarity.pt"
    if not checkpoint.exists():
        folder.mkdir(parents=True, exist_ok=True)
        parts = {name: mentions.split(mentions.read(data, name, "train")) for name in mentions.SETS}
        _fit(network, {name: learn for name, (learn, _) in parts.items()})
        accuracies = hits(network, [pair for _, held in parts.values() for pair in held]).mean(dim=1)
        torch.save({"weights": network.state_dict(), "validation": accuracies}, checkpoint)
    saved = torch.load(checkpoint)
    network.load_state_dict(saved["weights"])
    for variant, accuracy in zip(VARIANTS, saved["validation"], strict=True):
        log.info("validation accuracy %s: %.1f", variant, 100 * accuracy)
    return network, int(saved["validation"].argmax())
