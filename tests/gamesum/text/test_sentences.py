import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.text.sentences import LONGEST_SENTENCE, Segmenter


def sentences(text):
    return Segmenter().sentences(text)


def texts(text):
    return [sentence.text for sentence in sentences(text)]


@pytest.mark.parametrize(
    ("review", "expected"),
    [
        ("The boats are great. The docks are not!", ["The boats are great.", "The docks are not!"]),
        ("no stop here\nnor here", ["no stop here", "nor here"]),
        ("It sank.Then it crashed.", ["It sank.", "Then it crashed."]),
        ("Patch 1.4 fixed a lot, e.g. the map.", ["Patch 1.4 fixed a lot, e.g. the map."]),
        ("It is fine... until you dock.", ["It is fine... until you dock."]),
        ("I'm bored, it lags and I can't save", ["I'm bored, it lags and I can't save"]),
        ('They call it "done." It is not.', ['They call it "done."', "It is not."]),
        ("[h1]Title[/h1][list][*]one thing[*]another[/list]", ["Title", "one thing", "another"]),
        ("[b]Bold claim.[/b]", ["Bold claim."]),
        ("I liked it [mostly] a lot", ["I liked it [mostly] a lot"]),
        ("[I think so] at least", ["[I think so] at least"]),
        ("[strike]It crashes.[/strike] Fixed now.", ["Fixed now."]),
        ("[quote=a critic]Dull.[/quote]Not to me.", ["Not to me."]),
        ("1. First thing\n2) Second thing", ["First thing", "Second thing"]),
        ("⣿⣿⣿⣿⣷⣄⠀⠀⣠⣾⣿⣿⣿\n(╯°□°)╯︵ ┻━┻ ||||\nNice sails", ["Nice sails"]),
        ("Fix the docks. Fix the docks. fix the docks.", ["Fix the docks."]),
        ("more gulls " * 40, ["more gulls"]),
        ("Good\n", ["Good"]),
        ("", []),
    ],
)
def test_sentences(review, expected):
    assert texts(review) == expected


@pytest.mark.parametrize(
    "review",
    [
        "Pros:\n- calm music\nCons:\n- slow docks\n\nBuy it anyway",
        "[h1]The Good[/h1]\ncalm music\n[h1]The Bad[/h1]\nslow docks\nVerdict: Buy it anyway",
        "PROS\r\n\r\n* calm music\r\n\r\nCONS\r\n\r\n* slow docks\r\nBuy it anyway",
        "Pros: calm music Cons: slow docks\n\nBuy it anyway",
        "+ calm music\n- slow docks\nBuy it anyway",
        "[b]Pros[/b][list][*]calm music[/list][b]Cons[/b][list][*]slow docks[/list]Buy it anyway",
    ],
)
def test_headings_give_a_side_and_are_not_sentences(review):
    assert [(s.text, s.side) for s in sentences(review)] == [
        ("calm music", 1),
        ("slow docks", -1),
        ("Buy it anyway", 0),
    ]


def test_dashes_alone_are_only_bullets():
    assert [s.side for s in sentences("- calm music\n- bright sails")] == [0, 0]


@pytest.mark.parametrize(("empty", "ticked"), [("☐", "☑"), ("[ ]", "[x]"), ("🔲", "✅")])
def test_only_ticked_lines_of_a_template_count(empty, ticked):
    review = f"--{{Sound}}--\n{empty} Awful\n{ticked} Lovely\n{empty} Dull\n\n--{{Bugs}}--\n{ticked} Many\n{empty} None"
    assert [(s.text, s.whole) for s in sentences(review)] == [("Sound: Lovely", False), ("Bugs: Many", False)]


@pytest.mark.parametrize(
    "review", ["[spoiler]The cook did it.[/spoiler]", "So [spoiler]the cook did it", "So [b]very[/b] good"]
)
def test_spoilers_and_sentences_with_tags_inside_are_not_whole(review):
    assert [s.whole for s in sentences(review)] == [False]


def test_a_run_on_sentence_is_read_in_parts_that_are_not_whole():
    parts = sentences(", ".join(f"deck {n} has a leak{n} near mast{n}" for n in range(40)))
    assert len(parts) > 3
    assert not any(part.whole for part in parts)
    assert "deck 39" in parts[-1].text


PIECES = ["[b]", "[/b]", "[*]", "[spoiler]", "[/spoiler]", "[url=x]", "Pros:", "Cons", "☐", "☑", "\n", "\r\n", "•"]
PIECES += [". ", "!", "...", " ", "- ", "+", "gull", "Sail", "♥♥", "é", "😀", "\t", "x" * 170]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_offsets_are_ordered_and_whole_sentences_are_verbatim(review):
    position = 0
    for sentence in sentences(review):
        assert position <= sentence.start < sentence.end <= len(review)
        assert sentence.end - sentence.start <= LONGEST_SENTENCE
        assert not sentence.whole or sentence.text == review[sentence.start : sentence.end]
        position = sentence.end
