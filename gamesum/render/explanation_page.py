"""Lays out why one review got its weight."""

from typing import TYPE_CHECKING

from gamesum.digest import Game, Quote
from gamesum.render import wording
from gamesum.render.escaping import shortened
from gamesum.render.page import Block, Item, Page, Paragraph, Table

if TYPE_CHECKING:
    from gamesum.explain import Explanation

_LONGEST_EXCERPT = 500
_THUMBS = {True: "Recommended", False: "Not recommended", None: ""}


def explanation_page(game: Game, explanation: "Explanation") -> Page:
    review = explanation.review
    excerpt = Quote(shortened(review.text, _LONGEST_EXCERPT), review.id, playtime_minutes=review.playtime_minutes)
    blocks = [Item("", _THUMBS[review.voted_up], [excerpt]), *_reasons(explanation)]
    return Page(game.name, f"review {review.id}", blocks)


def _reasons(explanation: "Explanation") -> list[Block]:
    if reason := explanation.set_aside:
        return [Paragraph(f"It has no weight, because it is set aside: {wording.SET_ASIDE_REASONS[reason]}.", "note")]
    steps = [("Any review", f"={explanation.baseline:.3f}", "")]
    for factor in explanation.factors:
        measured = ", ".join(f"{name} {round(value, 2):g}" for name, value in factor.measurements.items() if value)
        steps.append((factor.name.capitalize(), f"{factor.effect:+.3f}", measured))
    steps.append(("Predicted helpfulness", f"={explanation.predicted:.3f}", ""))
    if explanation.votes is not None:
        votes = wording.counted(explanation.votes, "net helpful vote")
        if explanation.vote_rank:
            votes += f", more than {wording.percent(explanation.vote_rank)} of reviews with its thumb and age"
        steps.append(("Votes", f"{explanation.score - explanation.predicted:+.3f}", votes))
    steps.append(("Score", f"={explanation.score:.3f}", "scaled among the reviews with its thumb, to give the weight"))
    words = {"for": explanation.helpful_words, "against": explanation.unhelpful_words}
    return [
        Paragraph(
            f"Its weight is {explanation.weight:.2f}, where the average review has 1. "
            f"That is more than {wording.percent(explanation.heavier_than)} of the game's reviews."
        ),
        Table(("Step", "Effect", "Measured"), steps),
        *(Paragraph(f"Words that count {way} it: {', '.join(own)}") for way, own in words.items() if own),
    ]
