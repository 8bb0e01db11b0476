import time

from tests.steam_standin import invented_reviews


async def test_a_name_leads_to_a_digest_and_a_refresh_adds_only_what_is_new(service, steam, database_url):
    app = steam.add_game(10, "Harbor Rats", invented_reviews(150))
    game = await service.resolve("harbor rats")
    digest = await service.summary(game)
    assert (digest.game.name, digest.reviews, digest.score.total) == ("Harbor Rats", 150, 150)
    assert digest.pros and digest.cons

    app.reviews += invented_reviews(5, first=1000, start=time.time() - 600, end=time.time())
    update = await service.refresh(game)
    assert (update.added, update.edited, update.digest.reviews) == (5, 0, 155)
    assert await service.summary(game) == update.digest
