"""A digest of the last 30 days, or of the time since the last patch."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamesum.aspects import ASPECTS
from gamesum.digest import Digest
from gamesum.errors import GamesumError
from gamesum.insights.status import annotate
from gamesum.insights.values import DAY, Patch, Period
from gamesum.render.wording import day
from gamesum.review import Entry
from gamesum.summarize import summarize
from gamesum.terms.narrowing import term_digest

RECENT_DAYS = 30


def period_start(period: Period, patches: Sequence[Patch], now: int) -> tuple[int, str | None]:
    """When the period starts, and its name in words."""
    if period == "all":
        return 0, None
    if period == "recent":
        return (now // DAY - RECENT_DAYS) * DAY, f"last {RECENT_DAYS} days"  # from midnight, as on the store page
    released = [patch for patch in patches if patch.date <= now]
    if not released:
        raise GamesumError("No patch was found in this game's Steam news. Ask for the last 30 days instead.")
    patch = max(released, key=lambda patch: patch.date)
    return patch.date, f"since {patch.title} ({day(patch.date)})"


def period_entries(entries: Sequence[Entry], period: Period, patches: Sequence[Patch], now: int) -> list[Entry]:
    """The entries that the period's digest is made from."""
    start, _ = period_start(period, patches, now)
    return [entry for entry in entries if (entry.review.created or 0) >= start]


def _caveats(entries: Sequence[Entry], within: Sequence[Entry], analysed: int) -> list[str]:
    newest = max((entry.review.created or 0 for entry in entries), default=0)
    if entries and not newest:
        return ["These reviews have no dates, so none can be placed in this period."]
    if not within:
        return ["No stored review is from this period." + (f" The newest is from {day(newest)}." if newest else "")]
    if analysed and not any(entry.represents for entry in within):
        return ["Only much-voted reviews are stored for this period, so its shares may not hold for all reviewers."]
    return []


def period_digest(
    digest: Digest,
    entries: Sequence[Entry],
    period: Period,
    patches: Sequence[Patch],
    now: int,
    aspect: str | None = None,
) -> Digest:
    """The period's digest, on the same topics as the all-time one."""
    start, words = period_start(period, patches, now)
    within = period_entries(entries, period, patches, now)
    if aspect and aspect not in ASPECTS:
        made = term_digest(digest, entries, within, aspect)
    else:
        # A new model resets the topics, and an aspect's are cut more finely than the digest's.
        made = summarize(digest.game, within, previous=None if aspect else digest, aspect=aspect)
    notes = (*(_caveats(entries, within, made.reviews) if start else ()), *made.notes)
    made = replace(made, score=digest.score, period=words, refreshed=digest.refreshed, notes=notes)
    annotated = annotate(made, entries, patches, now, since=start)
    # A status follows a topic through all opinions, not through those of one term.
    return replace(annotated, cons=made.cons) if made.about else annotated
