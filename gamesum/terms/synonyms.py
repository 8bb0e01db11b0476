"""Which spellings and words name the same thing."""

import re
from functools import cache, lru_cache

from gamesum.vocabulary import lexicon

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’]s?\b")
# "Career mode" is "career", and "the crafting system" is "crafting".
_TRAILING = frozenset("mode system mechanic feature aspect element issue problem".split())
# Words that mean the same in any game, written by a model. Word vectors would also join "killer" to "survivor".
_SYNONYMS = """
netcode, rollback, rollback netcode
story, storyline, plot
mod, modding
microtransaction, mtx, micro trans
virtual currency, vc
matchmaking, mm, sbmm, mmr
framerate, fps, frames, frames per second
user interface, ui, gui
soundtrack, ost
developer, dev, dev team
cheater, hacker
anticheat, eac, easy anticheat
loot box, loot crate
pay to win, p2w, pay 2 win
quality of life, qol
field of view, fov
virtual reality, vr
force feedback, ffb
quick time event, qte
cutscene, cinematic
coop, cooperative
loading screen, loading time, load time, load screen
advertisement, ad, advert, commercial
controller, gamepad
dinosaur, dino
land battle, ground battle
optimization, optimisation
customization, customisation
dialogue, dialog
"""


def words_of(term: str) -> list[str]:
    """In lower case, without an article or an ending that adds nothing."""
    words = _WORD.findall(_POSSESSIVE.sub("", term.lower()))
    words = words[1:] if len(words) > 1 and words[0] in ("the", "a", "an") else words
    return words[:-1] if len(words) > 1 and words[-1].removesuffix("s") in _TRAILING else words


def _spelling(term: str) -> str:
    """The same for "net code", "Netcode" and "net-codes"."""
    *others, last = words_of(term) or [""]
    if last.endswith(("s", "ies")):
        last = lexicon().stem(last) or last
    joined = "".join(others) + last
    return joined.removesuffix("s") if len(joined) > 3 else joined


@cache
def _first_synonyms() -> dict[str, str]:
    groups = [list(map(_spelling, line.split(", "))) for line in _SYNONYMS.strip().splitlines()]
    return {spelling: group[0] for group in groups for spelling in group}


@lru_cache(maxsize=100_000)
def term_key(term: str) -> str:
    """Equal for terms that name the same thing."""
    spelling = _spelling(term)
    return _first_synonyms().get(spelling, spelling)
