import asyncio
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from sqlalchemy import Engine, event

from gamesum.digest import Game
from gamesum.store import storage as module
from gamesum.store.storage import Storage
from gamesum.store.values import StorageError
from tests.steam_standin import invented_reviews
from tests.stored import another_service, as_reviews, fetched, just_written

HOLDER = """
import os, sys
from gamesum.store.storage import Lease, Storage, transact
transact(Storage(os.environ["GAMESUM_DATABASE_URL"]).database, True, Lease("job").take)
print(flush=True)
sys.stdin.read()
"""
KILLED_AS_IT_SAVES = """
import asyncio, signal
from gamesum.service import Game, Service, Settings, queries
queries.add_digest = lambda *_, **__: signal.raise_signal(signal.SIGKILL)
asyncio.run(Service(Settings.from_environment()).refresh(Game(10, "Harbor Rats")))
"""
FULL_POSTGRES = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
CREATE TRIGGER full_disk BEFORE INSERT ON summaries EXECUTE FUNCTION full_disk()
"""


@pytest.fixture
def storage(database_url):
    opened = Storage(database_url)
    yield opened
    opened.close()


@pytest.fixture
def holder(database_url):
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


async def is_free(storage, name="job"):
    async with storage.lease(name, wait=False) as lease:
        return lease is not None


async def test_a_lease_has_one_holder_until_it_is_released(storage):
    async with storage.lease("job"):
        assert [await is_free(storage), await is_free(storage), await is_free(storage, "other")] == [False, False, True]
    assert await is_free(storage)


async def test_a_killed_process_does_not_keep_its_lease(storage, holder, monkeypatch):
    monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: 0))  # so that it cannot have expired
    assert not await is_free(storage)
    holder.kill()
    holder.wait()
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(module, "_machine", lambda: "another container")
        assert not await is_free(storage)
    assert await is_free(storage)


async def test_a_stalled_holder_cannot_write_after_its_successor(storage, monkeypatch):
    async with storage.lease("job") as stalled:
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: time.time() + 31))
        async with storage.lease("job", wait=False) as successor:
            await storage.write(successor.confirm)
            with pytest.raises(StorageError, match="took over"):
                await storage.write(stalled.confirm)


async def test_a_full_disk_is_a_clear_error_and_loses_nothing(service, steam, database_url):
    """SQLite is held to its present size. PostgreSQL raises its own error for a full disk at the last insert."""
    app, game, digest = await fetched(service, steam, 20)
    app.reviews += just_written(200)

    def forbid_growth(connection, _):
        if database_url.startswith("sqlite"):
            connection.execute("PRAGMA max_page_count = 1")

    def run(connection, statement):
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(statement)

    await service.write(run, FULL_POSTGRES)
    event.listen(Engine, "connect", forbid_growth)
    try:
        async with another_service() as cramped:
            with pytest.raises(StorageError, match="Free some disk space"):
                await cramped.refresh(game)
            with pytest.raises(StorageError, match="Free some disk space"):
                await cramped.import_reviews(Game(4, "Dog"), as_reviews(invented_reviews(200)))
            assert await cramped.summary(game) == digest
            assert [stored.reviews for stored in await cramped.games()] == [20]
    finally:
        event.remove(Engine, "connect", forbid_growth)
    await service.write(run, "DROP TRIGGER full_disk ON summaries")
    assert (await service.refresh(game)).added == 200


async def test_a_process_killed_as_it_saves_loses_nothing_and_blocks_nobody(service, steam, database_url):
    app, game, digest = await fetched(service, steam, 20)
    entries = await service.entries(game)
    app.delete(digest.cons[0].quote.review_id)
    killed = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED_AS_IT_SAVES)
    assert await killed.wait() == -signal.SIGKILL
    assert (await service.history(game), await service.entries(game)) == ([digest], entries)
    assert (await service.refresh(game)).deleted == 1
