"""The `gamesum-bot` command."""

import argparse
import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from gamesum.errors import GamesumError
from gamesum.settings import Settings, SettingsError

# sysexits.h. A supervisor must not restart on the first: Discord resets a token after 1,000 logins in a day.
BAD_SETTINGS, TRY_LATER = 78, 75

_GET_TOKEN = "Get one at https://discord.com/developers/applications (your application > Bot > Reset Token)."
_BAD_TOKEN = f"Discord does not accept DISCORD_TOKEN. {_GET_TOKEN}"
# A failed request's error can hold its address, and whoever has that can speak as the bot for 15 minutes.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Covers tracebacks and other libraries' records too."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._redact = settings.redact

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1***", self._redact(super().format(record)))


def _sharding(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gamesum-bot",
        description="Runs the Discord bot, and prints its invite link.",
        epilog="Set DISCORD_TOKEN first. GAMESUM_DATABASE_URL names another database. `gamesum doctor` checks both.",
    )
    parser.add_argument("--shard-count", type=int, metavar="N", help="shards in all (default: Discord's advice)")
    parser.add_argument("--shard-ids", type=int, nargs="+", metavar="ID", help="those this process runs (default: all)")
    options = parser.parse_args(arguments)
    count, ids = options.shard_count, options.shard_ids
    if (count is not None or ids) and not all(0 <= shard < (count or 0) for shard in ids or [0]):
        parser.error("--shard-count must be at least 1, and above each of --shard-ids")
    return options


async def _run(settings: Settings, sharding: argparse.Namespace) -> None:
    import discord

    from bot.client import GamesumBot
    from bot.replies import DISCORD_FAILURES
    from gamesum.service import Service

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with Service(settings, resident=True) as service, GamesumBot(service, **vars(sharding)) as bot:
        await service.games()  # a database that cannot be opened stops the start, not the first command
        gc.freeze()  # a full collection stops the event loop, and need not look at the libraries each time
        try:
            await bot.login(settings.discord_token or "")
            print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
            await bot.connect()
        except discord.LoginFailure:
            raise SettingsError(_BAD_TOKEN) from None
        except discord.ConnectionClosed as error:
            if error.code == 4004:
                raise SettingsError(_BAD_TOKEN) from None
            if error.code in (4010, 4011):
                raise SettingsError("Discord refused the shards. Leave out --shard-count, or raise it.") from None
            raise GamesumError(f"Discord closed the connection (code {error.code}). Start the bot again.") from None
        except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
            raise GamesumError(f"Cannot reach Discord ({error}). Check the network and try again.") from None


def _leave(message: str, code: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> None:
    sharding = _sharding(arguments)
    try:
        settings = Settings.from_environment()
    except SettingsError as error:
        _leave(str(error), BAD_SETTINGS)
    if not settings.discord_token:
        _leave(f"Set DISCORD_TOKEN to your bot's token. {_GET_TOKEN}", BAD_SETTINGS)
    if not (settings.discord_token.isascii() and settings.discord_token.isprintable()):
        _leave(_BAD_TOKEN, BAD_SETTINGS)
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # After each of its system calls, the event loop waits this long for any busy thread. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run(settings, sharding))
    except GamesumError as error:
        _leave(settings.redact(str(error)), BAD_SETTINGS if isinstance(error, SettingsError) else TRY_LATER)
    except Exception:
        logging.getLogger(__name__).exception("The bot stopped")
        sys.exit(1)
