import json

import pytest

from tests.steam_standin import kraken_reviews


@pytest.fixture
def reviews():
    return kraken_reviews()


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_a_digest_names_the_games_own_terms_and_its_rival(gamesum, imported, form):
    shown = " ".join(gamesum("summary", imported, "--format", form).out.replace("\\", "").split())
    assert "Most talked about: netcode (20 reviewers, mostly criticised), Kraken (10, mostly praised)" in shown
    assert (
        "Players compare it to Sea of Thieves (10 reviewers; most who choose prefer Sea of Thieves, 10 to 0)" in shown
    )


def test_a_file_and_a_stored_game_agree_and_leave_out_praise_of_another_game(gamesum, imported, file):
    stored = gamesum("summary", imported, "-f", "json").json
    read = gamesum("summary", "--file", file, "--name", imported, "-f", "json").json
    assert all(stored[field] == read[field] and stored[field] for field in ("terms", "compared_to", "aspects"))
    assert not [tally for tally in stored["aspects"] if tally["aspect"] in ("story", "audio") and tally["positive"]]


def test_a_term_narrows_the_digest_and_the_reviews_behind_it(gamesum, imported):
    digest = gamesum("summary", imported, "--aspect", "Net Code", "-f", "json").json
    assert (digest["about"]["term"], digest["about"]["negative"], digest["pros"]) == ("netcode", 20, [])
    behind = gamesum("reviews", imported, "con1", "--aspect", "netcode", "-f", "json").json
    assert len(behind["quotes"]) == digest["cons"][0]["reviews"]
    assert gamesum("summary", imported, "--aspect", "parrots").failed_with("its own terms: netcode, Kraken")
    assert gamesum("summary", imported, "--aspect", "x" * 41).failed_with("at most 40 letters")


def test_analyze_gives_each_opinion_its_term(gamesum, save):
    file = save([{"review": "The netcode is terrible."}, {"review": "I love this game."}])
    lines = map(json.loads, gamesum("analyze", file).out.splitlines())
    assert [{opinion["term"] for opinion in line["opinions"]} for line in lines] == [{"netcode"}, {None}]
