import time

import pytest

from gamesum.settings import Settings
from gamesum.steam import http
from gamesum.steam.client import BY_HELPFULNESS, Steam
from gamesum.steam.limiter import Lane, Limiter
from gamesum.store.storage import Storage
from gamesum.store.values import SteamError
from tests.steam_standin import DAY, invented_reviews, review


@pytest.fixture
async def client(steam):
    settings = Settings.from_environment()
    storage = Storage(settings.database_url)
    opened = Steam(settings, Limiter(storage, settings.steam_budget))
    yield opened
    await opened.close()
    storage.close()


@pytest.fixture
def lane():
    return Lane(urgent=True)


async def walked(client, lane, **query):
    return [review.id async for page in client.walk(lane, 10, 50, **query) for review in page.reviews]


async def test_a_walk_gives_every_review_once_and_never_uses_the_retired_route(steam, client, lane):
    steam.add_game(10, "Harbor Rats", invented_reviews(284))
    assert await walked(client, lane) == [str(number) for number in range(284, 0, -1)]
    assert [request.route for request in steam.requests] == ["reviews"] * 3


@pytest.mark.parametrize("fault", ["empty", "repeat", "nothing", "drop", "garbage", "html", 502, 503, (429, 0)])
async def test_a_walk_outlasts_a_fault_on_its_second_page(steam, client, lane, fault):
    steam.add_game(10, "Harbor Rats", invented_reviews(284))
    steam.fail("reviews", None, fault, fault)
    assert len(await walked(client, lane)) == 284


async def test_a_cursor_that_loops_ends_the_walk(steam, client, lane):
    steam.add_game(10, "Harbor Rats", invented_reviews(284))
    ids = await walked(client, lane, filter=BY_HELPFULNESS, num_per_page=21)
    assert len(ids) == len(set(ids)) == 21
    assert steam.count() <= 6


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("html", "something other than the data"),
        ("garbage", "something other than the data"),
        ("redirect", "HTTP 302"),
        ("nothing", "an empty reply"),
        ("drop", "could not be reached"),
        ("hang", "did not answer in time"),
        (500, "HTTP 500"),
        (404, "HTTP 404"),
        ((429, 0), "limiting our requests"),
    ],
)
async def test_a_lasting_fault_is_an_error_and_never_no_reviews(steam, client, lane, monkeypatch, fault, cause):
    if fault == "hang":
        monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.02)
    steam.outage = fault
    with pytest.raises(SteamError, match=f"{cause}.*Try again"):
        await client.page(lane, 10)
    assert steam.count("front page") == 0


async def test_a_short_retry_after_is_sat_out(steam, client, lane):
    steam.add_game(10, "Harbor Rats", invented_reviews(5))
    steam.fail("reviews", (429, 1))
    started = time.time()
    assert len((await client.page(lane, 10)).reviews) == 5
    assert time.time() - started >= 1


async def test_a_long_retry_after_is_told_and_nothing_is_sent_meanwhile(steam, client, lane):
    steam.fail("reviews", (429, 240))
    for _ in range(2):
        with pytest.raises(SteamError, match="Try again in 4 minutes"):
            await client.page(lane, 10)
    assert steam.count() == 1
    assert await client.search(lane, "harbor") == []  # the store has a budget of its own


async def test_keys_and_review_bombs_are_not_left_out(steam, client, lane):
    reviews = [review(1, "A gift.", 1_600_000_000, steam_purchase=False), review(2, "A protest.", 1_700_000_000)]
    steam.add_game(10, "Harbor Rats", reviews, off_topic=[(1_699_000_000, 1_701_000_000)])
    assert await walked(client, lane) == ["2", "1"]


async def test_a_field_that_steam_leaves_out_is_false_or_empty(steam, client, lane, monkeypatch):
    body = b'{"response": {"query_summary": {}, "reviews": [{"recommendationid": "7", "bBeWary": true}]}}'
    monkeypatch.setattr(steam, "respond", lambda _: (200, {}, body))
    (served,) = (await client.page(lane, 10)).reviews
    assert (served.text, served.voted_up, served.votes_up) == ("", False, 0)


@pytest.mark.parametrize(
    ("free", "expected"),
    [
        (False, ("Very Positive", 40, 50, "Steam purchases, in all languages", 20, 20)),
        (True, ("Mixed", 40, 77, "all players, in all languages", 20, 20)),
    ],
)
async def test_the_score_is_the_store_pages_and_says_whom_it_counts(steam, client, lane, free, expected):
    old, new = time.time() - 90 * DAY, time.time() - DAY
    reviews = [review(n, "Fine.", new if n < 20 else old, up=n < 40, language="german") for n in range(50)]
    reviews += [review(n, "Bad.", old, up=False, steam_purchase=False) for n in range(50, 77)]
    steam.add_game(10, "Harbor Rats", reviews, free=free)
    score = await client.score(lane, 10, free=free)
    assert tuple(getattr(score, name) for name in score.__struct_fields__) == expected


async def test_too_few_reviews_have_no_label(steam, client, lane):
    steam.add_game(10, "Harbor Rats", invented_reviews(3))
    assert (await client.score(lane, 10, free=False)).description == ""


async def test_patches_are_the_developers_released_updates(steam, client, lane):
    app = steam.add_game(10, "Harbor Rats")
    app.add_patch("Hotfix 1.4.1", 1)
    app.add_patch("The Kraken wakes", 2, tags=["patchnotes"])
    app.add_patch("Patch 1.5 is coming soon", 3)
    app.add_patch("PTB 1.5 notes", 4, tags=["patchnotes"])
    app.add_patch("Plush rats are here", 5)
    app.add_patch("Harbor Rats gets patch 1.4", 6, feedname="a magazine")
    assert [patch.date for patch in await client.patches(lane, 10)] == [2, 1]
