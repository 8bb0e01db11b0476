from gamesum.digest import Game
from gamesum.insights.compare import compare
from gamesum.insights.wording import score_texts, standing_text, winner_text
from tests.gamesum.insights.invented import BAD_MUSIC, CRASH, CREW, FILLER, GAME, GRIND, MUSIC, reviews

OTHER = Game(8, "Canal Cats")


def game(shares, count=1000, **more):
    return reviews(0, 100, count, shares, **more)


def winners(first, second):
    return {matchup.aspect: matchup.winner for matchup in compare(GAME, first, OTHER, second).matchups}


def test_each_game_wins_only_where_it_is_really_ahead():
    first = game({MUSIC: 0.2, CRASH: 0.15, GRIND: 0.1}, up=0.7)
    second = game({MUSIC: 0.05, BAD_MUSIC: 0.05, CRASH: 0.02, GRIND: 0.09}, up=0.9)
    assert winners(first, second) == {"overall": "second", "audio": "first", "bugs": "second", "progression": None}
    assert winners(second, first) == {"overall": "first", "audio": "second", "bugs": "first", "progression": None}
    comparison = compare(GAME, first, OTHER, second)
    thumbs, audio = comparison.matchups[:2]
    assert (winner_text(comparison, thumbs), score_texts(comparison, thumbs)) == ("Canal Cats", ["70%", "90%"])
    assert standing_text(audio.second, 1000) == "5% praise, 5% complain"


def test_the_winner_has_the_higher_score_even_with_the_smaller_part_of_praise():
    comparison = compare(GAME, game({MUSIC: 0.3, BAD_MUSIC: 0.02}), OTHER, game({MUSIC: 0.05}))
    audio = comparison.matchups[1]
    assert (audio.winner, score_texts(comparison, audio)) == ("first", ["+28%", "+5%"])


def test_a_large_gap_in_few_reviews_wins_nothing():
    first, second = game({MUSIC: 0.4}, 12, up=0.9), game({BAD_MUSIC: 0.3}, 12, up=0.6)
    assert set(winners(first, second).values()) == {None}
    assert "Canal Cats has only 12 reviews to compare." in compare(GAME, first, OTHER, second).notes


def test_a_sure_gap_that_is_small_wins_nothing():
    assert winners(game({}, 10_000, up=0.90), game({}, 10_000, up=0.87)) == {"overall": None}


def test_a_game_does_not_lose_at_what_it_does_not_have():
    assert winners(game({CREW: 0.3}), game({}))["multiplayer"] is None


def test_silence_about_bugs_is_good_news():
    assert winners(game({CRASH: 0.1}), game({}))["bugs"] == "second"


def test_longer_reviews_alone_win_nothing():
    wordy = game({MUSIC: 0.3, CRASH: 0.15}, text=FILLER * 6)
    assert set(winners(wordy, game({MUSIC: 0.1, CRASH: 0.05})).values()) == {None}


def test_being_talked_about_more_is_not_being_liked_more():
    assert winners(game({MUSIC: 0.4, BAD_MUSIC: 0.13}), game({MUSIC: 0.1}))["audio"] is None
