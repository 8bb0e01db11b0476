"""How much one user or one server may ask for."""

from collections.abc import Callable

from gamesum.errors import GamesumError
from gamesum.posts.schedule import HOUR
from gamesum.render.wording import counted

NEW_GAMES_PER_HOUR = 10
SUBSCRIPTIONS_PER_SERVER = 25
ALERTS_PER_USER = 25


class FetchLimit:
    """Counts in memory only: who asked about which game is never stored."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._asked: dict[tuple[int, int | None], int] = {}

    def lapse(self) -> None:
        now = self._now()
        self._asked = {key: time for key, time in self._asked.items() if now - time < HOUR}

    def spend(self, user_id: int, app_id: int | None) -> None:
        """Trying the same game again is free."""
        self.lapse()
        times = [time for (user, _), time in self._asked.items() if user == user_id]
        if len(times) >= NEW_GAMES_PER_HOUR and (user_id, app_id) not in self._asked:
            wait = counted((min(times) + HOUR - self._now() + 59) // 60, "minute")
            raise GamesumError(
                f"Sorry, I can fetch {NEW_GAMES_PER_HOUR} new games an hour for each person. Ask again in {wait}. "
                "Games that I already know still work."
            )
        self._asked.setdefault((user_id, app_id), self._now())
