import pytest

from bot.cards.summary import ALERT_LABEL
from tests.simulated_server import choose, controls_of, text_of
from tests.steam_standin import kraken_reviews


@pytest.fixture
def game(steam, server):
    return steam.add_game(10, "Harbor Rats", kraken_reviews())


async def suggested(server, text, game="Harbor Rats"):
    choices = await server.player.autocomplete(server.channel, "summary", "aspect", text, game=game)
    return [choice["value"] for choice in choices]


async def test_a_digest_names_terms_and_a_rival(database_url, server, game):
    text = await server.say("summary", game="10")
    assert "💬 Most talked about: netcode (20 reviewers, mostly criticised), Kraken (10, mostly praised)" in text
    assert "🆚 Players compare it to Sea of Thieves (10 reviewers; most who choose prefer Sea of Thieves" in text


async def test_a_term_stands_in_for_an_aspect(server, game):
    reply = await server.ask("summary", game="10", aspect="net|code")
    assert reply.embeds[0].title == "Harbor Rats · netcode"
    assert "netcode: praised by 0, criticised by 20" in text_of(reply) and "Kraken" not in text_of(reply)
    assert ALERT_LABEL not in controls_of(reply)
    assert "The servers" not in text_of(await choose(server.player, reply, "Read the reviews behind a point", "👎"))
    assert (await server.player.click(reply, label="Trend")).response.embeds[0].title == "Harbor Rats · trend"
    assert 'judges "parrots"' in await server.say("summary", game="10", aspect="parrots")
    assert "at most 40 letters" in await server.say("summary", game="10", aspect="x" * 200)


async def test_suggestions_hold_a_stored_games_terms_and_fetch_nothing(server, game, steam):
    assert len(await suggested(server, "", game="")) == 25
    assert (await suggested(server, "kra"), steam.count()) == ([], 0)
    await server.ask("summary", game="10")
    assert (await suggested(server, ""))[:3] == ["netcode", "Kraken", "gameplay"]
    assert (await suggested(server, "KRA"), await suggested(server, "launcher")) == (["Kraken"], ["drm"])


async def test_an_adult_games_terms_are_not_suggested_elsewhere(server, steam, service):
    steam.add_game(10, "Harbor Rats", kraken_reviews(), adult_only=True)
    assert (await service.summary(await service.resolve(10))).terms
    assert await suggested(server, "kra") == []
