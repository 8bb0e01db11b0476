from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.errors import GamesumError
from gamesum.posts.schedule import Schedule, parse_time, parse_zone, suggest_zones


def following(schedule, start, count):
    moment, times = int(datetime.fromisoformat(start).timestamp()), []
    for _ in range(count):
        moment = schedule.next_after(moment)
        times.append(datetime.fromtimestamp(moment, ZoneInfo(schedule.zone)).strftime("%a %d %H:%M%z"))
    return times


def test_the_local_time_holds_across_daylight_saving():
    times = following(Schedule(9 * 60, "Europe/Berlin"), "2026-03-28T00:00Z", 2)
    assert times == ["Sat 28 09:00+0100", "Sun 29 09:00+0200"]


def test_a_skipped_time_falls_an_hour_later():
    times = following(Schedule(150, "America/New_York"), "2026-03-07T12:00Z", 2)
    assert times == ["Sun 08 03:30-0400", "Mon 09 02:30-0400"]


def test_a_repeated_time_counts_once():
    times = following(Schedule(90, "America/New_York"), "2026-10-31T12:00Z", 2)
    assert times == ["Sun 01 01:30-0400", "Mon 02 01:30-0500"]


def test_the_weekday_is_the_local_one():
    times = following(Schedule(30, "Pacific/Auckland", weekday=0), "2026-06-01T00:00Z", 2)
    assert times == ["Mon 08 00:30+1200", "Mon 15 00:30+1200"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.builds(Schedule, st.integers(0, 1439), st.sampled_from(suggest_zones("")), st.none() | st.integers(0, 6)),
    st.integers(1_750_000_000, 1_900_000_000),
)
def test_posts_are_a_day_or_a_week_apart(schedule, moment):
    interval = 86_400 * (1 if schedule.weekday is None else 7)
    first = schedule.next_after(moment)
    assert moment < first == schedule.next_after(first - 1)
    assert abs(schedule.next_after(first) - first - interval) <= 2 * 3600


@pytest.mark.parametrize(
    ("text", "minute"), [("18:30", 1110), ("9", 540), ("6:30 PM", 1110), ("12am", 0), ("12 pm", 720), ("0930", 570)]
)
def test_times(text, minute):
    assert parse_time(text) == minute


@pytest.mark.parametrize("text", ["24:00", "13pm", "9:60", "noonish", "", "-1"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(GamesumError, match="18:30"):
        parse_time(text)


def test_zones_are_found_by_name_or_city():
    assert [parse_zone(text) for text in ("utc", "europe/berlin", "New York")] == [
        "UTC",
        "Europe/Berlin",
        "America/New_York",
    ]


@pytest.mark.parametrize("text", ["EST", "Etc/GMT+2", "Mars/Olympus", "Europe"])
def test_a_zone_that_would_mislead_is_refused(text):
    with pytest.raises(GamesumError, match="Pick one"):
        parse_zone(text)
