import asyncio
from pathlib import Path

import pytest

from gamesum.digest import Game
from gamesum.store.values import StorageError
from gamesum.workers import Workers
from tests.steam_standin import invented_reviews
from tests.stored import another_service, as_reviews, fetched, just_written

IMPORTED = Game(77, "Tide Runner")


async def test_a_forgotten_reviewer_is_gone_from_every_game_and_summary_for_good(service, steam, database_url):
    app, game, digest = await fetched(service, steam)
    quote = digest.cons[0].quote
    author = quote.url.split("/")[4]
    app.reviews += just_written(3)
    await service.refresh(game)
    await service.import_reviews(IMPORTED, as_reviews(app.reviews))
    assert await service.forget_reviewer(author) == 2
    for _ in range(2):
        for each in (game, IMPORTED):
            entries = await service.entries(each)
            assert len(entries) == (await service.summary(each)).reviews == 62
            assert author not in repr([entries, await service.history(each)])
        app.edit(quote.review_id, "It still crashes all the time.")
        await service.refresh(game)
        await service.import_reviews(IMPORTED, as_reviews(app.reviews))
    assert await service.forget_reviewer(author) == 0


async def test_forgetting_a_games_only_reviewer_erases_their_words_from_the_files(service, database_url):
    (only,) = invented_reviews(1)
    await service.import_reviews(IMPORTED, as_reviews([only | {"review": "The zeppelin music is wonderful."}]))
    await service.forget_reviewer(only["author"]["steamid"])
    assert (await service.summary(IMPORTED)).reviews == 0
    if database_url.startswith("sqlite"):
        files = await asyncio.to_thread(list, Path(database_url.removeprefix("sqlite:///")).parent.iterdir())
        assert files and not any(b"zeppelin" in file.read_bytes() for file in files)


async def test_an_import_under_way_does_not_bring_a_forgotten_reviewer_back(service, database_url, monkeypatch):
    reviews, loop, read = as_reviews(invented_reviews(5)), asyncio.get_running_loop(), Workers.read
    async with another_service() as other:

        def overtaken(*arguments):
            asyncio.run_coroutine_threadsafe(other.forget_reviewer(reviews[0].author_id), loop).result()
            return read(*arguments)

        monkeypatch.setattr(Workers, "read", overtaken)
        with pytest.raises(StorageError, match="forgotten"):
            await service.import_reviews(IMPORTED, reviews)
        assert (await service.import_reviews(IMPORTED, reviews)).added == 4
