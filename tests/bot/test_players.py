"""The players' commands, through simcord, the stand-in Steam and a real database."""

import re
import time

import pytest

from bot.cards.summary import ALERT_LABEL
from bot.syncing import sync_if_changed
from gamesum.cluster import ClusterError
from gamesum.posts.schedule import DAY, HOUR
from gamesum.store.values import StorageError
from tests.simulated_server import choose, controls_of, text_of
from tests.steam_standin import COMPLAINTS, PRAISE, invented_reviews, review

POINTS, ASPECTS = "Read the reviews behind a point", "Look closer at one aspect"


async def test_summary_of_a_game_that_is_not_stored(database_url, server, game, steam, service, real_charts):
    assert await service.games() == []
    await server.ask("summary", game="harbor rats")

    posted = server.channel.last_message
    pros, cons = text_of(posted).split("### 👎 Cons")
    positive = sum(each["voted_up"] for each in game.reviews)
    assert pros.startswith(f"Harbor Rats\nMixed, {positive / 150:.0%} of 150")
    assert "From 150 English reviews" in cons
    for side, written in ((pros, PRAISE), (cons, COMPLAINTS)):
        quotes = re.findall(
            r"“(.+)” 15.2 h · \[review\]\(https://steamcommunity.com/profiles/\d+/recommended/10/\)", side
        )
        assert len(quotes) >= 2 and set(quotes) <= set(written)
    assert posted.embeds[0].thumbnail.url == "https://steam.invalid/apps/10/header.jpg"
    assert (await posted.attachments[0].read()).startswith(b"\x89PNG")
    assert steam.count() <= 12
    assert [stored.game.name for stored in await service.games()] == ["Harbor Rats"]


async def test_a_stored_game_answers_with_its_age_when_steam_is_down(server, game, steam):
    await server.ask("summary", game="10")
    steam.outage = 503
    await server.restart(after=3 * DAY)
    text = await server.say("summary", game="Harbor Rats")
    assert "Pros" in text and "refreshed 3 days ago" in text


async def test_a_private_answer_is_seen_by_the_asker_alone(server, game):
    await server.ask("summary", game="10", private=True)
    assert len(server.channel.history(viewer=server.player)) == 1
    assert server.channel.history(viewer=server.admin) == []


async def test_periods_and_aspects(server, game):
    game.add_patch("Patch 1.4", time.time() - 100 * DAY)
    for period, title, days in (("recent", "last 30 days", 30), ("patch", "since Patch 1.4", 100)):
        text = await server.say("summary", game="10", period=period)
        written = sum(each["timestamp_created"] >= time.time() - days * DAY for each in game.reviews)
        assert title in text.splitlines()[0] and f"From {written} English reviews" in text
    text = await server.say("summary", game="10", aspect="servers")
    complaints = sum(each["review"].startswith("The servers") for each in game.reviews)
    assert (
        f"Servers: praised by 0, criticised by {complaints}" in text and "The servers" in text and "music" not in text
    )


async def test_controls_answer_the_clicker_alone_and_outlive_a_restart(server, game):
    digest = await server.ask("summary", game="10")
    before = text_of(digest)
    await server.restart(after=HOUR)
    opened = {
        "Harbor Rats · Servers": await choose(server.admin, digest, ASPECTS, "servers"),
        "Harbor Rats · last 30 days": (await server.admin.click(digest, label="Last 30 days")).response,
        "Harbor Rats · trend": (await server.admin.click(digest, label="Trend")).response,
        "Harbor Rats": await choose(server.admin, digest, POINTS, "👎"),
    }
    assert [(reply.embeds[0].title, reply.ephemeral) for reply in opened.values()] == [
        (title, True) for title in opened
    ]
    assert [text_of(message) for message in server.channel.history(viewer=server.player)] == [before]


async def test_the_reviews_behind_a_count_are_there_page_by_page(server, steam):
    texts = [f"The servers are terrible and disconnect you every {n} minutes." for n in range(10, 25)]
    steam.add_game(10, "Harbor Rats", [review(n, text, time.time() - DAY, up=False) for n, text in enumerate(texts)])
    page = await choose(server.player, await server.ask("summary", game="10"), POINTS, "server")
    assert "15 of 15 reviewers" in text_of(page)
    links = re.findall(r"profiles/\d+", text_of(page))
    while "Next ▶" in controls_of(page):
        await server.player.click(page, label="Next ▶")
        links += re.findall(r"profiles/\d+", text_of(page))
    assert len(set(links)) == len(links) == 15


async def test_compare(server, game, steam, real_charts):
    steam.add_game(20, "Dull Docks", invented_reviews(150, first=1000, recommended=0.15))
    reply = await server.ask("compare", game="Dull Docks", other="Harbor Rats")
    ahead, behind = re.search(r"Harbor Rats leads on\n\*\*Recommended\*\* (\d+)% vs (\d+)%", text_of(reply)).groups()
    assert int(ahead) > 60 > 25 > int(behind)
    assert "Dull Docks leads" not in text_of(reply) and reply.attachments
    assert "two different games" in await server.say("compare", game="10", other="Harbor Rats")


async def test_ask(server, game):
    text = await server.say("ask", game="10", question="Is the music good?")
    assert "Mostly yes" in text and "The music is wonderful" in text
    assert "The reviews do not say" in await server.say("ask", game="10", question="Does it run on Steam Deck?")


async def test_trend(server, steam, real_charts):
    turn = time.time() - 100 * DAY
    reviews = invented_reviews(300, end=turn, recommended=0.2)
    reviews += invented_reviews(200, start=turn, first=1000, recommended=0.95)
    steam.add_game(10, "Harbor Rats", reviews).add_patch("Patch 1.4", turn - DAY)
    reply = await server.ask("trend", game="10")
    assert "recommended rose" in text_of(reply) and reply.attachments
    assert "complaints about servers fell" in text_of(
        await choose(server.player, reply, "Follow one aspect", "servers")
    )


async def test_help_names_every_command(server):
    text = await server.say("help")
    assert all(f"/{name}" in text for name in server.admin.available_commands(server.channel) if name != "help")


async def test_commands_and_buttons_work_in_a_direct_message(server, game):
    user = server.env.create_user("alone")
    assert set(user.available_commands()) == {"summary", "compare", "ask", "trend", "forget", "help"}
    digest = (await user.slash("summary", game="10")).response
    assert "last 30 days" in (await user.click(digest, label="Last 30 days")).response.embeds[0].title


async def test_a_user_install_works_in_a_server_that_the_bot_is_not_in(server, game):
    registered = await server.bot.http.get_global_commands(server.bot.application_id)
    assert {one["name"] for one in registered if one["integration_types"] != [0, 1]} == {"digest"}
    # Discord then sends the interaction and nothing else about that server.
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    assert not server.bot.guilds
    assert "Pros" in await server.say("summary", game="10")


async def test_commands_are_registered_only_when_they_change(server):
    await server.restart()
    assert sum(request.method == "PUT" for request in server.env.http_requests) == 1
    server.bot.tree.remove_command("ask")
    assert await sync_if_changed(server.bot.tree, server.bot)


async def suggestions(server, text):
    choices = await server.player.autocomplete(server.channel, "summary", "game", text)
    assert len(choices) <= 25 and all(1 <= len(choice["name"]) <= 100 for choice in choices)
    return {choice["value"]: choice["name"] for choice in choices}


async def test_autocomplete_forgives_abbreviations_and_tells_namesakes_apart(server, steam):
    steam.add_game(1, "Grand Theft Auto V")
    steam.add_game(2, "Baldur's Gate 3")
    steam.add_game(3, "Tide " * 40)
    steam.add_game(4, "Prey", year=2017)
    steam.add_game(5, "Prey", year=2006)
    for typed, app_id in (("gta 5", "1"), ("bg3", "2"), ("baldrus gate", "2"), ("tide", "3")):
        assert next(iter(await suggestions(server, typed))) == app_id
    assert await suggestions(server, "prey") == {"4": "Prey (2017)", "5": "Prey (2006)"}


async def test_a_tie_is_put_to_the_user(server, steam):
    steam.add_game(4, "Prey", invented_reviews(20), year=2017)
    steam.add_game(5, "Prey", invented_reviews(30, first=100), year=2006)
    question = await server.ask("summary", game="prey")
    assert "From 30 English" in text_of(await choose(server.player, question, "Which one do you mean?", "2006"))


@pytest.mark.parametrize("fault", [503, "html", "garbage", "drop"])
async def test_a_failing_steam_ends_in_a_clear_error(server, game, steam, fault):
    steam.broken["reviews"] = fault
    assert re.match(r"Steam.*[Tt]ry again", await server.say("summary", game="10"))


async def test_an_unknown_game_is_named_and_stays_text(server):
    text = await server.say("summary", game="@everyone [a](https://x.example)")
    assert text.startswith("Steam has no game called") and "@everyone" not in text and "://" not in text


@pytest.mark.parametrize("error", [kind("/srv/secret") for kind in (ValueError, StorageError, ClusterError)])
async def test_our_own_failure_is_logged_and_not_shown(server, service, monkeypatch, caplog, error):
    async def fail(*_):
        raise error

    monkeypatch.setattr(service, "resolve", fail)
    text = await server.say("summary", game="10")
    assert text.startswith("Something went wrong on my side") and "secret" not in text
    assert "/srv/secret" in caplog.text
    caplog.clear()


async def test_an_answer_that_discord_refuses_still_ends_the_thinking(server, game):
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035, times=2)
    assert "try again" in (await server.ask("summary", game="10", private=True)).content


async def test_a_game_without_cons_and_one_without_reviews(server, steam):
    steam.add_game(10, "Harbor Rats", invented_reviews(60, recommended=1))
    steam.add_game(20, "Empty Seas")
    loved = await server.ask("summary", game="10")
    assert "No specific complaint" in text_of(loved) and ALERT_LABEL not in controls_of(loved)
    assert "no English reviews" in await server.say("summary", game="20")


async def test_names_and_reviews_ping_nobody(server, steam):
    text = "The servers are terrible @everyone and disconnect you."
    steam.add_game(
        10, "@everyone *Star_Game*", [review(n, text, time.time() - n * DAY, up=False) for n in range(1, 20)]
    )
    reply = await server.ask("summary", game="10")
    assert reply.embeds[0].title == "@\u200beveryone \\*Star\\_Game\\*" and "@everyone" not in text_of(reply)
    edit = next(request for request in reversed(server.env.http_requests) if request.method == "PATCH")
    assert edit.json["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("store_faults", [0, 1])
async def test_an_adult_only_game_appears_only_in_an_age_restricted_channel(server, game, steam, service, store_faults):
    game.adult_only = True
    if store_faults:  # the rating then comes only with the first fetch
        steam.broken["details"] = 503
        resolve = service.resolve

        async def recovering(query):
            found = await resolve(query)
            steam.broken.clear()
            return found

        service.resolve = recovering
    refusal = "That game is adult-only, so I can show it only in an age-restricted channel."
    assert await server.say("summary", game="10") == refusal
    after_dark = server.guild.create_text_channel("after-dark")
    digest = (await server.player.slash(after_dark, "summary", game="10")).response
    assert "Pros" in text_of(digest) and ALERT_LABEL not in controls_of(digest)
    assert await server.say("trend", game="10") == await server.say("ask", game="10", question="Is it fun?") == refusal
    assert text_of((await server.player.user.slash("summary", game="10")).response) == refusal
    assert await suggestions(server, "") == await suggestions(server, "harbor") == {}


async def test_a_game_of_unknown_rating_waits_for_the_store_outside_age_restricted_channels(server, game, steam):
    steam.broken["details"] = 503
    after_dark = server.guild.create_text_channel("after-dark")
    assert "Pros" in text_of((await server.player.slash(after_dark, "summary", game="10")).response)
    assert "cannot check that game's age rating" in await server.say("summary", game="10")
    steam.broken.clear()
    reply = await server.ask("summary", game="10")
    assert "Pros" in text_of(reply) and ALERT_LABEL in controls_of(reply)


async def test_new_games_are_limited_for_each_user(server, steam, monkeypatch):
    monkeypatch.setattr("gamesum.posts.limits.NEW_GAMES_PER_HOUR", 2)
    for app_id in (1, 2, 3, 4):
        steam.add_game(app_id, f"Game {app_id}", invented_reviews(3, first=10 * app_id))
    texts = [await server.say("summary", game=app_id) for app_id in "1231"]
    assert [text.split("\n")[0][:6] for text in texts] == ["Game 1", "Game 2", "Sorry,", "Game 1"]
    assert "2 new games an hour" in texts[2] and "60 minutes" in texts[2]
    assert "Game 4" in text_of((await server.admin.slash(server.channel, "summary", game="4")).response)
    await server.env.advance_time(HOUR + 60)
    assert (await server.say("summary", game="3")).startswith("Game 3")
