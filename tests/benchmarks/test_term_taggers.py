import re

import pytest

from benchmarks.term_taggers import linear_segments
from benchmarks.term_taggers.parsing import Parsed, Word
from benchmarks.term_taggers.semeval import Sentence, exact_match, read_sentences
from training.semi_markov import Segment


def parsed(text, *terms):
    words = [Word(*word.span(), word[0], "", "O", [f"word={word[0]}"]) for word in re.finditer(r"\S+", text)]
    return Parsed(Sentence(text, frozenset(re.search(term, text).span() for term in terms), text), words)


def test_a_target_counts_once_and_an_implicit_one_not_at_all(tmp_path):
    path = tmp_path / "reviews.xml"
    path.write_text(
        """<Reviews><Review rid="7"><sentences><sentence><text>Cheap, hot soup.</text><Opinions>
        <Opinion target="soup" from="11" to="15"/><Opinion target="soup" from="11" to="15"/>
        <Opinion target="NULL" from="0" to="0"/></Opinions></sentence></sentences></Review></Reviews>"""
    )
    assert read_sentences(path) == [Sentence("Cheap, hot soup.", frozenset({(11, 15)}), "7")]


def test_part_of_a_term_earns_nothing():
    sentence = parsed("fan noise and keys and lid", "fan noise", "keys", "lid").sentence
    assert exact_match([sentence], [{(0, 3), (14, 18)}]) == pytest.approx((50, 100 / 3, 40))


def test_gold_segments_are_whole_words_that_do_not_overlap():
    assert parsed("my fan noise/heat", "fan noise", "heat").gold() == [Segment(1, 3)]


def test_the_linear_tagger_finds_new_terms_by_their_context():
    known = ["lid", "fan noise", "keys", "power cord", "left hinge cover"]
    training = [parsed(f"i like the {term} a lot", term) for term in known] + [parsed("i came home late")]
    unseen = [parsed("well i like the track pad a lot"), parsed("i came home"), parsed("i like the case a lot")]
    found = linear_segments.fit_and_score(training, unseen, {}, penalty=0.1).decode()
    assert found == [[Segment(4, 6)], [], [Segment(3, 4)]]
