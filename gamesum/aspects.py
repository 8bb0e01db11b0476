"""What an opinion can be about, and which way it can point."""

from typing import Literal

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
