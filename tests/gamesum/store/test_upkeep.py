import asyncio
import gzip
from contextlib import aclosing

import pytest
from sqlalchemy import update

from db import tables
from gamesum.digest import Game
from gamesum.store import records
from gamesum.store.values import Pruned, SteamError, StorageError
from tests.steam_standin import invented_reviews
from tests.stored import age, another_service, as_reviews, fetched, just_written, watch


async def three_games(service, steam):
    return [(await fetched(service, steam, 8, number, name))[1] for number, name in enumerate(("Ant", "Bee", "Cat"), 1)]


async def refreshed(service, **options):
    return [outcome.game.name async for outcome in service.refresh_all(**options)]


async def test_refreshing_all_goes_on_past_a_failing_game(service, steam, database_url):
    await three_games(service, steam)
    steam.fail("reviews", 404)
    outcomes = [outcome async for outcome in service.refresh_all()]
    assert [(each.number, each.of, type(each.error), bool(each.update)) for each in outcomes] == [
        (1, 3, SteamError, False),
        (2, 3, type(None), True),
        (3, 3, type(None), True),
    ]
    assert await refreshed(service) == ["Ant", "Bee", "Cat"]


async def test_refreshing_all_resumes_after_an_interruption(service, steam, database_url):
    await three_games(service, steam)
    async with aclosing(service.refresh_all()) as outcomes:
        await anext(outcomes)
    async with another_service() as restarted:
        assert await refreshed(restarted) == ["Bee", "Cat"]
        assert await refreshed(restarted) == ["Ant", "Bee", "Cat"]


async def test_only_games_older_than_a_day_are_stale(service, steam, database_url):
    ant, bee, _ = await three_games(service, steam)
    await age(service, ant, 0.9)
    await age(service, bee, 1.1)
    assert await refreshed(service, stale_only=True) == ["Bee"]
    assert await refreshed(service, stale_only=True) == []


async def test_pruning_spares_what_is_imported_watched_or_asked_for(service, steam, database_url):
    ant, bee, cat = await three_games(service, steam)
    await service.import_reviews(Game(4, "Dog"), as_reviews(invented_reviews(3)))
    steam.apps[2].reviews += just_written(1)
    latest = (await service.refresh(bee)).digest
    await watch(service, bee)
    for game in (ant, bee, cat, Game(4, "Dog")):
        await age(service, game, 91, "asked")
    await service.write(lambda connection: connection.execute(update(tables.summaries).values(created=1)))
    async with another_service() as other:
        await other.summary(cat)
    assert await service.prune() == Pruned(games=1, summaries=1)
    assert [stored.game.name for stored in await service.games()] == ["Bee", "Cat", "Dog"]
    assert await service.history(bee) == [latest]
    assert await service.read(records.kept_of, 1) == {}


async def test_a_game_pruned_during_its_refresh_does_not_come_back_in_part(service, steam, database_url):
    app, game, _ = await fetched(service, steam, 20)
    app.reviews += just_written(2)
    await age(service, game, 91, "asked")
    steam.fail("reviews", "hang")
    fetching = asyncio.Event()
    refresh = asyncio.create_task(service.refresh(game, background=True, progress=lambda *_: fetching.set()))
    await fetching.wait()
    await service.prune()
    steam.release()
    with pytest.raises(StorageError, match="was pruned"):
        await refresh
    assert await service.games() == []


async def test_the_history_keeps_the_last_ten_summaries(service, database_url):
    game = Game(4, "Dog")
    for count in range(1, 13):
        await service.import_reviews(game, as_reviews(invented_reviews(1, first=count)))
    assert [digest.reviews for digest in await service.history(game)] == list(range(12, 2, -1))


async def test_a_backup_moves_everything_to_another_database_and_back(
    service, steam, database_url, tmp_path, monkeypatch
):
    app, game, _ = await fetched(service, steam, 30)
    app.add_patch("Patch 1.4", 1_700_000_000)
    app.edit(1, "The music is wonderful, and after two hundred hours at sea I still hum it on my way to work. ♥")
    digest = (await service.refresh(game)).digest
    await watch(service, game)
    first, second, third = (tmp_path / name for name in "abc")
    rows = await service.backup(first)
    assert (rows["reviews"], rows["alerts"], rows["patches"], first.stat().st_mode & 0o77) == (30, 1, 1, 0)
    monkeypatch.setenv("GAMESUM_DATABASE_URL", f"sqlite:///{tmp_path / 'other.db'}")
    async with another_service() as other:
        assert await other.restore(first) == rows
        assert (await other.summary(game), await other.entries(game)) == (digest, await service.entries(game))
        await other.backup(second)
    await service.import_reviews(Game(4, "Dog"), as_reviews(invented_reviews(3)))
    await service.restore(second, replace=True)
    await service.backup(third)
    assert gzip.decompress(third.read_bytes()) == gzip.decompress(first.read_bytes())
    assert (await service.refresh(game)).added == 0


async def test_backup_and_restore_overwrite_nothing_unasked(service, steam, tmp_path):
    await fetched(service, steam, 3)
    await service.backup(tmp_path / "a")
    with pytest.raises(StorageError, match="exists already"):
        await service.backup(tmp_path / "a")
    with pytest.raises(StorageError, match="--replace"):
        await service.restore(tmp_path / "a")
    with pytest.raises(StorageError, match="Cannot write"):
        await service.backup(tmp_path / "missing" / "a")
    with pytest.raises(StorageError, match="Cannot read"):
        await service.restore(tmp_path / "missing", replace=True)
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


async def test_a_damaged_backup_changes_nothing(service, steam, database_url, tmp_path):
    _, game, digest = await fetched(service, steam, 30)
    await service.backup(path := tmp_path / "backup")
    whole = path.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    newer = b'{"format": "gamesum backup", "schema": "9999"}\n'
    for content, message in [
        (whole[:-9], "not a whole"),
        (b"", "not a whole"),
        (b"app_id,review\n", "not a whole"),
        (gzip.compress(b"".join(lines[:-1])), "not a whole"),
        (gzip.compress(lines[0]), "not a whole"),
        (gzip.compress(b"".join([*lines[:2], b'["text"]\n', *lines[2:]])), "not a whole"),
        (gzip.compress(b"".join([newer, *lines[1:]])), "newer release"),
    ]:
        path.write_bytes(content)
        with pytest.raises(StorageError, match=message):
            await service.restore(path, replace=True)
        assert (await service.history(game), len(await service.entries(game))) == ([digest], 30)


async def states(**options):
    async with another_service(**options) as service:
        return {check.label: check.state for check in await service.doctor()}


async def test_the_doctor_finds_a_sound_installation_sound(steam, database_url, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f"{'a' * 24}.{'b' * 6}.{'c' * 27}")
    labels = ["Settings", "Database", "Models", "Steam reviews", "Steam store", "Discord token"]
    assert await states() == dict.fromkeys(labels, "ok")


async def test_the_doctor_names_each_thing_that_is_broken(steam, tmp_path, monkeypatch):
    (tmp_path / "notes.db").write_text("Not a database. " * 100)
    monkeypatch.setenv("GAMESUM_DATABASE_URL", f"sqlite:///{tmp_path / 'notes.db'}")
    monkeypatch.setenv("DISCORD_TOKEN", "an-application-id")
    steam.broken["reviews"] = "html"
    failed = [label for label, state in (await states()).items() if state == "failed"]
    assert failed == ["Database", "Steam reviews", "Discord token"]
