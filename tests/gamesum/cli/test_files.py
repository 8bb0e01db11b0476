"""The commands that store nothing."""

import csv
import gzip
import io
import json
import os
from pathlib import Path

import pytest

from gamesum.aspects import ASPECTS
from gamesum.cli.app import COMMANDS
from tests.steam_standin import review

NAMES = [name for _, names in COMMANDS.values() for name in names]


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help_with_an_example(gamesum, name):
    ran = gamesum(name, "--help")
    assert ran.status == 0
    assert f"gamesum {name}" in ran.out.partition("Example")[2]


def test_the_help_lists_every_command(gamesum):
    assert set(NAMES) <= set(gamesum("--help").out.split())
    assert gamesum("--version").out.startswith("gamesum 0.")


@pytest.mark.parametrize(
    ("form", "mark"), [("text", "\nCons\n"), ("markdown", "## Cons"), ("json", '"cons"'), ("html", "<details>")]
)
def test_the_demo_says_that_it_is_invented(gamesum, form, mark):
    status, out, err = gamesum("demo", "--format", form)
    assert (status, err) == (0, "")
    assert mark in out
    assert "invented for this demo" in out


def test_the_demos_reviews_give_its_digest(gamesum):
    Path("rats.jsonl").write_text(gamesum("demo", "--reviews").out, "utf-8")
    own = gamesum("summary", "--file", "rats.jsonl", "--name", "Harbor Rats", "-f", "json").json
    assert own["cons"] == gamesum("demo", "-f", "json").json["cons"] != []


def test_the_public_form_of_a_summary(gamesum, file, reviews):
    digest = gamesum("summary", "--file", file, "--format", "json").json
    texts = {each["recommendationid"]: each["review"] for each in reviews}
    assert (digest["game"]["app_id"], digest["game"]["name"], digest["reviews"]) == (None, "reviews", 120)
    assert "audio" in {point["aspect"] for point in digest["pros"]}
    assert "servers" in {point["aspect"] for point in digest["cons"]}
    for point in digest["pros"] + digest["cons"]:
        assert 0 < len(point["label"]) <= 60
        assert point["terms"]
        assert point["share"] == pytest.approx(point["reviews"] / 120)
        assert point["status"] in (None, "new", "ongoing", "fading", "gone")
        assert point["quote"]["text"] in texts[point["quote"]["review_id"]]
        assert point["quote"]["url"] is None
    for tally in digest["aspects"]:
        assert tally["aspect"] in ASPECTS
        assert tally["positive"] + tally["neutral"] + tally["negative"] > 0
        assert sum(tally["weighted"][side] for side in ("positive", "neutral", "negative")) == pytest.approx(1)
    assert not Path(os.environ["GAMESUM_DATABASE_URL"].removeprefix("sqlite:///")).exists()


def test_an_app_id_gives_links(gamesum, file):
    digest = gamesum("summary", "--file", file, "--app-id", 10, "--name", "Moss", "-f", "json").json
    assert digest["game"]["name"] == "Moss"
    assert digest["pros"][0]["quote"]["url"].endswith("/recommended/10/")


def test_neither_the_name_nor_the_layout_of_a_file_changes_its_digest(gamesum, file, reviews):
    table = io.StringIO()
    rows = [
        [r["recommendationid"], r["review"], str(r["voted_up"]).upper(), r["timestamp_created"], r["votes_up"], 914]
        for r in reviews[::-1]
    ]
    header = ["ID", "Review", "Recommended", "Date", "Helpful", "Minutes played"]
    csv.writer(table, delimiter=";").writerows([["Our reviews"], [], header, [""] * 6, *rows])
    Path("servers crash music.csv.gz").write_bytes(gzip.compress(table.getvalue().encode("utf-8-sig")))
    clean, saved = (gamesum("summary", "--file", path, "-f", "json") for path in (file, "servers crash music.csv.gz"))
    assert saved.json | {"game": None} == clean.json | {"game": None}
    assert "Skipped above the table: line 1" in saved.err


def test_analyze_gives_a_line_for_each_review_in_order(gamesum, save):
    texts = ["The soundtrack is beautiful.", "", "Очень хорошая игра, всем советую", "The servers are terrible."]
    path = save([{"recommendationid": f"r{n}", "review": text} for n, text in enumerate(texts)])
    path.write_text(path.read_text() + "{broken\n")
    status, out, err = gamesum("analyze", path)
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, [line["id"] for line in lines]) == (0, ["r0", "r1", "r2", "r3"])
    found = [[(o["aspect"], o["polarity"], o["text"]) for o in line["opinions"]] for line in lines]
    assert ("audio", "positive", texts[0]) in found[0]
    assert found[1] == found[2] == []
    assert ("servers", "negative", texts[3]) in found[3]
    assert all(0 <= line["helpfulness"] <= 1 for line in lines)
    assert "line 5: not valid JSON" in err


def test_hostile_lengths_are_read(gamesum, save):
    texts = ["😀" * 8000, "[" * 8000, "a" * 50_000, "[b]" * 2500, "great " * 8000, "♥" * 8000, ". " * 4000]
    path = save({"review": text} for text in texts)
    assert len(gamesum("analyze", path).out.splitlines()) == len(texts)
    digest = gamesum("summary", "--file", path, "-f", "json").json
    assert digest["reviews"] + sum(digest["set_aside"].values()) == len(texts)


def test_a_count_opens_to_as_many_reviews(gamesum, save, reviews):
    spoiler = review(999, "[spoiler]The servers are terrible and lag horribly for the queen.[/spoiler]", 1.7e9)
    path = save([*reviews, spoiler, review(998, "Terrible servers", 1.7e9, up=False)])
    cons = gamesum("summary", "--file", path, "-f", "json").json["cons"]
    label = next(point["label"] for point in cons if point["aspect"] == "servers")
    behind = gamesum("reviews", "--file", path, label, "-f", "json").json
    texts = {quote["review_id"]: quote["text"] for quote in behind["quotes"]}
    assert len(texts) == behind["point"]["reviews"]
    assert behind["quotes"][0] == behind["point"]["quote"]
    assert (texts["999"], texts["998"]) == ("", "Terrible servers")
    assert "the first 2 of" in gamesum("reviews", "--file", path, "con1", "--limit", 2).out


def test_an_aspect_and_a_period_narrow_the_digest(gamesum, file):
    digest = gamesum("summary", "--file", file, "--aspect", "Servers", "-f", "json").json
    assert {point["aspect"] for point in digest["pros"] + digest["cons"]} == {"servers"}
    assert gamesum("summary", "--file", file, "--period", "recent", "-f", "json").json["reviews"] in (10, 11)


def test_insights_from_a_file(gamesum, file):
    answer = gamesum("ask", "--file", file, "is the music good?", "-f", "json").json
    assert (answer["game"]["name"], answer["verdict"]) == ("reviews", "yes")
    assert "From 120 dated reviews" in gamesum("trend", "--file", file).out
    assert "Its weight is" in gamesum("explain", "--file", file, "7").out
    assert gamesum("export", "--file", file, "--opinions").json[0]["review_id"] == "1"


def test_the_chart_is_saved(gamesum, file):
    assert gamesum("summary", "--file", file, "--chart", "chart.png").status == 0
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
    assert "Give --chart another path" in gamesum("summary", "--file", file, "--chart", "no/chart.png").err


@pytest.mark.parametrize(
    ("arguments", "words", "status"),
    [
        ("summary", "give a GAME, or --file PATH", 2),
        ("summary Moss --file reviews.jsonl", "not both", 2),
        ("summary Moss --sheet Data", "need --file PATH", 2),
        ("summary --file gone.csv", "gone.csv: No such file", 1),
        ("summary --file .", "Check the path", 1),
        ("summary --file reviews.jsonl --aspect weather", "Use one of: gameplay", 1),
        ("trend --file reviews.jsonl --aspect weather", "Choose from gameplay", 2),
        ("summary --file reviews.jsonl --period patch", "--period recent instead", 1),
        ("summary --file reviews.jsonl --chart reviews.jsonl", "must end in .png", 2),
        ("summary --file reviews.jsonl --column text", "FIELD=COLUMN", 2),
        ("import reviews.jsonl", "Add --app-id N and --name TEXT", 1),
        ("import reviews.jsonl --app-id 0 --name Moss", "an app id is the number", 2),
        ("ask Moss is it fun", "Put quotes around", 2),
        ("reviews --file reviews.jsonl weather", "Name one of these: pro1:", 1),
        ("explain --file reviews.jsonl 0", "No review has the id", 1),
        ("export --opinions --history", "Leave out", 2),
        ("refresh", "give either the games, or --all or --stale", 2),
        ("summry", "summary", 2),
    ],
)
def test_a_mistake_names_its_cause(gamesum, file, arguments, words, status):
    ran = gamesum(*arguments.split())
    assert ran.failed_with(words, status), ran


def test_a_fault_of_ours_shows_no_traceback_and_no_secret(gamesum, monkeypatch):
    def fail(*_):
        raise RuntimeError("token hush-hush")

    monkeypatch.setenv("DISCORD_TOKEN", "hush-hush")
    monkeypatch.setattr("gamesum.cli.sources.read_file", fail)
    status, _, err = gamesum("demo")
    assert (status, err.splitlines()[0]) == (1, "Error: Unexpected RuntimeError: token ***")
