"""Comparisons, answers and trends."""

from bot.card import AMBER, BLUE, GREEN, RED, Card, button, menu
from bot.cards.summary import point_line, quoted
from bot.routes import Route
from bot.text import escape
from gamesum.aspects import ASPECT_TITLES
from gamesum.insights import wording
from gamesum.insights.values import Answer, Change, Comparison, Matchup, Trend
from gamesum.render.escaping import shortened
from gamesum.render.wording import aspect_title, counted, joined, status

_NAME, _MOST_WINS = 60, 6
_MOST_TURNS, _CHANGES_A_TURN = 5, 2


def change_line(change: Change) -> str:
    return f"{'🟢' if change.for_the_better else '🔴'} {escape(wording.change_text(change))}"


def _win_line(comparison: Comparison, matchup: Matchup) -> str:
    """The winner's score first."""
    figures = wording.score_texts(comparison, matchup)[:: 1 if matchup.winner == "first" else -1]
    return f"**{wording.matchup_title(matchup)}** {' vs '.join(figures)}"


def comparison_card(comparison: Comparison) -> Card:
    first, second = comparison.first, comparison.second
    blocks = [f"⚠️ {escape(note)}" for note in comparison.notes]
    for side, game in (("first", first), ("second", second)):
        if won := [matchup for matchup in comparison.matchups if matchup.winner == side]:
            blocks.append(f"### 🏆 {escape(game.name, _NAME)} leads on")
            blocks += [_win_line(comparison, matchup) for matchup in won[:_MOST_WINS]]
        if others := won[_MOST_WINS:]:
            blocks.append(f"Also: {', '.join(map(wording.matchup_title, others))}")
    if close := [wording.matchup_title(matchup) for matchup in comparison.matchups if matchup.winner is None]:
        blocks += ["### No clear winner", ", ".join(close)]
    names = [shortened(game.name, _NAME) for game in (first, second)]
    return Card(
        title=" vs ".join(names),
        blocks=blocks,
        footer=(
            f"{wording.SCORE_CAPTION}; the leader first. From {comparison.first_reviews:,} and "
            f"{counted(comparison.second_reviews, 'review')}. A winner is named only where the gap is beyond chance."
        ),
        controls=menu(
            "Open a game's digest",
            [(Route("summary", game.app_id or 0), game.name, "") for game in (first, second)],
        ),
    )


def answer_card(answer: Answer) -> Card:
    blocks = [f"> {escape(answer.question)}", f"**{escape(wording.answer_text(answer))}**"]
    for heading, count, quotes in (("👍 Yes", answer.yes, answer.yes_quotes), ("👎 No", answer.no, answer.no_quotes)):
        if quotes:
            blocks += [f"### {heading} ({count:,})", *(f"- {quoted(quote)}" for quote in quotes)]
    return Card(
        title=answer.game.name,
        blocks=blocks,
        colour={"yes": GREEN, "no": RED, "mixed": AMBER, "unknown": BLUE}[answer.verdict],
        thumbnail=answer.game.header_image,
        controls=[button("Pros and cons", Route("summary", answer.game.app_id or 0))],
    )


def trend_card(trend: Trend) -> Card:
    route = Route("trend", trend.game.app_id or 0, aspect=trend.aspect or "")
    blocks = [escape(note) for note in trend.notes]
    turns = trend.turns[-_MOST_TURNS:]
    if turns:
        blocks.append("### Turning points" if turns == trend.turns else f"### The last {len(turns)} turning points")
    for turn in turns:
        changes = (f"-# {change_line(change)}" for change in turn.changes[:_CHANGES_A_TURN])
        blocks += [f"**{escape(wording.turn_text(trend, turn))}**", *changes]
    if trend.cons:
        blocks += ["### Complaints now", *(point_line(point, status(point)) for point in trend.cons)]
    others = [aspect for aspect in ASPECT_TITLES if aspect not in ("overall", trend.aspect)]
    return Card(
        title=joined(trend.game.name, aspect_title(trend.aspect) if trend.aspect else None, "trend"),
        blocks=blocks,
        footer=f"From {counted(sum(step.reviews for step in trend.steps), 'dated review')}" if trend.steps else "",
        thumbnail=trend.game.header_image,
        controls=[
            *menu("Follow one aspect", [(route.to("trend", aspect=name), aspect_title(name), "") for name in others]),
            button("Pros and cons", route.to("summary")),
        ],
    )
