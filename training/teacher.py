"""Fine-tunes the pretrained encoder, in two steps with a checkpoint after each."""

import random
from pathlib import Path

import torch

from training import corpus
from training.fitting import Targets, fit, report
from training.networks import Teacher


def load(checkpoint: Path) -> Teacher:
    teacher = Teacher()
    teacher.load_state_dict(torch.load(checkpoint))
    return teacher


def _optimizer(teacher: Teacher) -> torch.optim.Optimizer:
    groups = [
        {"params": [p for p in teacher.encoder.parameters() if p.requires_grad], "lr": 1.2e-4},
        {"params": [*teacher.head.parameters(), *teacher.norm.parameters()], "lr": 1.5e-3},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.02, fused=True)


def warm_up(data: Path, work: Path) -> None:
    """One pass over the data folder's own labels and part of the listed items."""
    labelled, held_labelled = corpus.split(corpus.base_labels(data))
    listed, held_listed = corpus.split(corpus.listed_items(data))
    examples = labelled + random.sample(listed, 9000)
    teacher = Teacher()
    fit(teacher, _optimizer(teacher), Targets.of(examples), [range(len(examples))], batch_size=32, final_rate=0.4)
    torch.save(teacher.state_dict(), work / "warm-teacher.pt")
    report(teacher, held_labelled, held_listed)


def train(data: Path, work: Path) -> None:
    """Two passes over every label, each with half of the listed items."""
    labelled, held_labelled = corpus.split(corpus.base_labels(data) + corpus.extra_labels(data))
    listed, held_listed = corpus.split(corpus.listed_items(data))
    targets = Targets.of(labelled + listed)
    epochs = [[*range(len(labelled)), *range(len(labelled) + half, len(targets.ids), 2)] for half in (0, 1)]
    teacher = load(work / "warm-teacher.pt")
    fit(teacher, _optimizer(teacher), targets, epochs, batch_size=40)
    torch.save(teacher.state_dict(), work / "teacher.pt")
    report(teacher, held_labelled, held_listed)
