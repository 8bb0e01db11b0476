"""An experiment: does the student gain from the target network's labels on mixed sentences? Nothing shipped changes."""

import argparse
import copy
import logging
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from gamesum.aspects import NEGATIVE, OVERALL, POSITIVE
from gamesum.vocabulary import NOUN, WORD, lexicon, vocabulary
from training import corpus, student, unlabelled
from training.corpus import Example
from training.fitting import Targets, fit, predict, report, tokenizer
from training.networks import Student
from training.polarity import learning, rules
from training.polarity.mentions import Mention
from training.polarity.network import TargetNetwork

log = logging.getLogger("training.mixed_sentences")
_CANDIDATES = 3000
_ORDINARY_SENTENCES = 12_000
_REPEATS = 2
_SEEDS = range(3)
_LEAST_ATTENTION, _LEAST_CHANCE = 0.1, 0.6


class Aimed(NamedTuple):
    row: int
    aspect: int
    mention: Mention


def _aimed(reader: Student, examples: list[Example]) -> Iterator[list[Aimed]]:
    """For each sentence with two or more: its aspects, each with the noun that the student attends to most for it."""
    encodings = tokenizer().encode_batch([e.text for e in examples])
    present = predict(reader, [encoding.ids for encoding in encodings])[0][:, :OVERALL] > 0
    spy, seen = copy.deepcopy(reader), []
    spy.head.attention.register_forward_hook(lambda _module, _input, output: seen.append(output[0].softmax(dim=0)))
    for row in (present.sum(dim=1) >= 2).nonzero()[:, 0].tolist():
        text, encoding = examples[row].text, encodings[row]
        with torch.no_grad():
            spy(torch.tensor([encoding.ids]))
        attention = seen.pop()
        nouns = [
            Mention(text, (word.span(),))
            for word in WORD.finditer(text.lower())
            if (stem := lexicon().stem(word[0])) and vocabulary().kind(stem) == NOUN
        ]
        if nouns:
            weights = torch.tensor([[float(noun.covers(*span)) for span in encoding.offsets] for noun in nouns])
            most, best = (weights @ attention).max(dim=0)
            aspects = (present[row] & (most[:OVERALL] >= _LEAST_ATTENTION)).nonzero()[:, 0].tolist()
            aimed = [Aimed(row, aspect, nouns[best[aspect]]) for aspect in aspects]
            if len({each.mention for each in aimed}) >= 2:
                yield aimed


def _judged(winner: tuple[TargetNetwork, int], aimed: list[Aimed]) -> tuple[Tensor, Tensor, Tensor]:
    """Each target's sentence, its aspect, and the winner's chance of each polarity."""
    (network, variant), (rows, aspects, mentions) = winner, zip(*aimed, strict=True)
    return torch.tensor(rows), torch.tensor(aspects), learning.chances(network, mentions)[variant]


def _lessons(reader: Student, winner: tuple[TargetNetwork, int], pool: list[Example]) -> Targets:
    """Sentences in which the winner is sure of one praise and one complaint. All else is the student's reading."""
    aimed = [each for own in islice(_aimed(reader, pool), _CANDIDATES) for each in own]
    rows, aspects, chances = _judged(winner, aimed)
    praised, faulted = (set(rows[chances[:, side] >= _LEAST_CHANCE].tolist()) for side in (POSITIVE, NEGATIVE))
    mixed = sorted(praised & faulted)
    log.info("%d of %d candidates are mixed", len(mixed), len(rows.unique()))
    targets = Targets.of([pool[row] for row in mixed])
    presence, polarity, quotable = predict(reader, targets.ids)
    polarity = polarity.softmax(dim=2)
    kept = torch.isin(rows, torch.tensor(mixed))
    polarity[torch.searchsorted(torch.tensor(mixed), rows[kept]), aspects[kept]] = chances[kept]
    return replace(
        targets,
        presence=presence.sigmoid(),
        polarity=polarity,
        quotable=quotable.sigmoid(),
        weight=torch.ones(len(mixed)),
        side=torch.zeros_like(targets.side),
    )


def _compare(reader: Student, winner: tuple[TargetNetwork, int], labelled: list[Example]) -> None:
    """Log how often each network tells praise from complaint in labelled sentences, with the thumb hidden."""
    targets = Targets.of(labelled)
    rows, aspects, chances = _judged(winner, [each for own in _aimed(reader, labelled) for each in own])
    wanted, own, other = (
        (scores[:, POSITIVE] - scores[:, NEGATIVE]).sign()
        for scores in (targets.polarity[rows, aspects], predict(reader, targets.ids)[1][rows, aspects], chances)
    )
    shares = [(side == wanted)[wanted != 0].float().mean() for side in (own, other)]
    log.info("right side on %d targets: student %.3f, winner %.3f", wanted.abs().sum(), *shares)


def run(data: Path, work: Path, out: Path) -> None:
    reader, winner = student.load(work / "student.pt"), learning.trained(data, out)
    everything = corpus.all_labels(data)
    labelled, held = corpus.split(everything)
    listed, held_listed = corpus.split(corpus.listed_items(data))
    held_mixed = [e for e in held if {"+", "-"} <= {label[-1] for label in e.labels or ()}]

    def score(name: str, network: Student) -> None:
        for kind, examples in (("validation", held), ("mixed validation", held_mixed)):
            log.info("%s, on %d %s sentences", name, len(examples), kind)
            report(network, examples, held_listed)

    score("before", reader)
    _compare(reader, winner, held_mixed)
    known = {e.text for e in everything}
    pool = [e for e in unlabelled.sentences(data, work) if rules.BUT.search(e.text) and e.text not in known]
    lessons = _lessons(reader, winner, random.Random(0).sample(pool, min(len(pool), 10 * _CANDIDATES)))
    for seed in _SEEDS:
        ordinary = Targets.of(random.Random(seed).sample(labelled + listed, _ORDINARY_SENTENCES))
        for name, parts in (("control", [ordinary]), ("taught", [ordinary, *[lessons] * _REPEATS])):
            random.seed(seed)
            torch.manual_seed(seed)
            pupil, targets = copy.deepcopy(reader), student.joined(parts)
            optimizer = torch.optim.AdamW(pupil.parameters(), lr=3e-4, weight_decay=0.03, fused=True)
            fit(pupil, optimizer, targets, [range(len(targets.ids))], batch_size=128)
            torch.save(pupil.state_dict(), out / f"student-{name}-{seed}.pt")
            score(f"{name}, seed {seed}", pupil)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.mixed_sentences", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--work", type=Path, default=Path("training-work"), help="where student.pt is")
    parser.add_argument("--out", type=Path, default=Path("training-work"), help="where new checkpoints are kept")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    run(arguments.data, arguments.work, arguments.out)


if __name__ == "__main__":
    main()
