"""The games that reviewers compare this one to, and which they prefer."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from gamesum.digest import Rival
from gamesum.review import Entry
from gamesum.rivals.titles import Identity, identity, title_of
from gamesum.text.decency import is_decent

_MOST_RIVALS = 2
_FEWEST, _LEAST_SHARE = 6, 0.002
_LEAST_OF_FIRST = 0.3
_SURE = 2  # standard errors from an even split


def rivals(entries: Sequence[Entry]) -> tuple[Rival, ...]:
    """From entries that `attributed` has been through. Each reviewer counts once for a game."""
    verdicts: dict[Identity, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    names: dict[Identity, Counter[str]] = defaultdict(Counter)
    for index, entry in enumerate(entries):
        for remark in entry.reading.remarks:
            if remark.role in ("standard", "rival"):
                name = str(title_of(remark.name))
                verdicts[identity(name)][index] += remark.ahead
                names[identity(name)][name] += 1
    found = []
    for game, by_reviewer in verdicts.items():
        name = min(names[game], key=lambda name: (-names[game][name], name))
        if len(by_reviewer) >= max(_FEWEST, _LEAST_SHARE * len(entries)) and is_decent(name):
            other, this = (sum(sign * verdict > 0 for verdict in by_reviewer.values()) for sign in (1, -1))
            sure = other + this >= _FEWEST and abs(other - this) >= _SURE * math.sqrt(other + this)
            favourite: Literal["this", "other"] | None = None if not sure else "other" if other > this else "this"
            found.append(Rival(name, len(by_reviewer), this, other, favourite))
    found.sort(key=lambda rival: (-rival.reviews, rival.name))
    return tuple(rival for rival in found[:_MOST_RIVALS] if rival.reviews >= _LEAST_OF_FIRST * found[0].reviews)
