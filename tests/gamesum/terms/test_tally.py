import pytest

from gamesum.digest import Game, TermTally
from gamesum.errors import GamesumError
from gamesum.insights.periods import period_digest
from gamesum.review import Entry, Opinion, Reading, Review
from gamesum.summarize import summarize
from gamesum.terms.synonyms import term_key
from gamesum.terms.tally import most_talked_about
from gamesum.vocabulary import lexicon


def judging(count, term, polarity="negative", aspect="servers", quotability=0.9):
    text = f"I think the {term} here is {'wonderful' if polarity == 'positive' else 'terrible'} at every dock."
    opinion = Opinion(aspect, polarity, 0, len(text), 0.9, quotability, " ".join(lexicon().terms(text)), term)
    return [Entry(Review(f"{term}{polarity}{n}", text, created=1), Reading((opinion,), 0.5)) for n in range(count)]


@pytest.mark.parametrize(
    "same",
    [
        ("netcode", "net code", "Net-Code", "rollback", "rollback netcode"),
        ("MyCareer", "my career", "MyCAREER mode"),
        ("the Krypt", "Krypt's", "krypts"),
        ("lobby", "lobbies", "lobby system"),
        ("boss", "bosses"),
    ],
)
def test_spellings_and_synonyms_are_one_term(same):
    assert len(set(map(term_key, same))) == 1


def test_neighbours_are_not_synonyms():
    terms = ["killer", "survivor", "match", "match engine", "mode", "system"]
    assert len(set(map(term_key, terms))) == len(terms)


def test_a_term_is_counted_under_all_its_names_and_shown_by_the_commonest():
    entries = judging(6, "netcode") + judging(3, "net code") + judging(2, "rollback", "positive")
    entries += judging(5, "Kraken", "positive") + judging(3, "kraken", "positive")
    assert set(most_talked_about(entries, "Harbor Rats")) == {
        TermTally("netcode", 11, 2, 0, 9),
        TermTally("Kraken", 8, 8, 0, 0),
    }


@pytest.mark.parametrize(
    "entries",
    [
        judging(4, "Kraken"),
        judging(30, "Kraken", quotability=0),  # under spoiler tags
        *(judging(30, term) for term in ("graphics", "story", "Harbor Rats", "rats", "Skyrim", "bucks", "shit port")),
    ],
)
def test_what_is_rare_hidden_usual_rude_or_a_game_is_not_named(entries):
    assert most_talked_about(entries, "Harbor Rats") == ()


def test_a_name_and_its_short_form_take_one_place():
    terms = most_talked_about(judging(20, "Gloom Kraken") + judging(9, "Kraken"), "Harbor Rats")
    assert [tally.term for tally in terms] == ["Gloom Kraken"]


def test_a_terms_digest_rests_on_its_opinions_alone():
    entries = judging(12, "netcode") + judging(30, "lobbies") + judging(20, "Kraken", "positive", "combat")
    whole = summarize(Game(7, "Harbor Rats"), entries)
    digest = period_digest(whole, entries, "all", (), 10, "the net code")
    assert (digest.about, digest.reviews, digest.pros) == (TermTally("netcode", 12, 0, 0, 12), 62, ())
    assert [(con.reviews, "netcode" in con.quote.text, con.times_usual) for con in digest.cons] == [(12, True, None)]
    assert period_digest(whole, entries, "recent", (), 10**9, "netcode").about == TermTally("netcode", 0, 0, 0, 0)
    with pytest.raises(GamesumError, match=r'judges "parrots".* servers, .*Kraken'):
        period_digest(whole, entries, "all", (), 10, "parrots")
