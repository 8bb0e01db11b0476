import asyncio
from types import SimpleNamespace

import pytest

from gamesum.steam import limiter
from gamesum.steam.limiter import Lane, Limiter
from gamesum.store.storage import Storage
from gamesum.store.values import SteamError


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_000_000.0, time=lambda: clock.now)
    monkeypatch.setattr(limiter, "time", clock)
    monkeypatch.setattr(limiter, "_RECHECK_SECONDS", 0.01)
    return clock


@pytest.fixture
def limiters(database_url, clock):
    """Two that share only the database, with a budget of 9."""
    storages = [Storage(database_url), Storage(database_url)]
    yield [Limiter(storage, 9) for storage in storages]
    for storage in storages:
        storage.close()


async def admitted(one, *, urgent):
    """Whether a request goes at once."""
    lane = Lane(urgent, [lambda *_: task.cancel()])
    task = asyncio.create_task(one.take("API", lane))
    await asyncio.wait([task])
    return not task.cancelled() and task.result() is None


async def test_processes_share_one_budget_and_leave_a_third_for_people(limiters, clock):
    behind = await asyncio.gather(*(admitted(one, urgent=False) for one in limiters * 6))
    people = await asyncio.gather(*(admitted(one, urgent=True) for one in limiters * 6))
    assert (sum(behind), sum(people)) == (6, 3)
    clock.now += 299
    assert not await admitted(limiters[0], urgent=True)
    clock.now += 2
    assert await admitted(limiters[0], urgent=False)


async def test_a_freed_slot_goes_to_a_person(limiters, clock):
    for _ in range(9):
        await limiters[0].take("API", Lane(urgent=True))
        clock.now += 10
    clock.now += 211
    assert not await admitted(limiters[1], urgent=False)
    assert await admitted(limiters[1], urgent=True)


async def test_background_work_moves_up_when_a_person_starts_to_wait_for_it(limiters):
    lane = Lane(urgent=False, listeners=[lambda *_: setattr(lane, "urgent", True)])
    for _ in range(7):
        await limiters[0].take("API", lane)
    assert lane.urgent


async def test_a_pause_holds_for_every_process(limiters, clock):
    await limiters[0].pause("API", 120)
    with pytest.raises(SteamError, match="2 minutes"):
        await limiters[1].take("API", Lane(urgent=True))
    assert not await admitted(limiters[1], urgent=False)
    clock.now += 121
    assert await admitted(limiters[1], urgent=False)
