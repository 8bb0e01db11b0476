"""Decides which reviews count."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamesum.copies import find_copies
from gamesum.review import Entry


class Counted(NamedTuple):
    entries: list[Entry]  # oldest first
    set_aside: dict[str, int]
    recommended: float | None  # the estimated share of thumbs up


def counted(entries: Sequence[Entry]) -> Counted:
    # A fixed order makes the digest independent of how the reviews arrived, and keeps the first of a set of copies.
    ordered = sorted(entries, key=lambda entry: (entry.review.created or 0, entry.review.id))
    if not any(entry.represents for entry in ordered):
        ordered = [Entry(entry.review, entry.reading) for entry in ordered]
    copied = find_copies([entry.reading.fingerprint for entry in ordered]).tolist()
    kept: list[Entry] = []
    set_aside: Counter[str] = Counter()
    thumbs = {True: 0.0, False: 0.0, None: 0.0}
    for entry, is_copy in zip(ordered, copied, strict=True):
        reason = "copy" if is_copy else entry.reading.set_aside
        if reason is None:
            kept.append(entry)
        else:
            set_aside[reason] += 1
        # A review that we cannot read still has an honest thumb.
        if reason not in ("copy", "award farming"):
            thumbs[entry.review.voted_up] += entry.represents
    voted = thumbs[True] + thumbs[False]
    return Counted(kept, dict(sorted(set_aside.items())), thumbs[True] / voted if voted else None)
