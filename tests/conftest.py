"""Keeps every test away from the user's database and from the real Steam. Child processes inherit the settings."""

import os
import socket

import pytest

from gamesum.service import Service
from gamesum.settings import Settings
from tests.postgres import POSTGRES_URL, new_postgres_database
from tests.steam_standin import SteamStandin


@pytest.fixture(scope="session")
def closed_port():
    """Ours, so that nothing else can come to listen on it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory, closed_port):
    for name in [name for name in os.environ if name.startswith("GAMESUM_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GAMESUM_DATABASE_URL", f"sqlite:///{tmp_path_factory.mktemp('database') / 'gamesum.db'}")
    for name in ("GAMESUM_STEAM_API_URL", "GAMESUM_STEAM_STORE_URL"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{closed_port}")
    monkeypatch.setattr("gamesum.steam.http.RETRY_SECONDS", 0.001)


@pytest.fixture
def steam(isolated, monkeypatch):
    """A running stand-in with no games, which the environment's settings point at."""
    with SteamStandin() as standin:
        for name, value in standin.environment.items():
            monkeypatch.setenv(name, value)
        yield standin


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"])
def database_url(request, isolated, monkeypatch):
    """An empty database of each kind, which the environment's settings point at."""
    if request.param == "sqlite":
        yield os.environ["GAMESUM_DATABASE_URL"]
        return
    with new_postgres_database() as url:
        monkeypatch.setenv("GAMESUM_DATABASE_URL", url)
        yield url


@pytest.fixture
async def service(request, steam):
    """On the stand-in and SQLite, or on both databases if the test also asks for `database_url`."""
    if "database_url" in request.fixturenames:
        request.getfixturevalue("database_url")
    async with Service(Settings.from_environment()) as opened:
        yield opened
