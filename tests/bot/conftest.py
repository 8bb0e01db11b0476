import time
from datetime import UTC, datetime

import pytest
from simcord.backend import serializers

from tests.simulated_server import simulated_server
from tests.steam_standin import invented_reviews

SIMCORD_START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # a Thursday


@pytest.fixture
async def server(service, monkeypatch, caplog):
    """Everything runs on simcord's clock. The bot's rounds are hourly, so that a day passes quickly."""
    monkeypatch.setattr("bot.client._ROUND_SECONDS", 3600)
    monkeypatch.setattr(time, "time", lambda: SIMCORD_START)
    # simcord has no age-restricted channels of its own.
    plain = serializers.channel_payload
    monkeypatch.setattr(
        serializers, "channel_payload", lambda backend, one: plain(backend, one) | {"nsfw": one.name == "after-dark"}
    )
    async with simulated_server(service) as running:
        monkeypatch.setattr(time, "time", lambda: running.env.now().timestamp())
        yield running
    # The bot answers for its own failures, so simcord does not see them.
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def game(steam, server):
    """On Steam, and not yet stored."""
    return steam.add_game(10, "Harbor Rats", invented_reviews(150))


@pytest.fixture(autouse=True)
def quick_charts(request, monkeypatch):
    """Drawing is most of these tests' time, so only those that ask for `real_charts` do it."""
    if "real_charts" not in request.fixturenames:

        async def draw(*_):
            return b"chart"

        monkeypatch.setattr("bot.charts.Charts.draw", draw)


@pytest.fixture
def real_charts():
    pass
