"""Learns to grade a sentence as the quote under a heading."""

from pathlib import Path

from gamesum.aspects import OPPOSITE
from gamesum.labels import Naming
from gamesum.quote_grades import quote_cues, quote_facts
from gamesum.quotes import Brief
from gamesum.summarize import Summary
from training.editing.games import Games, Sample
from training.editing.graded import Graded, read_grades, train_scorer
from training.editing.headings import heading_key

_GRADES = read_grades("quote-grades.tsv")


def graded(sample: Sample, summary: Summary) -> list[Graded]:
    rows = []
    for case in (case for side in OPPOSITE for case in summary.cases(side) if case.topic.id in _GRADES[sample]):
        headings = {heading_key(heading.text): heading.text for heading in Naming(case, summary.entries).headings}
        for row in (row for row in _GRADES[sample][case.topic.id] if row["heading"] in headings):
            brief = Brief(case.found, case.topic.centre, headings[row["heading"]], case.salience)
            grades = dict(pair.split(":") for pair in row["grades"].split())
            for mention in case.found:
                entry, opinion = summary.entries[mention.index], mention.opinion
                if grade := grades.get(f"{entry.review.id}@{opinion.start}"):
                    facts, cues = (
                        quote_facts(entry, opinion, brief.fit(mention), brief.heading).row(),
                        quote_cues(entry, opinion),
                    )
                    rows.append(Graded(sample[0], f"{sample} {case.topic.id}", facts, cues, int(grade)))
    return rows


def train(data: Path, work: Path) -> None:
    train_scorer("quotes", Games(data, work).rows(graded, _GRADES), units=16, decay=1e-4, cue_decay=3e-4)
