"""Errors whose message is meant for the user."""


class GamesumError(Exception):
    """The message names the cause and the next step. It may hold users' text, so renderers escape it."""
