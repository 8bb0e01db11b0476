"""A stand-in for Discord's REST API and gateway on loopback, and the real bot as a process that talks to it.

It checks what simcord lets through: nonces, and the sizes of a message.
"""

import asyncio
import itertools
import json
import os
import sys
import time
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
from aiohttp import web

from gamesum.posts.claims import Claims
from gamesum.posts.schedule import Schedule
from gamesum.posts.subscriptions import Subscriptions
from gamesum.posts.values import Reach

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.standin.this-is-no-real-token-0123456789"
BOT = {"id": "100000000000000001", "username": "gamesum", "discriminator": "0", "avatar": None, "bot": True}
NONCE_SECONDS = 180
EVERYTHING = str(discord.Permissions.all().value)
_DISCORD_EPOCH = 1_420_070_400


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(embed, components):
    """Discord's documented limits, on the payload as it is sent."""
    fields = embed.get("fields", [])
    texts = [(embed.get("title", ""), 256), (embed.get("description", ""), 4096)]
    texts += [(embed.get("footer", {}).get("text", ""), 2048)]
    texts += [pair for field in fields for pair in ((field["name"], 256), (field["value"], 1024))]
    assert all(units(text) <= limit for text, limit in texts)
    assert 0 < sum(units(text) for text, _ in texts) <= 6000
    assert len(fields) <= 25 and all(field["name"].strip() and field["value"].strip() for field in fields)
    assert len(components) <= 5 and all(1 <= len(row["components"]) <= 5 for row in components)
    controls = [control for row in components for control in row["components"]]
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert 1 <= units(control["custom_id"]) <= 100 and units(control.get("label", "")) <= 80
        if options := control.get("options", [] if control["type"] == 2 else None):
            assert len({option["value"] for option in options}) == len(options) <= 25
            assert all(1 <= units(option[key]) <= 100 for option in options for key in ("label", "value"))
            assert all(units(option.get("description", "")) <= 100 for option in options)
        else:
            assert control["type"] == 2, "a menu needs an option"


def guild_of(channel):
    return channel >> 22 << 22


def _json(data, status=200):
    # discord.py parses a reply only when its type has no charset.
    return web.Response(body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json"})


async def _payload(request):
    if request.content_type != "multipart/form-data":
        return await request.json()
    form = await request.post()
    return json.loads(form["payload_json"]) | {"files": [part.file.read() for key, part in form.items() if "[" in key]}


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110 - what is waited for happens in another process
            await asyncio.sleep(0.02)
    return found


class DiscordStandIn:
    """One server for each shard. `channels` lists the first text channel of each, then the second, and so on."""

    def __init__(self, shards=1, channels_each=1):
        self.guilds = [(1000 * shards + shard) << 22 for shard in range(shards)]
        self.channels = [guild + 1 + number for number in range(channels_each) for guild in self.guilds]
        self.ahead = 0  # seconds by which this Discord, and bots started from now on, run ahead of the real clock
        self.messages = []
        self.commands = []
        self.syncs = 0
        self.logins = 0
        self.sockets = {}
        self.acknowledged = {}  # interaction id -> seconds taken
        self.answers = {}  # interaction id -> its reply's successive payloads
        self.before_send = self.after_send = None  # coroutine functions; a true result drops the request
        self.gateway_refusal = None  # a close code
        self._asked = {}
        self._counter = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._where),
                web.route("*", "/api/applications/{application}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.patch("/api/webhooks/{application}/{token}/messages/@original", self._edit),
                web.get("/api/channels/{channel}/messages", self._history),
                web.post("/api/channels/{channel}/messages", self._send),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @asynccontextmanager
    async def bot(self, log: Path, *arguments, **environment):
        """Runs `gamesum-bot` against this stand-in, with its output appended to `log`."""
        self.sockets.clear()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GAMESUM_", "DISCORD_"))}
        with log.open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.loopback_bot", str(self.port), str(self.ahead), *arguments),
                cwd=Path(__file__).parent.parent,
                env=inherited | {"DISCORD_TOKEN": TOKEN} | environment,
                stdout=output,
                stderr=output,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def subscribe_all(self, service, game):
        """Gives every channel a weekly post of a stored game, moves the clock to when they are due, and gives that."""
        claims = Claims(service, lambda: Reach(int(BOT["id"])), lambda: int(self._now()))
        for channel in self.channels:
            due = await Subscriptions(claims).add(
                guild_of(channel), channel, game, Schedule(0, "UTC", 0), role_id=None, always=True
            )
        self.ahead = due - int(time.time())
        return due

    async def slash(self, name, *, user=7, shard=0, **options):
        """Sends a command as a member who may do everything, and returns the interaction's id."""
        name, *subcommand = name.split()
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        identity = str(self._snowflake())
        person = {"id": str(user), "username": "player", "discriminator": "0", "avatar": None}
        interaction = {
            "id": identity,
            "token": identity,
            "application_id": BOT["id"],
            "type": 2,
            "version": 1,
            "data": {"id": "1", "name": name, "type": 1, "options": given},
            "guild_id": str(self.guilds[shard]),
            "channel_id": str(self.channels[shard]),
            "channel": self._channel(self.channels[shard]),
            "member": self._member(person) | {"permissions": EVERYTHING},
            "app_permissions": EVERYTHING,
            "authorizing_integration_owners": {"0": str(self.guilds[shard])},
            "attachment_size_limit": 10 << 20,
        }
        self._asked[identity] = time.monotonic()
        await self._dispatch(self.sockets[shard], "INTERACTION_CREATE", interaction)
        return identity

    async def answer(self, identity, seconds=60):
        """The reply once it is final, which is when it no longer shows progress."""

        def final():
            last = self.answers.get(identity, [None])[-1]
            return last if last and "⏳" not in last["embeds"][0].get("description", "") else None

        return await until(final, seconds)

    def _now(self):
        return time.time() + self.ahead

    def _snowflake(self):
        return (int((self._now() - _DISCORD_EPOCH) * 1000) << 22) + next(self._counter)

    def _member(self, user):
        return {"user": user, "roles": [], "joined_at": "2026-01-01T00:00:00+00:00", "flags": 0}

    def _channel(self, channel):
        place = {"id": str(channel), "guild_id": str(guild_of(channel))}
        return place | {"type": 0, "name": "general", "position": 0, "permission_overwrites": []}

    def _message(self, channel, payload):
        assert_within_limits(payload["embeds"][0], payload.get("components", []))
        return {
            "id": str(self._snowflake()),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "timestamp": datetime.fromtimestamp(self._now(), UTC).isoformat(),
            "edited_timestamp": None,
            "content": payload.get("content") or "",
            "embeds": payload["embeds"],
            "components": payload.get("components", []),
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{key: [] for key in ("attachments", "mentions", "mention_roles")},
        }

    async def _me(self, request):
        self.logins += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return _json(BOT)

    async def _application(self, _):
        unused = dict.fromkeys(("description", "verify_key", "icon", "bot_public", "bot_require_code_grant"))
        return _json({"id": BOT["id"], "name": "gamesum", "owner": BOT, "flags": 0} | unused)

    async def _where(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return _json({"url": url, "shards": len(self.guilds), "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            self.syncs += 1
            made = {"id": "1", "application_id": BOT["id"], "version": "1"}
            self.commands = [command | made for command in await request.json()]
        return _json(self.commands)

    async def _callback(self, request):
        identity = request.match_info["id"]
        self.acknowledged[identity] = time.monotonic() - self._asked[identity]
        return _json({"interaction": {"id": identity, "type": 2}})

    async def _edit(self, request):
        payload = await _payload(request)
        message = self._message(self.channels[0], payload)
        self.answers.setdefault(request.match_info["token"], []).append(payload)
        return _json(message)

    async def _history(self, request):
        after, channel = int(request.query.get("after", 0)), request.match_info["channel"]
        later = [sent for sent in self.messages if sent["channel_id"] == channel and int(sent["id"]) > after]
        return _json(later[: int(request.query["limit"])][::-1])

    async def _send(self, request):
        try:
            payload = await _payload(request)
        except ConnectionResetError:  # the bot was killed in the middle of it
            return web.Response(status=400)
        assert payload["enforce_nonce"] and len(payload["nonce"]) <= 25
        if self.before_send and await self.before_send():
            return web.Response(status=503)
        for sent in self.messages:
            if sent["nonce"] == payload["nonce"] and self._now() - sent["at"] < NONCE_SECONDS:
                return _json(sent)
        message = self._message(request.match_info["channel"], payload) | {"nonce": payload["nonce"], "at": self._now()}
        self.messages.append(message)
        if self.after_send and await self.after_send():
            return web.Response(status=503)
        return _json(message)

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._counter), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2 and self.gateway_refusal:
                await socket.close(code=self.gateway_refusal)
            elif sent["op"] == 2:
                await self._identify(socket, sent["d"])
        return socket

    async def _identify(self, socket, identify):
        self.intents = discord.Intents._from_value(identify["intents"])
        shard = identify["shard"][0]
        guild = str(self.guilds[shard])
        ready = {
            "user": BOT,
            "guilds": [{"id": guild, "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": identify["shard"],
            "application": {"id": BOT["id"], "flags": 0},
        }
        await self._dispatch(socket, "READY", ready)
        everyone = {"id": guild, "name": "@everyone", "permissions": EVERYTHING, "position": 0, "colors": {}}
        channels = [self._channel(channel) for channel in self.channels if guild_of(channel) == self.guilds[shard]]
        contents = {"channels": channels, "roles": [everyone], "members": [self._member(BOT)]}
        await self._dispatch(socket, "GUILD_CREATE", {"id": guild, "name": "Harbour", "unavailable": False} | contents)
        self.sockets[shard] = socket
