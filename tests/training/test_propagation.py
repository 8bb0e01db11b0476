from spacy.tokens import Doc
from spacy.vocab import Vocab

from training.propagation import parsed, propagate, targets


def sentence(tokens):
    """Each token is word/part of speech/relation/head."""
    words, pos, deps, heads = zip(*(token.split("/") for token in tokens.split()), strict=True)
    return parsed(
        Doc(Vocab(), list(words), pos=list(pos), deps=list(deps), heads=list(map(int, heads)), lemmas=list(words))
    )


GOOD_SCREEN = sentence("good/ADJ/amod/2 touch/NOUN/compound/2 screen/NOUN/ROOT/2")
SCREEN_IS_CRISP = sentence("screen/NOUN/nsubj/1 be/AUX/ROOT/1 crisp/ADJ/acomp/1")
SCREEN_AND_LENS = sentence("screen/NOUN/ROOT/0 and/CCONJ/cc/0 lens/NOUN/conj/0")
CRISP_AND_LOUD = sentence("crisp/ADJ/ROOT/0 and/CCONJ/cc/0 loud/ADJ/conj/0")
LOUD_SPEAKER = sentence("loud/ADJ/amod/1 speaker/NOUN/ROOT/1")
RED_BOX = sentence("red/ADJ/amod/1 box/NOUN/ROOT/1")
ALL = [GOOD_SCREEN, SCREEN_IS_CRISP, SCREEN_AND_LENS, CRISP_AND_LOUD, LOUD_SPEAKER, RED_BOX]


def test_one_seed_reaches_targets_and_opinion_words_by_all_four_rules():
    assert propagate(ALL, ["good"], rounds=1) == {"O good", "F screen"}
    assert propagate(ALL, ["good"]) == {"O good", "F screen", "O crisp", "F lens", "O loud", "F speaker"}


def test_a_target_is_its_whole_noun_phrase():
    assert targets([GOOD_SCREEN, RED_BOX], ["good"]) == [[(5, 17)], []]
