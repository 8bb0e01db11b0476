"""`gamesum-bot`, pointed at a stand-in Discord: python -m tests.loopback_bot PORT SECONDS_AHEAD [OPTIONS]"""

import asyncio
import os
import sys
import time
from datetime import UTC, datetime, timedelta
from functools import partialmethod

import discord
import yarl


def only_loopback(event, arguments):
    """Should discord.py ever learn another address, this ends the attempt before a packet leaves."""
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise RuntimeError(f"A test tried to reach {host}")


async def report_stalls(path):
    """Writes down each noticeable delay of the event loop, and the processor time that all threads used meanwhile."""
    with open(path, "a", buffering=1) as report:  # noqa: ASYNC230, PTH123
        while True:
            before, used = time.monotonic(), time.process_time()
            await asyncio.sleep(0.005)
            if (late := time.monotonic() - before - 0.005) > 0.005:
                print(late, time.process_time() - used, file=report)


def run(port, ahead, options):
    sys.addaudithook(only_loopback)
    discord.http.Route.BASE = discord.Asset.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=ahead)
    # The stand-in needs neither Discord's five seconds between shards nor two for its servers to arrive.
    discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.1)
    if stalls := os.environ.get("STALLS_FILE"):
        discord.Client.on_connect = lambda _: report_stalls(stalls)

    from bot.main import main

    main(options)


if __name__ == "__main__":
    run(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
