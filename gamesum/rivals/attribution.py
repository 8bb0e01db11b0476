"""Once the game is known: which remarks are about other games, and what that means for the opinions beside them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from gamesum.review import Entry, Opinion, Remark
from gamesum.rivals.titles import is_own, title_of

_FEWEST_FOR_A_NICKNAME = 8
_OPPOSITE = {"standard": ("rival", "subject"), "rival": ("standard",), "subject": ("standard",), "mention": ()}


def _nicknames(entries: Sequence[Entry]) -> set[str]:
    """Names that happy reviewers describe far more than they compare with. They belong here, whatever the title."""
    described: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for entry in entries:
        for remark in (each for each in entry.reading.remarks if each.role != "mention"):
            plain = remark.role == "subject" and not remark.surely_other and entry.review.voted_up is not False
            (described if plain else others)[str(title_of(remark.name))] += 1
    return {name for name, count in described.items() if count >= max(_FEWEST_FOR_A_NICKNAME, 2 * others[name])}


def _of_others(remarks: Sequence[Remark], game: str, nicknames: set[str]) -> tuple[Remark, ...]:
    def is_other(remark: Remark) -> bool:
        if str(title_of(remark.name)) in nicknames:
            return False
        return not is_own(remark.name, game) if game else remark.surely_other

    kept = []
    for remark in remarks:
        beside = [each for each in remarks if each.start == remark.start and each is not remark]
        opposite = next((each for each in beside if each.role in _OPPOSITE[remark.role]), None)
        if not is_other(remark) or (opposite and not game):  # without a title, either of two may be this game
            continue
        if remark.role == "mention" and not all(map(is_other, beside)):
            continue
        if not opposite or not is_other(opposite):
            kept.append(remark)
        elif remark.role != "standard":  # one other game against another
            kept.append(replace(remark, role="subject", ahead=0))
    return tuple(kept)


def _corrected(opinion: Opinion, remark: Remark, liked: bool | None) -> Opinion | None:
    """The opinion as one of this game, if it is one."""
    if opinion.start != remark.start:
        return opinion
    if remark.role == "mention":
        # Praise that stands beside another game's name, in a review that rejects this one, is nearly always of that.
        return None if liked is False and opinion.polarity == "positive" and not remark.rest else opinion
    if remark.rest:
        # The sentence goes on to this game. Its praise stays, unless that names a thing in the other game's part.
        within = opinion.term not in remark.rest if opinion.term else liked is False
        theirs = remark.role != "standard" and remark.ahead >= 0 and opinion.polarity == "positive" and within
        return None if theirs else opinion
    if remark.role == "subject":
        # "X was the last good one" is a verdict on this game too.
        return opinion if (opinion.aspect, opinion.polarity, liked) == ("overall", "negative", False) else None
    if remark.ahead > 0 and opinion.polarity == "positive":
        return replace(opinion, polarity="negative", quotability=0.0)
    if remark.ahead < 0 and remark.role == "rival" and opinion.polarity == "negative":
        return replace(opinion, polarity="positive", quotability=0.0)
    return opinion


def attributed(entries: Sequence[Entry], game: str) -> list[Entry]:
    """The entries with only opinions of `game`, and only remarks on others. An unknown game has an empty name."""
    naming = [place for place, entry in enumerate(entries) if entry.reading.remarks]
    nicknames = _nicknames([entries[place] for place in naming]) if game else set()
    result = list(entries)
    for place in naming:
        entry = entries[place]
        remarks, opinions = _of_others(entry.reading.remarks, game, nicknames), entry.reading.opinions
        for remark in remarks:
            opinions = tuple(filter(None, [_corrected(each, remark, entry.review.voted_up) for each in opinions]))
        result[place] = replace(entry, reading=replace(entry.reading, opinions=opinions, remarks=remarks))
    return result
