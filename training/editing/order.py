"""Learns the order of topics, so that the first five make as many of a reference's points as they can."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from gamesum.cases import typicality
from gamesum.ranking import MOST_CONTENDERS, TopicFacts
from gamesum.summarize import POINTS_A_SIDE, Summary
from training.editing.games import MOST_REVIEWS, Games, Sample
from training.editing.network import Network
from training.editing.salience import REFERENCES

_MOST_POINTS = 8
_RUNNER_UP = 0.4  # what it is worth, beside a main point
_ASPECT_ALONE = 0.25  # what it is worth to have the point's aspect without its words


class Choice(NamedTuple):
    """The topics of one side of one game."""

    facts: list[TopicFacts]
    makes: list[list[float]]  # topic × reference point, from 0 to 1
    worth: list[float]  # of each reference point


def choices(sample: Sample, summary: Summary) -> list[Choice]:
    sides = []
    for polarity, every in REFERENCES[sample[0]].items():
        wanted, rows = every[:_MOST_POINTS], []
        for case, facts in summary.ranking.contenders(summary.cases(polarity)):
            sure = [mention for mention in case.found if mention.opinion.certainty >= 0.8]
            sure.sort(key=lambda mention: -typicality(case.salience, mention.opinion.terms.split()))
            texts = [summary.entries[index].review.text[o.start : o.end] for index, o in sure[: 2 + len(sure) // 8][:8]]
            aspect = case.topic.aspect
            said = [sum(point.made_by(aspect, text) for text in texts) / (len(texts) or 1) for point in wanted]
            makes = [max(part, _ASPECT_ALONE * (aspect in p.aspects)) for part, p in zip(said, wanted, strict=True)]
            rows += [(facts, makes)] * bool(texts)
        if len(rows) > POINTS_A_SIDE:
            columns = map(list, zip(*rows, strict=True))
            sides.append(Choice(*columns, [1 if point.main else _RUNNER_UP for point in wanted]))
    return sides


def _shown(scores: Tensor) -> Tensor:
    """A smooth stand-in for being among the first five: chances that add up to five on each side."""
    cut = scores.topk(POINTS_A_SIDE + 1).values[:, -2:].mean(dim=1, keepdim=True)
    for _ in range(3):  # Newton's method
        chances = (scores - cut).sigmoid()
        slope = (chances * (1 - chances)).sum(dim=1, keepdim=True) + 0.3
        cut = cut + ((chances.sum(dim=1, keepdim=True) - POINTS_A_SIDE) / slope).clamp(-2, 2)
    return (scores - cut).sigmoid()


def fitted(sides: list[Choice]) -> Network:
    makes, worth = torch.zeros(len(sides), MOST_CONTENDERS, _MOST_POINTS), torch.zeros(len(sides), _MOST_POINTS)
    present = torch.zeros(len(sides), MOST_CONTENDERS, dtype=torch.bool)
    for row, side in enumerate(sides):
        makes[row, : len(side.facts), : len(side.worth)] = torch.tensor(side.makes)
        worth[row, : len(side.worth)] = torch.tensor(side.worth)
        present[row, : len(side.facts)] = True
    # A topic can stand for only one of the points that it fits.
    makes /= (makes * worth[:, None]).sum(dim=2, keepdim=True).clamp(min=1) ** 0.7

    def loss(logits: Tensor) -> Tensor:
        shown = _shown(torch.full(present.shape, -60.0).masked_scatter(present, logits[:, 0]))
        missed = (1 - 0.999 * shown[:, :, None] * makes).prod(dim=1)
        return (missed * worth).sum(dim=1).mean()

    network = Network([row for side in sides for row in side.facts], units=0)  # hidden units gain nothing here
    network.fit(loss, decay=0.002)
    return network


def train(data: Path, work: Path) -> None:
    fitted(Games(data, work).rows(choices, [(game, MOST_REVIEWS) for game in REFERENCES])).save("topics")
