"""Learns which terms carry a point: a sentence should hold a reference point's words when its terms say so."""

import random
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from benchmarks.references import read_references
from gamesum.cases import TermFacts
from gamesum.summarize import Summary
from training.editing.games import MOST_REVIEWS, Games, Sample
from training.editing.network import Network

REFERENCES = read_references(Path(__file__).with_name("references.jsonl"))
_TOPICS_A_SIDE, _SENTENCES = 10, 60


class _Topic(NamedTuple):
    facts: list[TermFacts]
    sentences: list[list[int]]  # each one's terms, as places in `facts`
    made: list[bool]


def _topics(sample: Sample, summary: Summary) -> list[_Topic]:
    topics = []
    for polarity, wanted in REFERENCES[sample[0]].items():
        for case in sorted(summary.cases(polarity), key=lambda case: -len(case.found))[:_TOPICS_A_SIDE]:
            aspect, facts = case.topic.aspect, case.term_facts()
            sure = [mention for mention in case.found if mention.opinion.certainty >= 0.8]
            if not sure or not any(aspect in point.aspects for point in wanted):
                continue
            places = {term: place for place, term in enumerate(facts)}
            drawn = random.Random(0).sample(sure, min(_SENTENCES, len(sure)))
            texts = [summary.entries[index].review.text[o.start : o.end] for index, o in drawn]
            sentences = [[places[term] for term in o.terms.split() if term in places] for _, o in drawn]
            made = [any(point.made_by(aspect, text) for point in wanted) for text in texts]
            topics.append(_Topic(list(facts.values()), sentences, made))
    return topics


def train(data: Path, work: Path) -> None:
    topics = Games(data, work).rows(_topics, [(game, MOST_REVIEWS) for game in REFERENCES])
    facts: list[TermFacts] = []
    uses: list[tuple[int, int]] = []
    outcomes: list[tuple[float, float]] = []
    for topic in topics:
        for places, is_made in zip(topic.sentences, topic.made, strict=True):
            uses += [(len(outcomes), len(facts) + place) for place in places]
            outcomes.append((is_made, len(topic.made) ** -0.5))
        facts += topic.facts
    (sentences, terms), (made, weights) = torch.tensor(uses).T, torch.tensor(outcomes).T

    def loss(logits: Tensor) -> Tensor:
        """Any one term can make the point, as `typicality` has it."""
        amounts = torch.nn.functional.softplus(logits[:, 0])[terms]
        total = torch.full_like(made, 1e-3).index_add(0, sentences, amounts)
        return weights @ ((1 - made) * total - made * (-(-total).expm1()).log()) / weights.sum()

    network = Network(facts, units=12)
    torch.nn.init.constant_(network.constant, -3)
    network.fit(loss, decay=5e-5)
    network.save("terms")
