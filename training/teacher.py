"""Fine-tunes the pretrained encoder, in two steps with a checkpoint after each."""

from pathlib import Path

import torch

from training import corpus
from training.fitting import Targets, fit, report
from training.networks import Teacher

_HARD_SENTENCES = 28_000  # what fits in a quarter of an hour; the student learns from all of them


def load(checkpoint: Path) -> Teacher:
    teacher = Teacher()
    teacher.load_state_dict(torch.load(checkpoint))
    return teacher


def _optimizer(teacher: Teacher, pace: float = 1.0) -> torch.optim.Optimizer:
    groups = [
        {"params": [p for p in teacher.encoder.parameters() if p.requires_grad], "lr": 1.4e-4 * pace},
        {"params": [*teacher.head.parameters(), *teacher.norm.parameters()], "lr": 1.5e-3 * pace},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.02, fused=True)


def warm_up(data: Path, work: Path) -> None:
    """One pass over the broadly sampled labels and part of the listed items."""
    labelled, held_labelled = corpus.split(corpus.base_labels(data) + corpus.extra_labels(data))
    listed, held_listed = corpus.split(corpus.listed_items(data))
    examples = labelled + listed[::3]
    teacher = Teacher()
    fit(teacher, _optimizer(teacher), Targets.of(examples), [range(len(examples))], batch_size=32, final_rate=0.5)
    torch.save(teacher.state_dict(), work / "warm-teacher.pt")
    report(teacher, held_labelled[::2], held_listed[::2])


def train(data: Path, work: Path) -> None:
    """One pass over hard sentences and further listed items, at half the learning rate."""
    listed, held_listed = corpus.split(corpus.listed_items(data))
    examples = corpus.extra_labels(data, corpus.HARD_LABELS, _HARD_SENTENCES) + listed[1::6]
    teacher = load(work / "warm-teacher.pt")
    fit(teacher, _optimizer(teacher, 0.5), Targets.of(examples), [range(len(examples))], batch_size=32)
    torch.save(teacher.state_dict(), work / "teacher.pt")
    report(teacher, corpus.split(corpus.base_labels(data) + corpus.extra_labels(data))[1], held_listed)
