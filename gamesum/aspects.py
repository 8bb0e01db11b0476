"""What an opinion can be about, and which way it can point."""

import re
from typing import Literal

from gamesum.errors import GamesumError

# In the order of the reader's outputs.
ASPECT_TITLES = {
    "gameplay": "Gameplay",
    "combat": "Combat",
    "controls": "Controls",
    "difficulty": "Difficulty",
    "balance": "Balance",
    "progression": "Progression",
    "content": "Content",
    "world": "World",
    "ai": "AI",
    "creativity": "Creativity",
    "multiplayer": "Multiplayer",
    "story": "Story",
    "graphics": "Graphics",
    "audio": "Audio",
    "interface": "Interface",
    "performance": "Performance",
    "bugs": "Bugs",
    "servers": "Servers",
    "community": "Community",
    "cheaters": "Cheaters",
    "mods": "Mods",
    "price": "Price",
    "monetization": "Monetization",
    "developers": "Developers",
    "drm": "Launchers and DRM",
    "overall": "Overall",
}
ASPECTS = tuple(ASPECT_TITLES)
OVERALL = ASPECTS.index("overall")

Polarity = Literal["positive", "neutral", "negative"]
POLARITIES: tuple[Polarity, ...] = ("positive", "neutral", "negative")
POSITIVE, NEUTRAL, NEGATIVE = range(3)
OPPOSITE: dict[Polarity, Polarity] = {"positive": "negative", "negative": "positive"}

LONGEST_TERM = 40  # bytes, so that a Discord button can carry one


def aspect_or_term(text: str) -> str:
    """The aspect that someone's words name, or else those words as a term to look for."""
    words = " ".join(re.findall(r"[\w'’-]+", text))
    if not words or len(words.encode()) > LONGEST_TERM:
        raise GamesumError(f"Give an aspect, or a term from the game's reviews of at most {LONGEST_TERM} letters.")
    return next((name for name, title in ASPECT_TITLES.items() if words.lower() in (name, title.lower())), words)
