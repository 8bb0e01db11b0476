"""The digest of one term."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamesum.aspects import ASPECTS, OVERALL
from gamesum.counting import counted
from gamesum.digest import Digest, TermTally
from gamesum.errors import GamesumError
from gamesum.review import Entry
from gamesum.summarize import summarize
from gamesum.terms.synonyms import term_key
from gamesum.terms.tally import about, by_term, term_tally


def term_digest(whole: Digest, entries: Sequence[Entry], within: Sequence[Entry], term: str) -> Digest:
    """The points that the reviews `within` a period make about a term of any of the `entries`."""
    key = term_key(term)
    ever = by_term(entries).get(key)
    if not ever:
        own = f" Or try one of its own terms: {', '.join(tally.term for tally in whole.terms)}." if whole.terms else ""
        raise GamesumError(
            f'No review of this game judges "{term}", and it is not an aspect. '
            f"Use one of: {', '.join(ASPECTS[:OVERALL])}.{own}"
        )
    kept = counted(within).entries
    now = by_term(kept).get(key)
    tally = term_tally(now, kept) if now else TermTally(term_tally(ever, entries).term, 0, 0, 0, 0)
    made = summarize(whole.game, about(within, tally))
    # Aspects' tallies, and how they compare with other games', mean nothing within one term.
    cons = tuple(replace(con, times_usual=None) for con in made.cons)
    return replace(made, cons=cons, aspects=(), terms=(), about=tally)
