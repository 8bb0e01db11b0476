"""Stored games: how they are kept, refreshed and looked after."""
