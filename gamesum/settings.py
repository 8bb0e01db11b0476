"""What the operator sets in the environment."""

import os
from collections.abc import Mapping
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct, field

from gamesum.errors import GamesumError

_WebAddress = Annotated[str, Meta(pattern=r"^https?://[^\s/]+")]


class SettingsError(GamesumError):
    """A setting is missing or malformed."""


def _default_database_url() -> str:
    from platformdirs import user_data_path

    return f"sqlite:///{user_data_path('gamesum', appauthor=False) / 'gamesum.db'}"


class Settings(Struct, frozen=True, kw_only=True):
    database_url: str = field(name="GAMESUM_DATABASE_URL", default_factory=_default_database_url)
    steam_api_url: _WebAddress = field(name="GAMESUM_STEAM_API_URL", default="https://api.steampowered.com")
    steam_store_url: _WebAddress = field(name="GAMESUM_STEAM_STORE_URL", default="https://store.steampowered.com")
    # Requests in five minutes to each Steam host, for all the processes on one database together.
    steam_budget: Annotated[int, Meta(ge=3)] = field(name="GAMESUM_STEAM_BUDGET", default=150)
    discord_token: str | None = field(name="DISCORD_TOKEN", default=None)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """An empty variable counts as not set."""
        given = {name: value.strip() for name, value in environment.items() if value.strip()}
        try:
            return msgspec.convert(given, cls, strict=False)
        except msgspec.ValidationError as error:
            problem, _, name = str(error).partition(" - at `$.")
            expected = "an address that starts with http:// or https://" if "regex" in problem else "a number from 3 up"
            raise SettingsError(f"{name.rstrip('`')} must be {expected}. Correct it or unset it.") from None

    def redact(self, text: str) -> str:
        """`text` without the token or the database password. Log formatters pass each line through this."""
        from db.address import without_passwords

        if self.discord_token:
            text = text.replace(self.discord_token, "***")
        return without_passwords(text, self.database_url)

    def __repr__(self) -> str:
        return "Settings(...)"  # keeps the secrets out of tracebacks and logs
