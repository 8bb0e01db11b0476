"""Ids that stay the same from one import to the next."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from gamesum.review import Review


class MadeIds:
    """Ids for reviews that have none, from what re-saving or re-sorting their file leaves unchanged."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, text: str, author: str | None, created: int | None) -> str:
        content = repr((" ".join(text.split()), author, created and created // 86_400))
        digest = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
        # Rows that look alike are still different people's "great game".
        self._seen[digest] += 1
        return f"{digest}-{self._seen[digest]}"


def distinct(rows: list[Review]) -> list[Review]:
    """Each review once, as it was last edited. Different reviews that share an id are all kept."""
    if len({review.id for review in rows}) == len(rows):
        return rows
    kept: dict[str, Review] = {}
    for review in rows:
        known = kept.get(review.id)
        if known and not _is_same_review(known, review):
            review = replace(review, id=f"{review.id}-{MadeIds().next(review.text, review.author_id, review.created)}")
            known = kept.get(review.id)
        if not known or (review.updated or 0) > (known.updated or 0):
            kept[review.id] = review
    return list(kept.values())


def _is_same_review(one: Review, other: Review) -> bool:
    same_origin = (one.created, one.author_id) == (other.created, other.author_id)
    return same_origin and (one.text == other.text or one.updated != other.updated)
