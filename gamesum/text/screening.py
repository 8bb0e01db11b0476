"""Finds the reviews that cannot count as opinions on the game."""

import re

from gamesum.review import SetAside

_ENGLISH = frozenset(
    "the and is it to of this you that for but with not are was game good my have very fun play its if like".split()
)
# Frequent in Spanish, Portuguese, French, German, Italian, Polish, Turkish, Dutch, Nordic or Indonesian text only.
_FOREIGN = frozenset(
    """que el los las es muy juego pero por para una bueno del más mas como lo se en de la un y
    não nao muito jogo bom um uma com é eu você mais esse le les est et jeu pas très je une des pour avec du il
    und ist das der nicht ein spiel ich sehr aber mit auch zu gut gioco che non molto di per è
    nie się gra jest bardzo polecam na ale że bir ve oyun çok güzel bu ama için iyi het een niet spel
    och att det är og ikke jeg peli yang dan ini tidak bagus""".split()
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u024f]")
_LATIN = re.compile(r"[a-zA-Z]")
_FARMING = re.compile(
    r"\b(?:(?:for )?(?:every|each|one|1) (?:like|thumbs?[ -]?up|award|upvote)s? "
    r"(?:=|equals|this (?:review |post )?gets|on this review|(?:and )?i(?: will|'ll))"
    r"|if this (?:review |comment |post )?(?:gets|reaches|hits) (?:\w+ ){0,3}(?:likes|awards?|thumbs|upvotes)"
    r"|\d+ (?:likes|awards|upvotes) and (?:i|my)\b"
    r"|(?:give|send|gimme|need|want) (?:me )?(?:some |your |an? )?(?:steam (?:points|awards?)|(?:clown|jester) awards?)"
    r"|give me (?:some |an? )?awards?\b"
    r"|(?:can|may) pet (?:him|her|it|the \w+) (?:and|by|with)\b"
    r"|(?:no ?one|nobody) (?:will|is going to|is gonna) (?:read|see) (?:this|my review))"
)
_FARMING_HINTS = ("like", "award", "thumb", "upvote", "points", " pet ", " read ", " see ")
# A long review that asks for an award in passing is still a review.
_LONGEST_PLEA = 600


def screen(language: str | None, text: str) -> SetAside | None:
    """Why a review is left out, from the language that its author picked and its cleaned text."""
    if language not in (None, "english"):
        return "language"
    if not text:
        return "empty"
    text = text.lower()
    if _is_foreign(text[:1000]):
        return "language"
    if len(text) < _LONGEST_PLEA and any(hint in text for hint in _FARMING_HINTS) and _FARMING.search(text):
        return "award farming"
    return None


def _is_foreign(text: str) -> bool:
    """Authors often leave Steam's language box on English."""
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > max(1, 0.7 * len(_LATIN.findall(text))):
        return True
    words = set(_WORD.findall(text))
    return len(words & _FOREIGN) >= max(2, 1 + 2 * len(words & _ENGLISH))
