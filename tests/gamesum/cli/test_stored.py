"""The commands that use the database and Steam."""

import csv
import io
import time
from pathlib import Path

import pytest

from tests.steam_standin import DAY, invented_reviews


@pytest.fixture
def rats(steam, reviews):
    return steam.add_game(10, "Harbor Rats", reviews)


@pytest.fixture
def two_days_pass(monkeypatch):
    now = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: now() + 2 * DAY)


def stored(gamesum):
    return {each["game"]["name"]: each["reviews"] for each in gamesum("list", "-f", "json").json}


@pytest.mark.parametrize("query", ["harbor rats", "10", "https://store.steampowered.com/app/10/Harbor_Rats/"])
def test_a_game_is_fetched_once(gamesum, steam, rats, query):
    digest = gamesum("summary", query, "-f", "json").json
    assert (digest["game"]["app_id"], digest["game"]["name"], digest["reviews"]) == (10, "Harbor Rats", 120)
    requests = steam.count()
    assert gamesum("summary", query, "-f", "json").json == digest
    assert steam.count() == requests


def test_an_old_summary_is_shown_and_then_refreshed(gamesum, steam, rats, two_days_pass):
    gamesum("summary", "10")
    rats.reviews += invented_reviews(5, first=500, start=time.time(), end=time.time() + DAY)
    two_days_pass()
    steam.outage = 503
    status, out, err = gamesum("summary", "10")
    assert status == 0
    assert "refreshed 2 days ago" in " ".join(out.split())
    assert "refreshing it failed" in err
    steam.outage, requests = None, steam.count()
    assert gamesum("export", "--opinions").json
    assert steam.count() == requests
    assert gamesum("summary", "10", "-f", "json").json["reviews"] == 120
    assert stored(gamesum) == {"Harbor Rats": 125}


def test_steam_is_down_or_has_no_such_game(gamesum, steam, rats):
    assert gamesum("summary", "Moss").failed_with('no game called "Moss"')
    steam.outage = "html"
    assert gamesum("summary", "Harbor Rats").failed_with("Steam")
    assert stored(gamesum) == {}


def test_a_tie_is_put_to_the_user(gamesum, steam, rats, at_a_terminal):
    steam.add_game(20, "Harbor Rats", invented_reviews(10, first=500), year=2006)
    assert gamesum("summary", "Harbor Rats").failed_with("20 for Harbor Rats (2006)")
    at_a_terminal("9", "2")
    ran = gamesum("summary", "Harbor Rats", "-f", "json")
    assert ran.json["game"]["app_id"] == 20
    assert "Give a number from 1 to 2" in ran.err


def test_an_imported_game_works_offline_and_matches_its_file(gamesum, imported, file):
    own = gamesum("summary", imported, "-f", "json").json
    from_file = gamesum("summary", "--file", file, "--app-id", 10, "--name", imported, "-f", "json").json
    assert [own[key] for key in ("pros", "cons", "aspects")] == [from_file[key] for key in ("pros", "cons", "aspects")]
    assert "nothing new" in gamesum("import", file, "--app-id", 10, "--name", imported).out
    assert stored(gamesum) == {imported: 120}
    assert gamesum("list").out.split()[-7:] == ["10", "Harbor", "Rats", "120", "just", "now", "imported"]


def test_a_file_may_name_its_games(gamesum):
    Path("two.csv").write_text("app_id,app_name,review\n10,Rats,Lovely music\n20,Moss,Awful servers\n20,Moss,Dull\n")
    assert gamesum("import", "two.csv").failed_with("Pick one with --game")
    assert gamesum("import", "two.csv", "--game", "moss").out.startswith("Moss (app 20): 2 new")
    assert stored(gamesum) == {"Moss": 2}


def test_periods_and_evidence(gamesum, rats):
    rats.add_patch("Patch 1.4", time.time() - 100 * DAY, tags=["patchnotes"])
    digest = gamesum("summary", "10", "--period", "patch", "-f", "json").json
    assert digest["period"].startswith("since Patch 1.4")
    assert digest["reviews"] == 33
    behind = gamesum("reviews", "10", "pro1", "--period", "patch", "-f", "json").json
    assert len(behind["quotes"]) == digest["pros"][0]["reviews"]
    assert "Its weight is" in gamesum("explain", "10", behind["quotes"][0]["review_id"]).out
    assert "more quote" in gamesum("summary", "10", "--aspect", "audio", "-f", "html").out


def test_compare_ask_and_trend(gamesum, steam, rats):
    steam.add_game(20, "Moss", invented_reviews(120, first=500, recommended=0.1))
    assert gamesum("compare", "10", "Moss", "-f", "json").json["matchups"][0]["winner"] == "first"
    assert gamesum("compare", "10", "Moss", "--chart", "both.png").out.startswith("Harbor Rats and Moss")
    assert Path("both.png").read_bytes().startswith(b"\x89PNG")
    assert gamesum("compare", "10", "Harbor Rats").failed_with("two different games")
    assert gamesum("ask", "10", "is the music good?", "-f", "json").json["verdict"] == "yes"
    assert "complain about servers" in gamesum("trend", "Moss", "--aspect", "servers").out


def test_refresh_goes_on_past_a_failure(gamesum, steam, rats, two_days_pass):
    steam.add_game(20, "Moss", invented_reviews(10, first=500))
    status, out, err = gamesum("refresh", "Nothing Like It", "10", "Moss")
    assert (status, len(out.splitlines())) == (1, 2)
    assert "Nothing Like It failed" in err
    assert "1 of 3 games failed" in err
    assert gamesum("refresh", "--stale") == (0, "No stored game needs refreshing.\n", "")

    rats.reviews += invented_reviews(5, first=600, start=time.time(), end=time.time() + DAY)
    two_days_pass()
    steam.outage = 500
    assert gamesum("refresh", "--all").failed_with("2 of 2 games failed. Nothing stored was lost")
    steam.outage = None
    status, out, _ = gamesum("refresh", "--stale")
    assert (status, [line[:5] for line in out.splitlines()]) == (0, ["[1/2]", "[2/2]"])
    assert "Harbor Rats (app 10): 5 new" in out


def test_remove_guesses_nothing(gamesum, imported):
    assert gamesum("remove", "Harbor").failed_with("Harbor Rats")
    assert stored(gamesum) == {imported: 120}
    assert gamesum("remove", "harbor rats") == (0, "Removed Harbor Rats (app 10).\n", "")
    assert "0 stored games" in gamesum("list").out


@pytest.mark.parametrize(("typed", "left"), [("n", 1), ("y", 0)])
def test_remove_asks_first(gamesum, imported, at_a_terminal, typed, left):
    at_a_terminal(typed)
    assert "Delete Harbor Rats (app 10)" in gamesum("remove", "10").err
    assert len(stored(gamesum)) == left


def test_export(gamesum, imported, save):
    gamesum("import", save(invented_reviews(3, first=500), "more.jsonl"), "--app-id", 10, "--name", imported)
    assert [digest["reviews"] for digest in gamesum("export").json] == [123]
    assert [digest["reviews"] for digest in gamesum("export", imported, "--history").json] == [123, 120]
    rows = list(csv.DictReader(io.StringIO(gamesum("export", "--opinions", "-f", "csv").out.lstrip("\ufeff"))))
    assert len({row["reviewer"] for row in rows}) == 123
    assert all(row["game"] == imported and row["aspect"] and row["polarity"] and row["time"] for row in rows)
    assert gamesum("export", "-f", "markdown").out.startswith("# Harbor Rats")
    assert gamesum("export", "Moss").failed_with("is not stored")


def test_backup_and_restore(gamesum, imported):
    before = gamesum("summary", imported, "-f", "json").json
    assert "1 game with 120 reviews" in gamesum("backup", "saved.gz").out
    assert gamesum("backup", "saved.gz").failed_with("saved.gz")
    assert gamesum("restore", "saved.gz").failed_with("--replace")
    assert gamesum("restore", "reviews.jsonl", "--replace").failed_with("reviews.jsonl")
    assert stored(gamesum) == {imported: 120}
    gamesum("remove", imported)
    assert "1 game with 120 reviews" in gamesum("restore", "saved.gz").out
    assert gamesum("summary", imported, "-f", "json").json == before


def test_prune_keeps_what_was_imported(gamesum, steam, imported, monkeypatch):
    steam.add_game(20, "Moss", invented_reviews(10, first=500))
    gamesum("summary", "Moss")
    later = time.time() + 100 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert gamesum("prune").out.startswith("Pruned 1 game.")
    assert stored(gamesum) == {imported: 120}


def test_forget(gamesum, steam):
    steam.add_game(20, "Moss", invented_reviews(10, first=500))
    gamesum("summary", "Moss")
    assert gamesum("forget", "76561190000000503").out.startswith("Deleted 1 review by 76561190000000503.")
    assert stored(gamesum) == {"Moss": 9}
    assert gamesum("forget", "503").failed_with("Give a SteamID")


def test_doctor(gamesum, steam, monkeypatch):
    status, out, _ = gamesum("doctor")
    assert (status, out.count("[ok]"), out.count("[warning] Discord token")) == (0, 5, 1)
    monkeypatch.setenv("DISCORD_TOKEN", "hush-hush")
    status, out, err = gamesum("doctor")
    assert (status, err) == (1, "Error: 1 check failed: Discord token.\n")
    assert "hush-hush" not in out


def test_bad_settings(gamesum, monkeypatch, closed_port):
    monkeypatch.setenv("GAMESUM_DATABASE_URL", f"postgresql://rats:hush-hush@127.0.0.1:{closed_port}/games")
    ran = gamesum("list")
    assert ran.failed_with("Error: ")
    assert "hush-hush" not in ran.err
    monkeypatch.setenv("GAMESUM_STEAM_API_URL", "steam")
    assert gamesum("list").failed_with("GAMESUM_STEAM_API_URL must be an address", 78)
