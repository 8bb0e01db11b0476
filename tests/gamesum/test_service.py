import asyncio
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from gamesum.digest import Game
from gamesum.errors import GamesumError
from gamesum.review import Review
from gamesum.store import analyst, recent, records
from gamesum.store.values import SteamError, StorageError
from gamesum.workers import Workers
from tests.steam_standin import DAY, invented_reviews
from tests.stored import age, another_service, as_reviews, fetched, just_written, watch

IMPORTED = Game(77, "Tide Runner")


@pytest.fixture
def texts_read(monkeypatch):
    texts, read = [], Workers.read

    def recording(workers, reviews, progress):
        texts.extend(review.text for review in reviews)
        return read(workers, reviews, progress)

    monkeypatch.setattr(Workers, "read", recording)
    return texts


def quoted(digest):
    return [point.quote.review_id for point in (*digest.pros, *digest.cons)]


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_name_leads_to_a_stored_digest(service, steam, database_url):
    steam.add_game(10, "Harbor Rats", invented_reviews(150)).add_patch("Patch 1.4", time.time() - 9 * DAY)
    stages = []
    game = await service.resolve("harbor rats")
    digest = await service.summary(game, progress=lambda stage, *_: stages.append(stage))
    assert (digest.game.name, digest.reviews, digest.score.total) == ("Harbor Rats", 150, 150)
    assert list(dict.fromkeys(stages)) == ["fetching", "reading", "summarizing"]
    quote = digest.cons[0].quote
    assert quote.playtime_minutes == 914
    assert (
        quote.url == f"https://steamcommunity.com/profiles/{76561190000000000 + int(quote.review_id)}/recommended/10/"
    )
    steam.outage = 503
    async with another_service() as restarted:
        assert await restarted.summary(game) == digest
        assert (await restarted.summary(game, period="patch")).reviews == 4
        assert quote.text in [each.text for each in await restarted.reviews_behind(game, digest.cons[0].id)]
        assert not restarted.busy


async def test_a_refresh_reads_only_new_and_edited_reviews(service, steam, database_url, texts_read):
    app, game, first = await fetched(service, steam)
    texts_read.clear()
    app.reviews += just_written(5)
    app.edit(3, "The servers are terrible now.", voted_up=False)
    app.reviews[-6]["votes_up"] += 40
    update = await service.refresh(game)
    assert (update.added, update.edited, update.digest.reviews, len(texts_read)) == (5, 1, 65, 6)
    assert {topic.id for topic in first.topics} <= {topic.id for topic in update.digest.topics}
    assert await service.history(game) == [update.digest, first]


async def test_a_refresh_without_news_adds_nothing_to_the_history(service, steam, database_url):
    _, game, first = await fetched(service, steam)
    await service.refresh(game)
    (only,) = await service.history(game)
    assert replace(only, refreshed=first.refreshed) == first


async def test_reviews_kept_in_memory_are_those_in_the_database(service, steam, database_url):
    app, game, digest = await fetched(service, steam)
    app.reviews += just_written(3)
    app.edit(5, "The music is lovely. It crashes all the time.")
    app.delete(quoted(digest)[0])
    await service.refresh(game)
    revision = (await service.read(records.record_of, 10)).revision
    remembered = recent.kept_at(None, 10, revision)
    assert list(remembered.items()) == list((await service.read(records.kept_of, 10)).items())


@pytest.mark.parametrize("fate", ["edited", "deleted", "edited unseen"])
async def test_a_refresh_drops_a_quote_whose_review_is_gone(service, steam, database_url, fate):
    app, game, digest = await fetched(service, steam)
    gone = digest.cons[0].quote.review_id
    if fate == "deleted":
        app.delete(gone)
    else:
        app.edit(gone, "Never mind.")
    if fate == "edited unseen":
        steam.fail("reviews", None, None, *["empty"] * 5)
    update = await service.refresh(game)
    assert gone not in quoted(update.digest)
    assert (update.deleted, update.edited) == ((1, 0) if fate == "deleted" else (0, 1))
    behind = await service.reviews_behind(game, digest.cons[0].id)
    assert behind and gone not in [quote.review_id for quote in behind]


async def test_a_large_games_quotes_are_looked_up_one_by_one(service, steam, monkeypatch):
    monkeypatch.setattr("gamesum.steam.sampling._RECOUNT_REQUESTS", 0)
    app, game, digest = await fetched(service, steam)
    app.delete(gone := digest.cons[0].quote.review_id)
    update = await service.refresh(game)
    assert update.deleted == 1 and gone not in quoted(update.digest)
    steam.requests.clear()
    await service.refresh(game)
    assert steam.count() == 5


async def test_a_small_game_loses_every_deleted_review(service, steam):
    app, game, _ = await fetched(service, steam, 250)
    for number in (1, 120, 250):
        app.delete(number)
    update = await service.refresh(game)
    assert (update.deleted, update.digest.reviews) == (3, 247)


async def test_an_empty_page_does_not_delete_a_quoted_review(service, steam):
    app, game, digest = await fetched(service, steam)
    app.delete(next(each["recommendationid"] for each in app.reviews if each["recommendationid"] not in quoted(digest)))
    steam.fail("reviews", None, None, *["empty"] * 5)
    steam.broken["reviews"] = "empty"
    update = await service.refresh(game)
    assert (update.deleted, quoted(update.digest)) == (0, quoted(digest))


async def test_a_reworded_patch_note_is_not_a_new_patch(service, steam):
    app, game, _ = await fetched(service, steam, 5)
    app.add_patch("Patch 1.4", time.time() - DAY)
    await service.refresh(game)
    app.news[0]["title"] = "Patch 1.4: the Kraken"
    await service.refresh(game)
    assert [patch.title for patch in await service.patches(game)] == ["Patch 1.4: the Kraken"]


@pytest.mark.parametrize("fault", [(429, 0), 502, "garbage", "html", "redirect", "nothing", "drop", "hang"])
async def test_a_refresh_that_fails_midway_loses_nothing(service, steam, monkeypatch, fault):
    app, game, digest = await fetched(service, steam, 20)
    app.reviews += just_written(101)
    app.edit(1, "The servers are terrible now.")
    steam.fail("reviews", *[None] * (3 if fault == "nothing" else 4))  # later on, that only ends a walk
    steam.broken["reviews"] = fault
    with monkeypatch.context() as patched, pytest.raises(SteamError, match="Try again"):
        patched.setattr("gamesum.steam.http.TIMEOUT_SECONDS", 0.3 if fault == "hang" else 60)
        await service.refresh(game)
    assert await service.history(game) == [digest]
    steam.broken.clear()
    update = await service.refresh(game)
    assert (update.added, update.edited) == (101, 1)


async def test_a_stale_summary_is_shown_at_once_and_refreshed_behind(service, steam, database_url):
    app, game, digest = await fetched(service, steam)
    app.reviews += just_written(4)
    await age(service, game, 1.1)
    steam.outage = "hang"
    assert await service.summary(game) == await service.summary(game) == digest
    assert service.busy
    steam.release()
    assert await service.settle() == []
    assert (await service.summary(game)).reviews == 64
    assert steam.count("news") == 1


async def test_an_outage_is_not_tried_again_for_each_question(service, steam):
    _, game, digest = await fetched(service, steam)
    await age(service, game, 2)
    steam.outage = 503
    assert await service.summary(game) == digest
    (failure,) = await service.settle()
    assert isinstance(failure, SteamError)
    assert await service.summary(game) == digest
    assert not service.busy


async def test_many_askers_in_two_processes_cause_one_fetch(service, steam, database_url):
    steam.add_game(10, "Harbor Rats", invented_reviews(60))

    async def ask(one):
        return await one.summary(await one.resolve("harbor rats"))

    async with another_service() as other:
        digests = await asyncio.gather(*map(ask, [service, other] * 15))
    assert all(digest == digests[0] for digest in digests)
    assert (steam.count("news"), steam.count("reviews")) == (1, 3)
    assert steam.count("search") <= 2


async def test_two_processes_do_not_refresh_one_game_twice(service, steam, database_url):
    app, game, _ = await fetched(service, steam)
    app.reviews += just_written(4)
    steam.fail("reviews", "hang")
    stages = []
    async with another_service() as other:
        both = asyncio.gather(*(one.refresh(game, progress=lambda s, *_: stages.append(s)) for one in (service, other)))
        await until(lambda: "waiting" in stages)
        steam.release()
        updates = await both
    assert sorted(update.added for update in updates) == [0, 4]
    assert steam.count("news") == 1


async def test_a_fetch_goes_on_when_its_first_asker_leaves(service, steam):
    steam.add_game(10, "Harbor Rats", invented_reviews(20))
    game = await service.resolve(10)
    steam.fail("reviews", "hang")
    first, second = (asyncio.create_task(service.summary(game)) for _ in range(2))
    await until(lambda: steam.count("reviews"))
    first.cancel()
    steam.release()
    assert (await second).reviews == 20
    assert steam.count("news") == 1


async def test_a_person_is_served_while_background_work_waits_for_the_budget(service, steam, monkeypatch):
    _, game, _ = await fetched(service, steam, 20)  # four requests to the API
    steam.add_game(11, "Tide Runner", invented_reviews(20))
    monkeypatch.setenv("GAMESUM_STEAM_BUDGET", "12")
    stages = []
    async with another_service() as bot:
        behind = asyncio.create_task(bot.refresh(game, background=True, progress=lambda s, *_: stages.append(s)))
        await until(lambda: "waiting" in stages)
        assert (await bot.summary(await bot.resolve(11))).reviews == 20
        assert not behind.done()
        behind.cancel()


@pytest.mark.parametrize(
    ("budget", "hours", "refreshes"), [(150, 0.5, False), (150, 2, True), (12, 19, False), (14, 21, True)]
)
async def test_a_scarce_budget_spaces_out_scheduled_refreshes(service, steam, monkeypatch, budget, hours, refreshes):
    _, game, _ = await fetched(service, steam, 5)  # four requests to the API
    await age(service, game, hours / 24)
    monkeypatch.setenv("GAMESUM_STEAM_BUDGET", str(budget))
    async with another_service() as bot:
        await bot.refresh(game, background=True, max_age=3_600)
    assert bool(steam.count()) == refreshes


async def test_the_bot_answers_from_the_first_pages_and_deepens_in_small_turns(steam, monkeypatch):
    monkeypatch.setattr(analyst, "_WORTH_A_PROCESS", 10_000)
    monkeypatch.setattr(analyst, "_AT_A_TIME_BEHIND", 300)
    turns, read = [], Workers.read
    monkeypatch.setattr(Workers, "read", lambda w, reviews, p: turns.append(len(reviews)) or read(w, reviews, p))
    steam.add_game(10, "Harbor Rats", invented_reviews(1_300))
    async with another_service(resident=True, workers=Workers()) as bot:
        game = await bot.resolve(10)
        assert (await bot.summary(game)).reviews < 800
        assert await bot.settle() == []
        assert (await bot.summary(game)).reviews == 1_300
        assert not bot.busy
    assert turns[0] > 300 == max(turns[1:])


async def test_the_bot_summarizes_a_large_game_in_another_process(service, steam, database_url, monkeypatch):
    _, game, _ = await fetched(service, steam)
    monkeypatch.setattr(analyst, "_WORTH_A_PROCESS", 1)
    async with another_service(resident=True) as bot:
        assert await bot.summary(game, period="recent") == await service.summary(game, period="recent")


@pytest.mark.parametrize("source", ["steam", "file"])
async def test_a_new_model_reads_stored_reviews_again(service, steam, database_url, monkeypatch, texts_read, source):
    if source == "steam":
        await fetched(service, steam, 30)
    else:
        await service.import_reviews(IMPORTED, as_reviews(invented_reviews(30)))
        steam.outage = 503
    assert [outcome async for outcome in service.refresh_all(stale_only=True)] == []
    texts_read.clear()
    for module in ("gamesum.model_version", "gamesum.store.revision", "gamesum.summarize"):
        monkeypatch.setattr(f"{module}.model_version", lambda: "another")
    (outcome,) = [outcome async for outcome in service.refresh_all(stale_only=True)]
    assert (outcome.update.reread, outcome.update.digest.model_version, len(texts_read)) == (30, "another", 30)
    assert [outcome async for outcome in service.refresh_all(stale_only=True)] == []


async def test_importing_twice_adds_nothing_and_needs_no_steam(service, steam, database_url):
    reviews = [*as_reviews(invented_reviews(30)), Review("odd", "Great music.\0 \ud83d")]
    first, second = [await service.import_reviews(IMPORTED, reviews) for _ in range(2)]
    assert (first.added, second.added, second.edited, second.digest) == (31, 0, 0, first.digest)
    await age(service, IMPORTED, 5)
    assert await service.summary(await service.resolve("tide runner")) == first.digest
    assert (service.busy, steam.count()) == (False, 0)


@pytest.mark.parametrize(("same_game", "expected"), [(True, 50), (False, 30)])
async def test_steam_adds_to_an_import_only_if_it_is_the_same_game(service, steam, same_game, expected):
    served = invented_reviews(50)
    steam.add_game(77, "Tide Runner", served)
    await service.import_reviews(IMPORTED, as_reviews(served[:30] if same_game else invented_reviews(30, first=900)))
    assert (await service.refresh(IMPORTED)).digest.reviews == expected
    assert {entry.represents for entry in await service.entries(IMPORTED)} == {1}
    steam.apps[77].reviews += just_written(100)
    assert (await service.refresh(IMPORTED)).added == (100 if same_game else 0)


async def test_a_removed_game_leaves_nothing_behind_in_answers(service, database_url):
    for count in (30, 12):
        await service.import_reviews(IMPORTED, as_reviews(just_written(count)))
        assert (await service.summary(IMPORTED, period="recent")).reviews == count
        await service.remove(IMPORTED)
    assert await service.games() == []


async def test_a_removed_game_that_is_watched_is_fetched_afresh(service, steam, database_url):
    _, game, _ = await fetched(service, steam, 20)
    await watch(service, game)
    await service.remove(game)
    assert not await service.is_stored(game)
    assert (await service.refresh(game, background=True)).added == 20
    assert [stored.watched for stored in await service.games()] == [True]


async def test_a_number_too_large_to_store_is_an_error(service, database_url):
    with pytest.raises(StorageError):
        await service.import_reviews(IMPORTED, [Review("1", "Great music.", votes_up=10**30)])
    assert await service.games() == []


async def test_bad_arguments_are_named(service):
    with pytest.raises(GamesumError, match="no aspect called"):
        await service.trend(IMPORTED, aspect="smell")
    with pytest.raises(GamesumError, match="needs an app id"):
        await service.import_reviews(Game(2**32, "Tide Runner"), [])


async def test_a_stored_summary_loads_no_heavy_library(service, steam):
    await fetched(service, steam, 20)
    script = """
import asyncio, sys
from gamesum.service import Service, Settings
async def main():
    async with Service(Settings.from_environment()) as service:
        assert (await service.summary(await service.resolve("harbor rats"))).reviews == 20
asyncio.run(main())
print(sorted({"aiohttp", "alembic", "numpy", "onnxruntime", "rapidfuzz", "spacy"} & sys.modules.keys()))
"""
    assert await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", script], text=True) == "[]\n"
