"""When a periodic post is due: a wall-clock time in a named zone, every day or on one day of the week."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from gamesum.errors import GamesumError

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
HOUR, DAY = 3_600, 86_400

_CLOCK = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(am|pm)?", re.ASCII)


class Schedule(Struct, frozen=True):
    minute: int  # since local midnight
    zone: str
    weekday: int | None = None  # 0 is Monday; None is every day

    def next_after(self, moment: int) -> int:
        """A time that the clocks skip falls an hour later that day; one that they repeat counts the first time."""
        zone = ZoneInfo(self.zone)
        # From yesterday, since a skipped time can fall after midnight.
        day = datetime.fromtimestamp(moment, zone).date() - timedelta(days=1)
        while True:
            due = int(datetime.combine(day, time(*divmod(self.minute, 60)), zone).timestamp())
            if due > moment and self.weekday in (None, day.weekday()):
                return due
            day += timedelta(days=1)

    def __str__(self) -> str:
        days = "daily" if self.weekday is None else f"every {WEEKDAYS[self.weekday]}"
        return f"{days} at {self.minute // 60:02}:{self.minute % 60:02} {self.zone}"


def parse_time(text: str) -> int:
    """Minutes since midnight, from "18:30", "9" or "6:30 pm"."""
    if found := _CLOCK.fullmatch(text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "pm")) * 60 + minute
        if not half and hour < 24:
            return hour * 60 + minute
    raise GamesumError(f'"{text}" is not a time of day. Write it like 18:30 or 6:30 pm.')


@cache
def _zones() -> dict[str, str]:
    # Only places: "EST" has no daylight saving, and "Etc/GMT+2" lies west of Greenwich.
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {_key(name): name for name in ("UTC", *places)}


def _key(text: str) -> str:
    return text.strip().lower().replace("_", " ")


def suggest_zones(text: str) -> list[str]:
    return [name for key, name in _zones().items() if _key(text) in key]


def parse_zone(text: str) -> str:
    """The zone's full name, from that name in any case or from its city."""
    if name := _zones().get(_key(text)):
        return name
    cities = [name for key, name in _zones().items() if key.endswith(f"/{_key(text)}")]
    if len(cities) == 1:
        return cities[0]
    raise GamesumError(f'"{text}" does not name one time zone. Pick one from the list, such as Europe/Berlin.')
