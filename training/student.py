"""Distils the teacher into the small network that ships."""

import logging
import random
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModel

from training import corpus, teacher, unlabelled
from training.corpus import Example
from training.fitting import Targets, fit, predict, report
from training.networks import ENCODER, Student

log = logging.getLogger(__name__)
DISTILLED_SENTENCES = 70_000
_CHECKPOINT_EVERY = 10_000
_HEADING_LOGITS = torch.tensor([1.5, 0.0, -1.5])


def _pool(data: Path, work: Path) -> list[Example]:
    """Every item under a Pros or Cons heading, then other sentences, with more from negative reviews."""
    labelled = {e.text for e in corpus.all_labels(data)}
    examples = [e for e in unlabelled.sentences(data, work) if len(e.text) > 8 and e.text not in labelled]
    chooser = random.Random(0)
    return sorted(examples, key=lambda e: chooser.random() * (0.3 if e.side else 0.7 if e.thumb < 0 else 1))


def distil(data: Path, work: Path) -> None:
    """Save the teacher's outputs on unlabelled sentences. A rerun goes on from the last saved part."""
    network = teacher.load(work / "teacher.pt")
    pool = _pool(data, work)[:DISTILLED_SENTENCES]
    for start in range(0, len(pool), _CHECKPOINT_EVERY):
        saved = work / f"distilled-{start:07}.pt"
        if not saved.exists():
            targets = Targets.of(pool[start : start + _CHECKPOINT_EVERY])
            presence, polarity, quotable = predict(network, targets.ids)
            # The teacher is told the thumb and the heading. The student has to find the same answer in the words.
            polarity += targets.thumb[:, None, None] * network.head.thumb.detach()
            polarity += targets.side[:, None, None] * _HEADING_LOGITS
            soft = replace(
                targets,
                presence=presence.sigmoid(),
                polarity=polarity.softmax(dim=2),
                quotable=quotable.sigmoid(),
                weight=torch.ones(len(quotable)),
                side=torch.zeros_like(targets.side),
            )
            torch.save(vars(soft), saved)
            log.info("%d of %d sentences", start + len(quotable), len(pool))


def _embeddings() -> Tensor:
    """The encoder's word-piece embeddings, reduced to their main directions."""
    table = AutoModel.from_pretrained(ENCODER).embeddings.word_embeddings.weight.detach()
    table = torch.nn.functional.normalize(table - table.mean(dim=0), dim=1)
    reduced: Tensor = table @ torch.linalg.svd(table, full_matrices=False).Vh[: Student.WIDTH].T
    return reduced / reduced.std() * 0.4


def joined(parts: list[Targets]) -> Targets:
    tensors = {name: torch.cat([vars(part)[name] for part in parts]) for name in vars(parts[0]) if name != "ids"}
    return Targets(ids=[ids for part in parts for ids in part.ids], **tensors)


def train(data: Path, work: Path, passes: int = 6) -> None:
    labelled, held_labelled = corpus.split(corpus.all_labels(data))
    listed, held_listed = corpus.split(corpus.listed_items(data))
    distilled = [Targets(**torch.load(part)) for part in sorted(work.glob("distilled-*.pt"))]
    targets = joined([Targets.of(labelled + listed), *distilled])
    student = Student(_embeddings())
    rest = [parameter for name, parameter in student.named_parameters() if not name.startswith("embedding")]
    groups = [{"params": student.embedding.parameters(), "lr": 2e-3}, {"params": rest, "lr": 4e-3}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.03, fused=True)
    fit(student, optimizer, targets, [range(len(targets.ids))] * passes, batch_size=128)
    torch.save(student.state_dict(), work / "student.pt")
    report(student, held_labelled, held_listed)


def load(checkpoint: Path) -> Student:
    weights = torch.load(checkpoint)
    student = Student(weights["embedding.weight"])
    student.load_state_dict(weights)
    return student.eval()
