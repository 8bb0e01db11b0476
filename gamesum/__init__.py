"""Pros and cons from a game's Steam reviews."""
