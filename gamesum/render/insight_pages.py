"""Lays comparisons, answers and trends out as pages."""

from bisect import bisect_right

from gamesum.insights import wording as sentences
from gamesum.insights.values import Answer, Comparison, Matchup, Trend
from gamesum.render import chart, wording
from gamesum.render.page import Block, Heading, Item, Page, Paragraph, Picture, Table

_SKETCH_WIDTH, _SKETCH_HEIGHT = 64, 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def _standings(comparison: Comparison, matchup: Matchup) -> list[str]:
    sides = (matchup.first, comparison.first_reviews), (matchup.second, comparison.second_reviews)
    return [
        f"{score} ({sentences.standing_text(standing, reviews)})"
        if matchup.aspect != "overall" and matchup.score(standing) is not None
        else score
        for score, (standing, reviews) in zip(sentences.score_texts(comparison, matchup), sides, strict=True)
    ]


def comparison_page(comparison: Comparison) -> Page:
    first, second = comparison.first.name, comparison.second.name
    rows = [
        (
            sentences.matchup_title(matchup),
            *_standings(comparison, matchup),
            sentences.winner_text(comparison, matchup) if matchup.winner else "",
        )
        for matchup in comparison.matchups
    ]
    footer = (
        f"{sentences.SCORE_CAPTION}. "
        f"From {comparison.first_reviews:,} and {comparison.second_reviews:,} English reviews. "
        "A game is ahead only where the difference is large and beyond chance."
    )
    blocks: list[Block] = [
        *(Paragraph(note, "note") for note in comparison.notes),
        Picture(lambda: chart.comparison_chart(comparison), "Each game's score, by aspect"),
        Table(("Aspect", first, second, "Ahead"), rows) if rows else Paragraph("There is nothing to compare."),
        Paragraph(footer, "muted"),
    ]
    return Page(f"{first} and {second}", None, blocks)


def answer_page(answer: Answer) -> Page:
    blocks: list[Block] = [Paragraph(sentences.answer_text(answer))]
    if answer.yes_quotes:
        blocks += [Heading("Yes", "praise"), Item("", quotes=answer.yes_quotes)]
    if answer.no_quotes:
        blocks += [Heading("No", "complaint"), Item("", quotes=answer.no_quotes)]
    return Page(answer.game.name, answer.question, blocks)


def _sketch(trend: Trend) -> list[str]:
    """The trend's measure as columns of characters, evenly spaced in time."""
    steps = trend.steps
    if len(steps) < 2:
        return []
    starts, span = [step.start for step in steps], steps[-1].end - steps[0].start
    moments = [starts[0] + span * (column + 0.5) / _SKETCH_WIDTH for column in range(_SKETCH_WIDTH)]
    shares = [getattr(steps[max(0, bisect_right(starts, moment) - 1)], trend.measure) or 0 for moment in moments]
    ceiling = chart.ceiling_of(trend, max(shares))
    heights = [round(share / ceiling * _SKETCH_HEIGHT * 8) for share in shares]
    labels = {_SKETCH_HEIGHT - 1: f"{ceiling:.0%}", 0: "0%"}
    rows = [
        f"{labels.get(row, ''):>4} │" + "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
        for row in reversed(range(_SKETCH_HEIGHT))
    ]
    first, last = wording.day(steps[0].start), wording.day(steps[-1].end)
    return [*rows, f"{'':6}{first}{last.rjust(_SKETCH_WIDTH - len(first))}"]


def trend_page(trend: Trend) -> Page:
    about = f" about {wording.aspect_in_sentence(trend.aspect)}" if trend.aspect else ""
    subject = "reviewers who " + ("recommend it" if trend.measure == "recommended" else f"complain{about}")
    blocks: list[Block] = [Picture(lambda: chart.trend_chart(trend), f"The share of {subject}", _sketch(trend))]
    blocks += [Paragraph(note, "note") for note in trend.notes]
    if trend.turns:
        blocks.append(Heading("Turning points"))
    for turn in trend.turns:
        reasons = [Item(sentences.change_text(c), quotes=[c.quote] if c.quote else []) for c in turn.changes]
        blocks.append(Item(sentences.turn_text(trend, turn), parts=reasons))
    if cons := [Item(con.label, status) for con in trend.cons if (status := wording.status(con))]:
        blocks += [Heading("Are the cons still true?", "complaint"), *cons]
    if trend.steps:
        reviews = sum(step.reviews for step in trend.steps)
        blocks.append(Paragraph(f"From {wording.counted(reviews, 'dated review')}", "muted"))
    return Page(trend.game.name, f"{subject}, over time", blocks)
