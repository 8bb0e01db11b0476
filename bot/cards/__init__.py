"""Lays results out as cards. Pure functions; the sentences are those that the terminal shows."""
