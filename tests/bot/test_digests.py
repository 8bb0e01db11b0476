"""/digest and its posts. The clock starts on a Thursday at 00:00 UTC."""

import time

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType

from db import posts as db
from gamesum.posts.outbox import Outbox
from gamesum.posts.schedule import DAY, HOUR
from gamesum.store.values import StorageError
from tests.simulated_server import text_of
from tests.steam_standin import invented_reviews, review


def posts(channel):
    return [message for message in channel.history() if message.embeds and not message.flags.ephemeral]


async def subscribe(server, **options):
    """Daily at 02:00, whether or not there is news."""
    return await server.say("digest add", **{"game": "10", "every": "day", "time": "2", "always": True} | options)


async def wait(server, hours):
    await server.env.advance_time(hours * HOUR + 60)


def deny(server, channel, *names):
    denied = discord.Permissions(**dict.fromkeys(names, True)).value
    server.env.backend.set_overwrite(channel.id, Overwrite(server.bot.user.id, OverwriteType.MEMBER, deny=denied))


async def stored(server):
    return [await server.bot.service.read(db.count, table) for table in (db.subscriptions, db.outbox)]


async def test_add_list_post_and_remove(database_url, server, game, real_charts):
    assert "no digests yet" in await server.say("digest list")
    added = await server.say(
        "digest add", game="Harbor Rats", day="Thursday", time="3 am", timezone="berlin", always=True
    )
    assert "every Thursday at 03:00 Europe/Berlin" in added.replace("\\", "") and "<t:1767232800:F>" in added
    assert f"**Harbor Rats** in {server.channel.mention}" in await server.say("digest list")
    await wait(server, 1)
    assert posts(server.channel) == []
    await wait(server, 1)
    (post,) = posts(server.channel)
    assert "No new reviews since 1 Jan 2026" in text_of(post) and "Pros" in text_of(post) and post.attachments
    assert f"next <t:{1767232800 + 7 * DAY}:R>" in await server.say("digest list")
    assert "Pros" in text_of((await server.player.click(post, label="Latest digest")).response)

    (choice,) = await server.admin.autocomplete(server.channel, "digest remove", "game", "harb")
    assert choice["name"] == "Harbor Rats in #general"
    assert "Stopped" in await server.say("digest remove", game=choice["value"])
    assert await stored(server) == [0, 0]
    assert "no such digest" in await server.say("digest remove", game="Harbor Rats")


async def test_removing_needs_no_steam_and_takes_no_guess(server, game, steam):
    steam.add_game(20, "Harbor Rats", invented_reviews(5, first=1000))
    steam.add_game(30, "Tide Runner II", invented_reviews(5, first=2000))
    for app_id in ("10", "20", "30"):
        await subscribe(server, game=app_id)
    steam.outage = 503
    assert "fits several" in await server.say("digest remove", game="Harbor Rats")
    for near_miss in ("Tide Runner", "30 in 77"):
        assert "no such digest" in await server.say("digest remove", game=near_miss)
    assert await stored(server) == [3, 0]
    for typed in ("tide runner 2", "https://store.steampowered.com/app/20/"):
        assert "Stopped" in await server.say("digest remove", game=typed)
    assert [one.app_id for one in await server.bot.subscriptions.of_server(server.guild.id)] == [10]


async def test_nothing_is_posted_without_news_and_a_post_leads_with_what_changed(server, game):
    await subscribe(server, always=False)
    await wait(server, 2)
    assert posts(server.channel) == []
    assert "only “always” would post this" in await server.say("digest preview", game="10")

    now = time.time()
    game.reviews += invented_reviews(200, start=now, end=now + 20 * HOUR, first=1000, recommended=0.1)
    await server.restart(after=DAY)
    (post,) = posts(server.channel)
    lead = text_of(post).split("### Overall")[0]
    assert lead.splitlines()[1].startswith("**The share who recommend it fell") and "complaints rose" in lead
    await server.restart(after=DAY)
    assert len(posts(server.channel)) == 1


async def test_a_handful_of_reviews_is_shown_once_and_an_edit_is_no_news(server, game):
    await subscribe(server, always=False)
    game.reviews.append(review(999, "The new harbour map is lovely at night.", time.time() + HOUR))
    await wait(server, 2)
    (post,) = posts(server.channel)
    assert "1 new review" in text_of(post) and "lovely at night" in text_of(post) and "%" not in text_of(post)
    await wait(server, 1)
    game.edit(999, "The new harbour map is dreadful at night.")
    await server.restart(after=DAY)
    assert len(posts(server.channel)) == 1


async def test_a_handful_is_still_shown_after_a_busy_day_without_news(database_url, server, game):
    await subscribe(server, always=False)
    game.reviews += invented_reviews(15, start=time.time(), end=time.time() + HOUR, first=1000)
    await wait(server, 2)
    assert posts(server.channel) == []
    for number, text in enumerate(("The new harbour map is lovely at night.", "The old docks are still the best.")):
        game.reviews.append(review(2000 + number, text, time.time() + HOUR))
        await server.restart(after=DAY)
        latest = text_of(posts(server.channel)[-1])
        assert f"1 new review since {number + 1} Jan" in latest and text in latest
    await server.restart(after=DAY)
    assert len(posts(server.channel)) == 2


async def test_a_preview_is_private_and_moves_nothing_on(server, game):
    await subscribe(server)
    assert "Pros" in await server.say("digest preview", game="10")
    assert posts(server.channel) == []
    await wait(server, 2)
    assert len(posts(server.channel)) == 1


@pytest.mark.parametrize("command", ["add", "remove", "list", "preview"])
async def test_manage_server_is_checked_even_where_a_server_shows_the_command_to_all(server, game, command):
    assert "digest list" not in server.player.available_commands(server.channel)
    registered = server.env.backend.find_command("digest", server.guild.id)
    server.guild.set_command_permissions(int(registered["id"]), {server.guild.default_role: True})
    options = {} if command == "list" else {"game": "10"}
    reply = (await server.player.slash(server.channel, f"digest {command}", **options)).response
    assert text_of(reply) == "Only members with the Manage Server permission can use /digest."


async def test_adding_names_what_is_wrong_and_stores_nothing(server, game):
    assert "not a time of day" in await subscribe(server, time="25:00")
    assert "time zone" in await subscribe(server, timezone="Atlantis")
    assert "weekly posts only" in await subscribe(server, day="Monday")
    deny(server, server.channel, "embed_links", "read_message_history")
    assert "I lack the Embed Links and Read Message History permissions" in await subscribe(server)
    assert await stored(server) == [0, 0]


async def test_only_the_chosen_role_is_pinged(server, game):
    assert "cannot ping that role" in await subscribe(server, role=server.guild.create_role("quiet"))
    role = server.guild.create_role("sailors", mentionable=True)
    await subscribe(server, role=role)
    await wait(server, 2)
    (sent,) = (each for each in server.env.http_requests if each.method == "POST" and each.path.endswith("/messages"))
    assert (sent.json["content"], sent.json["allowed_mentions"]) == (role.mention, {"roles": [role.id], "parse": []})


async def test_an_admin_cannot_ping_through_the_bot_where_they_could_not_themselves(server, game):
    quiet, role = server.guild.create_text_channel("quiet"), server.guild.create_role("sailors")
    ping, member = discord.Permissions(mention_everyone=True).value, OverwriteType.MEMBER
    server.env.backend.set_overwrite(server.channel.id, Overwrite(server.admin.id, member, allow=ping))
    server.env.backend.set_overwrite(quiet.id, Overwrite(server.admin.id, member, deny=ping))
    server.env.backend.set_overwrite(quiet.id, Overwrite(server.bot.user.id, member, allow=ping))
    assert "You cannot ping that role there" in await subscribe(server, channel=quiet, role=role)
    server.env.backend.set_overwrite(quiet.id, Overwrite(server.admin.id, member, allow=ping))
    assert "I will post" in await subscribe(server, channel=quiet, role=role)


async def test_a_post_that_is_held_up_pings_only_the_role_chosen_last(server, game):
    await subscribe(server, role=server.guild.create_role("sailors", mentionable=True))
    deny(server, server.channel, "embed_links")
    await wait(server, 2)
    deny(server, server.channel)
    await subscribe(server)
    await wait(server, 1)
    assert [post.content for post in posts(server.channel)] == [""]


async def test_a_thread_gets_its_post_until_it_is_locked(server, game):
    backend = server.env.backend
    thread = ChannelHandle(server.env, server.guild, backend.create_thread(server.channel.id, "news", server.admin.id))
    deny(server, server.channel, "send_messages", "manage_threads")  # a thread needs neither
    await subscribe(server, channel=thread)
    await wait(server, 2)
    assert len(posts(thread)) == 1
    backend.edit_channel(thread.id, {}, thread_metadata={"locked": True, "archived": True})
    assert "Paused: the thread is locked" in await server.say("digest list")


async def test_a_deleted_channel_or_a_lost_permission_pauses_only_its_own_digest(server, game):
    deleted, muted, fine = (server.guild.create_text_channel(name) for name in ("deleted", "muted", "fine"))
    for channel in (deleted, muted, fine):
        await subscribe(server, channel=channel)
    server.env.backend.delete_channel(deleted.id)
    deny(server, muted, "send_messages")
    await wait(server, 2)
    assert (len(posts(muted)), len(posts(fine))) == (0, 1)
    listed = await server.say("digest list")
    assert f"{deleted.mention}\n-# ⏸️ Paused: the channel was deleted" in listed
    assert f"{muted.mention}\n-# ⏸️ Paused: I lack the Send Messages" in listed

    deny(server, muted)
    await wait(server, 1)
    assert (len(posts(muted)), len(posts(fine))) == (1, 1)
    assert (await server.say("digest list")).count("Paused") == 1
    await server.ask("digest remove", game="Harbor Rats", channel=fine)
    assert await stored(server) == [2, 1]


async def test_a_refusal_by_discord_pauses_and_a_server_error_does_not(server, game):
    await subscribe(server)
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await wait(server, 2)
    assert "Paused: AutoMod blocked the post" in await server.say("digest list")
    await wait(server, 3)
    assert len(posts(server.channel)) == 1 and "Paused" not in await server.say("digest list")


@pytest.fixture
def unrecorded_send(monkeypatch):
    """The first post goes out, and the write that says so fails."""
    arrived = Outbox.arrived

    async def fail_once(*_):
        monkeypatch.setattr(Outbox, "arrived", arrived)
        raise StorageError("The disk is full.")

    monkeypatch.setattr(Outbox, "arrived", fail_once)


async def test_a_post_whose_arrival_was_not_recorded_is_not_sent_again(server, game, unrecorded_send, caplog):
    await subscribe(server)
    await wait(server, 2)
    assert (len(posts(server.channel)), await stored(server)) == (1, [1, 1])
    caplog.clear()
    await server.restart(after=5 * HOUR)  # simcord ignores nonces, as Discord does by then
    assert (len(posts(server.channel)), await stored(server)) == (1, [1, 0])


async def test_without_history_a_doubtful_post_waits(server, game, unrecorded_send, caplog):
    await subscribe(server)
    await wait(server, 2)
    caplog.clear()
    deny(server, server.channel, "read_message_history")
    await wait(server, 2)
    assert "Paused: I lack the Read Message History" in await server.say("digest list")
    deny(server, server.channel)
    await wait(server, 2)
    assert (len(posts(server.channel)), await stored(server)) == (1, [1, 0])


async def test_a_long_outage_is_made_up_with_one_post(server, game):
    await subscribe(server)
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await wait(server, 2)
    game.reviews.append(review(999, "The new harbour map is lovely at night.", time.time() + DAY))
    await server.restart(after=9 * DAY)
    await wait(server, 3)
    (post,) = posts(server.channel)
    assert "lovely at night" in text_of(post)


async def test_a_post_waits_three_hours_for_steam_and_then_goes_out(server, game, steam):
    await subscribe(server)
    steam.outage = 503
    await wait(server, 4)
    assert posts(server.channel) == []
    await wait(server, 1)
    assert len(posts(server.channel)) == 1


async def test_leaving_a_server_deletes_its_data_and_an_outage_does_not(server, game):
    await subscribe(server)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await wait(server, 2)
    assert await stored(server) == [1, 1]
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert await stored(server) == [0, 0]


async def test_a_server_that_was_left_while_offline_is_forgotten(server, game):
    await subscribe(server)
    await server.restart(meanwhile=lambda: server.env.backend.remove_guild(server.guild.id))
    assert await stored(server) == [0, 0]


async def test_an_adult_only_game_is_posted_only_while_the_channel_is_age_restricted(server, game):
    game.adult_only = True
    after_dark = server.guild.create_text_channel("after-dark")
    assert "adult-only" in await subscribe(server)
    assert "I will post" in await subscribe(server, channel=after_dark)
    server.env.backend.edit_channel(after_dark.id, {"name": "for-all"})
    await wait(server, 2)
    assert posts(after_dark) == [] and "Paused: the game is adult-only" in await server.say("digest list")


async def test_subscriptions_are_limited_for_each_server(server, game, monkeypatch):
    monkeypatch.setattr("gamesum.posts.subscriptions.SUBSCRIPTIONS_PER_SERVER", 1)
    await subscribe(server)
    assert "Sorry, a server can have" in await subscribe(server, channel=server.guild.create_text_channel("more"))
    assert "daily at 07" in await subscribe(server, time="7")  # changing one takes no more room


async def test_a_process_posts_and_forgets_only_for_its_own_shards(server, game, service):
    await subscribe(server)
    own = (server.guild.id >> 22) % 2
    await server.restart(after=3 * HOUR, shard_count=2, shard_ids=[1 - own])
    assert await stored(server) == [1, 0]
    await server.restart(shard_count=2, shard_ids=[own])
    assert len(posts(server.channel)) == 1
