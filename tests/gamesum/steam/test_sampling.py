import time
from itertools import pairwise

import pytest

from gamesum.review import Reading
from gamesum.store import records, updating
from gamesum.store.values import SteamError
from gamesum.workers import Workers
from tests.steam_standin import DAY, invented_reviews, review
from tests.stored import another_service, fetched, just_written, watch

YEAR = 365 * DAY


@pytest.fixture(autouse=True)
def unread(monkeypatch):
    """Which reviews are fetched does not depend on what they say, and these tests fetch thousands."""
    monkeypatch.setattr(Workers, "read", lambda _, reviews, __: [Reading((), 0.5)] * len(reviews))


def two_eras():
    """A disliked launch with most of the reviews, and a long, well-liked tail."""
    launch = time.time() - 5 * YEAR
    return [
        *invented_reviews(3_000, start=launch, end=launch + 20 * DAY, recommended=0.2),
        *invented_reviews(2_000, start=launch + 21 * DAY, first=10_000, recommended=0.9),
    ]


def stands_for(entries, since=0, until=float("inf")):
    return sum(entry.represents for entry in entries if since <= entry.review.created <= until)


@pytest.mark.parametrize("query", ["10", "Harbor Rats 2", "harbour rats ii"])
@pytest.mark.parametrize("faults", [(), (None, None, "empty", "empty", None, "empty", None, "empty", "empty")])
async def test_the_first_digest_takes_at_most_12_requests(service, steam, query, faults):
    steam.add_game(10, "Harbor Rats 2", two_eras())
    steam.fail("reviews", *faults)
    game = await service.resolve(query)
    await service.summary(game)
    assert steam.count() <= 12
    assert stands_for(await service.entries(game)) == pytest.approx(5_000)


async def test_the_first_sample_spans_the_games_life_and_helpful_pages_stand_for_nobody(service, steam):
    app = steam.add_game(10, "Harbor Rats", two_eras())
    app.reviews[0]["votes_up"] = 9_000
    game = await service.resolve(10)
    digest = await service.summary(game)
    entries = await service.entries(game)
    assert digest.recommended == pytest.approx(sum(each["voted_up"] for each in app.reviews) / 5_000, abs=0.02)
    assert stands_for(entries, until=time.time() - 4 * YEAR) > 2_400
    assert [entry.represents for entry in entries if entry.review.id == "1"] == [0]


async def test_a_refresh_deepens_to_3000_and_a_watched_game_further(service, steam, monkeypatch):
    monkeypatch.setattr(updating, "WATCHED_DEPTH", 4_000)
    steam.add_game(10, "Harbor Rats", two_eras())
    game = await service.resolve(10)
    for depth in (3_000, 4_000):
        await service.refresh(game)
        entries = await service.entries(game)
        assert depth <= sum(entry.represents > 0 for entry in entries) <= depth + 400
        assert stands_for(entries) == pytest.approx(5_000)
        windows = await service.read(records.windows_of, 10)
        assert all(older.end + 1 == newer.start for older, newer in pairwise(windows))
        assert sum(window.total for window in windows) == 5_000
        if depth == 3_000:
            await watch(service, game)


async def test_later_refreshes_fetch_only_what_is_new_or_edited(service, steam):
    app = steam.add_game(10, "Harbor Rats", two_eras())
    game = await service.resolve(10)
    await service.refresh(game)
    stored = {entry.review.id for entry in await service.entries(game)}
    app.edit(min(stored), "Changed my mind.")
    app.edit(
        next(each["recommendationid"] for each in app.reviews if each["recommendationid"] not in stored), "Me too."
    )
    app.reviews += just_written(130)
    steam.requests.clear()
    update = await service.refresh(game)
    assert (update.added, update.edited) == (130, 1)
    assert steam.count() == 6  # two scores, the news, a page of edits and two of new reviews
    assert stands_for(await service.entries(game)) == pytest.approx(5_130)


async def test_a_small_game_becomes_a_census(service, steam):
    _, game, _ = await fetched(service, steam, 1_500)
    await service.refresh(game)
    assert [entry.represents for entry in await service.entries(game)] == [1] * 1_500


async def test_a_flood_is_sampled_and_stands_for_all_of_itself(service, steam):
    app, game, _ = await fetched(service, steam, 50)
    app.reviews += just_written(6_000)
    update = await service.refresh(game)
    assert update.added < 3_500
    assert stands_for(await service.entries(game), since=time.time() - 3_000) == pytest.approx(6_000)


async def test_a_review_bomb_is_sampled_and_speaks_only_for_its_own_days(service, steam):
    start = int(time.time() - 2 * YEAR)
    bomb = invented_reviews(400, start=start, end=start + 3 * DAY, first=50_000, recommended=0)
    steam.add_game(10, "Harbor Rats", [*two_eras(), *bomb], off_topic=[(start, start + 3 * DAY)])
    game = await service.resolve(10)
    await service.refresh(game)
    assert stands_for(await service.entries(game), start, start + 3 * DAY) == pytest.approx(400, abs=10)


async def test_hidden_reviews_are_not_asked_for_again_and_again(service, steam):
    reviews = [each | {"hidden": index < 23} for index, each in enumerate(invented_reviews(63))]
    steam.add_game(10, "Harbor Rats", reviews)
    game = await service.resolve(10)
    assert (await service.summary(game)).reviews == 40
    assert steam.count() <= 12
    await service.refresh(game)
    steam.requests.clear()
    await service.refresh(game)
    assert steam.count() == 5


@pytest.mark.parametrize("fault", ["empty", "repeat"])
async def test_a_first_fetch_that_stopped_short_is_finished_after_a_restart(service, steam, fault):
    steam.add_game(10, "Harbor Rats", invented_reviews(284))
    steam.fail("reviews", None, None, None, *[fault] * 5)
    game = await service.resolve(10)
    assert (await service.summary(game)).reviews < 284
    async with another_service() as restarted:
        assert (await restarted.refresh(game)).digest.reviews == 284


async def test_a_spell_of_empty_pages_is_not_taken_for_hidden_reviews_or_for_no_edits(service, steam):
    app, game, _ = await fetched(service, steam, 1_200)
    app.edit(1_200, "Changed my mind.", timestamp_updated=int(time.time() - 3_000))
    app.reviews += just_written(3)
    steam.fail("reviews", None, None, *["empty"] * 5, None)
    steam.broken["reviews"] = "empty"
    assert (await service.refresh(game)).added == 3
    steam.broken.clear()
    update = await service.refresh(game)
    assert (update.edited, update.digest.reviews) == (1, 1_203)


@pytest.mark.parametrize("spent", [0, 9])
async def test_a_total_without_any_review_is_an_error(service, steam, spent, monkeypatch):
    monkeypatch.setattr(updating, "FIRST_REQUESTS", 12 - spent)
    steam.add_game(10, "Harbor Rats", invented_reviews(63))
    steam.broken["reviews"] = "empty"
    with pytest.raises(SteamError, match="counts 63 reviews"):
        await service.summary(await service.resolve(10))
    assert await service.games() == []


async def test_a_game_without_reviews_is_stored_and_gets_its_first_ones(service, steam):
    app, game, digest = await fetched(service, steam, 0)
    assert digest.reviews == 0
    app.reviews += just_written(2)
    assert (await service.refresh(game)).added == 2


async def test_a_review_that_steam_serves_late_is_not_missed(service, steam):
    app, game, _ = await fetched(service, steam, 10)
    app.reviews.append(review(500, "First.", time.time() - 10))
    await service.refresh(game)
    app.reviews.append(review(501, "Written before that one.", time.time() - 60))
    assert (await service.refresh(game)).added == 1


@pytest.mark.parametrize("new", [5, 250, 1_200])
async def test_a_server_that_ignores_dates_and_has_no_other_route_gives_its_newest_reviews(service, steam, new):
    app = steam.add_game(10, "Harbor Rats", two_eras())
    steam.ignores_dates, steam.broken = True, dict.fromkeys(("histogram", "news", "search"), 404)
    game = await service.resolve(10)
    await service.summary(game)
    entries = await service.entries(game)
    assert steam.count() <= 12 and len(entries) >= 500
    assert stands_for(entries) == pytest.approx(5_000)
    await service.refresh(game)
    app.reviews += just_written(new)
    await service.refresh(game)
    entries = await service.entries(game)
    assert len(entries) >= 3_000 + min(new, 1_000)
    assert stands_for(entries) == pytest.approx(5_000 + new)


async def test_an_ignored_date_range_gives_no_recent_score(service, steam):
    steam.add_game(10, "Harbor Rats", invented_reviews(20, end=time.time() - YEAR))
    steam.ignores_dates = True
    score = (await service.summary(await service.resolve(10))).score
    assert (score.total, score.recent_total) == (20, None)
