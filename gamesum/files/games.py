"""Picks one game's rows from a file that may hold several."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamesum.errors import GamesumError
from gamesum.files.columns import plain, shown

_LISTED = 15


class Picked(NamedTuple):
    name: str | None
    app_id: int | None
    rows: Sequence[int]
    unnamed: Sequence[int] = ()  # rows that name no game, in a file of several


def _key(name: str) -> str:
    return plain(name.replace("™", "")) or name


def pick_game(
    names: Sequence[str | None], app_ids: Sequence[str | None], wanted: str | None, *, all_games: bool
) -> Picked:
    # A game is known by its id. Two games may share a name, and one may be renamed.
    pairs = dict.fromkeys(zip(names, app_ids, strict=True))
    id_by_name = {_key(name): app_id for name, app_id in pairs if name and app_id}
    game_of = {(n, app_id): app_id or (n and id_by_name.get(_key(n), f" {_key(n)}")) for n, app_id in pairs}
    name_of = {game: name for (name, _), game in reversed(game_of.items()) if name}
    games = [game_of[pair] for pair in zip(names, app_ids, strict=True)]
    sizes = Counter(game for game in games if game)
    if not sizes or (len(sizes) > 1 and all_games and wanted is None):
        return Picked(None, None, range(len(games)))

    fitting = list(sizes)
    if wanted is not None:
        by_name = {game for (name, _), game in game_of.items() if game and name and _key(name) == _key(wanted)}
        fitting = [wanted.strip()] if wanted.strip() in sizes else sorted(by_name)
    if len(fitting) != 1:
        choices = [(game, size) for game, size in sizes.most_common() if game in fitting or not fitting][: _LISTED + 1]
        listing = ", ".join(_described(name_of.get(game), game, size) for game, size in choices[:_LISTED])
        cause = f"It holds reviews of {len(fitting):,} games" if fitting else f"It has no game {wanted!r}, only"
        raise GamesumError(
            f"{cause}: {listing}{' and more' * (len(choices) > _LISTED)}. Pick one with --game and its name or app id. "
            "If these are not games, add --column game= --column app_id= to read all rows as one."
        )
    (game,) = fitting
    is_app_id = game.isascii() and game.isdigit() and 0 < int(game) < 2**31
    name, app_id = name_of.get(game, None if is_app_id else game), int(game) if is_app_id else None
    if len(sizes) == 1:
        return Picked(name, app_id, range(len(games)))
    rows = [row for row, own in enumerate(games) if own == game]
    return Picked(name, app_id, rows, [row for row, own in enumerate(games) if not own])


def _described(name: str | None, game: str, size: int) -> str:
    app = f"app {game}, " if name and game.isdecimal() else ""
    return f"{shown(name or game)} ({app}{size:,} review{'s' * (size != 1)})"
