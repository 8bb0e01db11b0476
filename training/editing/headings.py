"""Learns to pick a point's heading."""

import zlib
from pathlib import Path

from gamesum.aspects import OPPOSITE
from gamesum.labels import Naming
from gamesum.summarize import Summary
from training.editing.games import Games, Sample
from training.editing.graded import Graded, read_grades, train_scorer

_GRADES = read_grades("heading-grades.tsv")


def heading_key(text: str) -> str:
    """Headings are made of reviewers' words, so the files of grades hold a checksum in their place."""
    return f"{zlib.crc32(text.lower().encode()) & 0xFFFFF:05x}"


def graded(sample: Sample, summary: Summary) -> list[Graded]:
    rows = []
    for case in (case for side in OPPOSITE for case in summary.cases(side) if case.topic.id in _GRADES[sample]):
        naming = Naming(case, summary.entries)
        for row in _GRADES[sample][case.topic.id]:
            grades = dict(pair.split(":") for pair in row["grades"].split())
            for heading, facts in zip(naming.headings, naming.facts(), strict=True):
                if grade := grades.get(heading_key(heading.text)):
                    rows.append(Graded(sample[0], f"{sample} {case.topic.id}", facts, naming.cues(heading), int(grade)))
    return rows


def train(data: Path, work: Path) -> None:
    train_scorer("headings", Games(data, work).rows(graded, _GRADES), units=24, decay=3e-5, cue_decay=1e-5)
