import pytest

from gamesum.settings import Settings, SettingsError


def test_an_empty_variable_is_not_set():
    settings = Settings.from_environment(
        {"GAMESUM_DATABASE_URL": " ", "DISCORD_TOKEN": "", "GAMESUM_STEAM_BUDGET": "9"}
    )
    assert (settings.discord_token, settings.steam_budget) == (None, 9)
    assert settings.database_url.startswith("sqlite:///") and settings.database_url.endswith("gamesum.db")


@pytest.mark.parametrize(
    ("name", "value"),
    [("GAMESUM_STEAM_API_URL", "steam"), ("GAMESUM_STEAM_BUDGET", "2"), ("GAMESUM_STEAM_BUDGET", "x")],
)
def test_a_malformed_setting_is_named(name, value):
    with pytest.raises(SettingsError, match=f"^{name} must be"):
        Settings.from_environment({name: value})


def test_secrets_are_kept_out_of_logs():
    url = "postgresql://gamesum:hunter%2F2@127.0.0.1/gamesum"
    settings = Settings.from_environment({"GAMESUM_DATABASE_URL": url, "DISCORD_TOKEN": "abc.def"})
    line = f"{url} hunter/2 Bot abc.def {settings!r} {settings}"
    assert settings.redact(line) == "postgresql://gamesum:***@127.0.0.1/gamesum *** Bot *** Settings(...) Settings(...)"
    assert "hunter" not in repr(settings)
