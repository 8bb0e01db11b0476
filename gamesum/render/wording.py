"""The phrases that the terminal, the reports and the bot share.

Each is plain text that may hold users' words, so the caller escapes it. None means that there is nothing to say.
"""

import time
from collections.abc import Iterable
from datetime import UTC, datetime

from gamesum.aspects import ASPECT_TITLES
from gamesum.digest import AspectTally, Digest, Point, Quote, Rival, Score, TermTally

# Below this many reviews a percentage claims more than is known, so only counts are shown.
FEW_REVIEWS = 50
SET_ASIDE_REASONS = {
    "language": "not in English",
    "copy": "copied",
    "award farming": "award farming",
    "empty": "without text",
}
_LEAST_RECENT_MOVE = 0.05
_TERMS_IN_A_LINE = 4
_AGE_UNITS = (("year", 365 * 86400), ("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def joined(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def counted(count: int, noun: str) -> str:
    """'1 review', '4,000 reviews'"""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    """'a, b and c'"""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    """Never rounds some down to none, or most up to all."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0 < share < 0.0095:
        return f"{share:.1%}"
    return f"{min(share, 0.99) if share < 1 else share:.0%}"


def has_few_reviews(digest: Digest) -> bool:
    return digest.reviews < FEW_REVIEWS


def aspect_title(aspect: str) -> str:
    return ASPECT_TITLES.get(aspect, aspect)


def aspect_in_sentence(aspect: str) -> str:
    """'difficulty', but 'AI' and 'launchers and DRM'"""
    title = aspect_title(aspect)
    return title if title.isupper() else title[:1].lower() + title[1:]


def playtime(minutes: int | None) -> str | None:
    """'40 min', '5.2 h', '212 h'"""
    if not minutes or minutes < 0:
        return None
    if minutes < 60:
        return f"{minutes} min"
    return f"{minutes / 60:.1f}".removesuffix(".0") + " h" if minutes < 20 * 60 else f"{minutes / 60:,.0f} h"


def played(quote: Quote) -> str | None:
    """'212 h played'"""
    length = playtime(quote.playtime_minutes)
    return length and f"{length} played"


def age(moment: int, now: float | None = None) -> str:
    """'just now', '2 hours ago'"""
    seconds = (time.time() if now is None else now) - moment
    for unit, length in _AGE_UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def day(moment: int) -> str:
    """'3 Feb 2021'"""
    date = datetime.fromtimestamp(moment, UTC)
    return f"{date.day} {date:%b %Y}"


def _part_of(positive: int, total: int) -> str:
    return f"{positive} of {total}" if total < FEW_REVIEWS else f"{percent(positive / total)} of {total:,}"


def _recent(score: Score) -> str | None:
    if score.recent_positive is None or not score.recent_total:
        return None
    if score.recent_total < FEW_REVIEWS:
        return f"last 30 days {_part_of(score.recent_positive, score.recent_total)}"
    share = score.recent_positive / score.recent_total
    overall = score.positive / score.total
    # An arrow needs a move that is both worth knowing and beyond chance (two standard errors).
    least = max(_LEAST_RECENT_MOVE, 2 * (overall * (1 - overall) / score.recent_total) ** 0.5)
    return f"last 30 days {percent(share)}" + (" ▲" if share - overall >= least else " ▼" * (overall - share >= least))


def verdict(digest: Digest) -> str | None:
    """'Mostly Positive, 74% of 18,204 · last 30 days 81% ▲', or what the thumbs say where Steam's score is unknown."""
    score = digest.score
    if score and score.total:
        part = _part_of(score.positive, score.total)
        # For fewer than ten reviews Steam's description is only their number.
        is_rating = score.description and not score.description[0].isdigit()
        return joined(f"{score.description}, {part}" if is_rating else f"{part} recommend it", _recent(score))
    if digest.recommended is None or not digest.reviews:
        return None
    if has_few_reviews(digest):
        return f"{round(digest.recommended * digest.reviews)} of {digest.reviews} recommend it"
    return f"{percent(digest.recommended)} recommend it"


def title(digest: Digest) -> str:
    """'Harbor Rats', 'Harbor Rats (last 30 days)'"""
    return f"{digest.game.name} ({digest.period})" if digest.period else digest.game.name


def headline(digest: Digest) -> str:
    return joined(title(digest), verdict(digest))


def reach(point: Point, digest: Digest, *, brief: bool = False) -> str:
    """'12% of reviewers (480)', briefly '12% (480)', and with few reviews '3 of 15 reviewers'."""
    if has_few_reviews(digest) or not point.share:
        return f"{point.reviews:,} of {counted(digest.reviews, 'reviewer')}"
    return f"{percent(point.share)}{'' if brief else ' of reviewers'} ({point.reviews:,})"


def status(point: Point) -> str | None:
    """'fading since Patch 1.4'"""
    return f"{point.status} since {point.status_since}" if point.status and point.status_since else point.status


def unusual(point: Point) -> str | None:
    """'unusual for a game: 4× the usual complaints about servers'"""
    if not point.times_usual:
        return None
    return f"unusual for a game: {point.times_usual:.0f}× the usual complaints about {aspect_in_sentence(point.aspect)}"


def facts(point: Point, digest: Digest, *, brief: bool = False) -> str:
    """All that follows a point's label: '4% (160) · fading since Patch 1.4 · unusual for a game'."""
    rarity = point.times_usual and "unusual for a game" if brief else unusual(point)
    return joined(reach(point, digest, brief=brief), status(point), rarity or None)


def sides(digest: Digest) -> list[tuple[str, tuple[Point, ...], str]]:
    """Each side's heading, its points, and what to say when it has none."""
    return [
        ("Pros", digest.pros, "No specific praise comes up often enough to list."),
        ("Cons", digest.cons, "No specific complaint comes up often enough to list."),
    ]


def divisive(digest: Digest) -> str | None:
    """'Divisive: difficulty (110 like it, 95 do not)'"""
    splits = [
        f"{aspect_in_sentence(tally.aspect)} ({tally.positive:,} like it, {tally.negative:,} do not)"
        for tally in digest.aspects
        if tally.divisive
    ]
    return f"Divisive: {', '.join(splits)}" if splits else None


def _mood(tally: TermTally) -> str:
    if tally.positive + tally.negative < tally.neutral:
        return "mostly neutral"
    if max(tally.positive, tally.negative) < 2 * min(tally.positive, tally.negative):
        return "mixed"
    return "mostly praised" if tally.positive > tally.negative else "mostly criticised"


def most_talked_about(digest: Digest) -> str | None:
    """'Most talked about: Kraken (120 reviewers, mostly praised), cargo (45, mixed)'"""
    tallies = sorted(digest.terms[:_TERMS_IN_A_LINE], key=lambda tally: -tally.reviews)
    named = [f"{t.term} ({t.reviews:,}{'' if place else ' reviewers'}, {_mood(t)})" for place, t in enumerate(tallies)]
    return f"Most talked about: {', '.join(named)}" if named else None


def _rival(rival: Rival) -> str:
    if not rival.favourite:
        return f"{rival.name} ({rival.reviews:,} reviewers)"
    most, fewer = sorted((rival.prefer_this, rival.prefer_other), reverse=True)
    favourite = rival.name if rival.favourite == "other" else "this game"
    return f"{rival.name} ({rival.reviews:,} reviewers; most who choose prefer {favourite}, {most:,} to {fewer:,})"


def compared_to(digest: Digest) -> str | None:
    """'Players compare it to Tide Runner (60 reviewers; most who choose prefer Tide Runner, 25 to 4)'"""
    return f"Players compare it to {listed(map(_rival, digest.compared_to))}" if digest.compared_to else None


def sides_taken(tally: AspectTally | TermTally) -> str:
    return f"praised by {tally.positive:,}, criticised by {tally.negative:,}"


def about(digest: Digest) -> str | None:
    """'Kraken: praised by 90, criticised by 20', for a digest of one term."""
    return f"{digest.about.term}: {sides_taken(digest.about)}" if digest.about else None


def leading_aspects(digest: Digest, most: int) -> list[AspectTally]:
    """The aspects that are judged most. A bare verdict on the game is not one of them."""
    judged = [tally for tally in digest.aspects if tally.aspect != "overall" and tally.positive + tally.negative]
    return sorted(judged, key=lambda tally: -sum(praise_and_complaint(tally, digest)))[:most]


def praise_and_complaint(tally: AspectTally, digest: Digest) -> tuple[float, float]:
    """What an aspect's two bars measure: shares of the reviewers, or with few reviews their number."""
    if has_few_reviews(digest):
        return tally.positive, tally.negative
    return tally.shares.positive, tally.shares.negative


def amount(value: float, digest: Digest) -> str:
    """The figure beside such a bar."""
    return f"{value:.0f}" if has_few_reviews(digest) else percent(value).replace("under ", "<")


def bars_caption(digest: Digest) -> str:
    return "Number of reviewers" if has_few_reviews(digest) else "Share of reviewers"


def notes(digest: Digest) -> list[str]:
    """Whole sentences that a reader must see."""
    if not digest.reviews:
        return [*digest.notes] or ["There are no English reviews to read."]
    if has_few_reviews(digest) and not any(note.startswith("Only ") for note in digest.notes):
        return [
            f"Only {counted(digest.reviews, 'review')} to go by, so take this as a first impression.",
            *digest.notes,
        ]
    return list(digest.notes)


def set_aside(digest: Digest) -> str | None:
    """'130 set aside (100 not in English, 30 copied)'"""
    reasons = sorted(((count, reason) for reason, count in digest.set_aside.items() if count), reverse=True)
    if not reasons:
        return None
    parts = ", ".join(f"{count:,} {SET_ASIDE_REASONS.get(reason, reason)}" for count, reason in reasons)
    return f"{sum(count for count, _ in reasons):,} set aside ({parts})"


def footer(digest: Digest, now: float | None = None) -> str:
    """'From 4,000 English reviews, weighted by helpfulness · 130 set aside (…) · refreshed 2 hours ago'"""
    score = digest.score
    return joined(
        f"From {counted(digest.reviews, 'English review')}, weighted by helpfulness",
        set_aside(digest),
        f"Steam's score counts {score.basis}" if score and score.total and score.basis else None,
        None if digest.refreshed is None else f"refreshed {age(digest.refreshed, now)}",
    )
