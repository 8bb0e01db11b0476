"""Plain sentences for the insights. They hold labels, names and patch titles, so renderers escape them."""

from gamesum.aspects import ASPECT_TITLES
from gamesum.insights.values import Answer, Bomb, Change, Comparison, Matchup, News, Standing, Trend, Turn
from gamesum.render.wording import FEW_REVIEWS, aspect_in_sentence, counted, day, percent

SCORE_CAPTION = "Reviewers who praise, less those who complain"

_SEVERAL = 5


def _moved(before: float, after: float) -> str:
    return f"{'rose' if after > before else 'fell'} from {percent(before)} to {percent(after)}"


def change_text(change: Change) -> str:
    """Such as "Disconnects lose your loot: complaints rose from 3% to 12% of reviewers"."""
    kind = "praise" if change.polarity == "positive" else "complaints"
    return f"{change.label}: {kind} {_moved(change.before, change.after)} of reviewers"


def bomb_text(bomb: Bomb, *, shares: bool = True) -> str:
    """`shares` adds its effect on the all-time share of thumbs up."""
    first, last = day(bomb.start), day(bomb.end)
    days, reviews = first if first == last else f"{first} to {last}", counted(bomb.reviews, "negative review")
    if bomb.about:
        text = f"Likely review bomb, {days}: {reviews}, many about {bomb.about}. "
    else:
        text = f"Possible review bomb, {days}: {reviews}, with no common subject found. "
    if bomb.set_aside:
        text += f"Set aside as copies or unreadable: {bomb.set_aside:,}. The rest are counted here"
    else:
        text += "They are counted here"
    if not shares:
        return f"{text}."
    within, without = percent(bomb.recommended), percent(bomb.recommended_without)
    if within == without:
        return f"{text}, and barely move the {within} who recommend the game."
    return f"{text}; without those days {without} recommend the game, not {within}."


def news_headline(news: News) -> str:
    """A post's first line. The bomb, the changes or the handful of reviews follow it."""
    if not news.reviews:
        return f"No new reviews since {day(news.since)}."
    fresh = f"{counted(news.reviews, 'new review')} since {day(news.since)}"
    if news.recommended:
        return f"The share who recommend it {_moved(news.recommended.before, news.recommended.after)}, in {fresh}."
    if news.handful:
        return f"{fresh}."
    return f"Opinion has moved in {fresh}." if news.worth_posting else f"No real change in {fresh}."


def turn_text(trend: Trend, turn: Turn) -> str:
    """Such as "9 Feb 2021, after Patch 4.5: recommended fell from 86% to 65%". Its changes follow it."""
    measure = f"complaints about {aspect_in_sentence(trend.aspect)}" if trend.aspect else trend.measure
    patch = f", after {turn.patch.title}" if turn.patch else ""
    about = f", as reviews turned to {turn.about}" if turn.about else ""
    return f"{day(turn.date)}{patch}: {measure} {_moved(turn.before, turn.after)}{about}"


def matchup_title(matchup: Matchup) -> str:
    return "Recommended" if matchup.aspect == "overall" else ASPECT_TITLES[matchup.aspect]


def score_texts(comparison: Comparison, matchup: Matchup) -> list[str]:
    """Each game's score: "74%" of thumbs or "+9%" of reviewers, and in reviewers where there are few."""

    def text(standing: Standing, reviews: int) -> str:
        score, is_thumbs = matchup.score(standing), matchup.aspect == "overall"
        if score is None:
            return "no mention"
        if reviews >= FEW_REVIEWS:
            return percent(score) if is_thumbs else f"{score:+z.{int(abs(score) < 0.0095)}%}"
        if is_thumbs:
            return f"{standing.positive} of {standing.positive + standing.negative}"
        return f"{standing.positive - standing.negative:+} of {reviews}"

    return [text(matchup.first, comparison.first_reviews), text(matchup.second, comparison.second_reviews)]


def standing_text(standing: Standing, reviews: int) -> str:
    """Such as "12% praise, 3% complain"."""
    if reviews < FEW_REVIEWS:
        return f"{standing.positive} praise, {standing.negative} complain"
    return f"{percent(standing.praise)} praise, {percent(standing.complaints)} complain"


def winner_text(comparison: Comparison, matchup: Matchup) -> str:
    winners = {"first": comparison.first.name, "second": comparison.second.name, None: "no clear winner"}
    return winners[matchup.winner]


def answer_text(answer: Answer) -> str:
    """The verdict with its counts. The quotes follow it."""
    if not answer.yes + answer.no:
        return f"The reviews do not say: no answer in {counted(answer.reviews, 'review')}."
    opening = {"yes": "Mostly yes", "no": "Mostly no", "mixed": "Reviewers disagree", "unknown": "Too few reviews say"}
    if answer.verdict == "unknown" and answer.yes + answer.no >= _SEVERAL:
        opening["unknown"] = "It seldom comes up"
    says = "says" if answer.yes == 1 else "say"
    return (
        f"{opening[answer.verdict]}: {counted(answer.yes, 'reviewer')} {says} yes and {answer.no:,} no, "
        f"in {counted(answer.reviews, 'review')}."
    )
