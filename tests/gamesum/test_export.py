import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.digest import AspectTally, Digest, Distribution, Game, Point, Quote
from gamesum.export import export_opinions, export_summaries
from gamesum.review import Entry, Opinion, Reading, Review

GAME = Game(10, "Harbor Rats")
AUTHOR = "76561190000000001"
EVEN = Distribution(0.5, 0, 0.5)
CON = Point("p", "servers", "Disconnects", ("disconnect",), 4, 0.04, Quote("=It drops you.", "7"))
DIGEST = Digest(GAME, 100, 0.74, (), (CON,), (AspectTally("servers", 1, 0, 4, EVEN, EVEN),), {}, (), "v", refreshed=0)


def opinions(text, form, game=GAME):
    opinion = Opinion("servers", "negative", 4, 4 + len(text), 0.9, 0.9, "")
    counted = Entry(Review("7", "Hm. " + text, False, 1706659200, author_id=AUTHOR), Reading((opinion,), 0.5))
    set_aside = Entry(Review("8", "Hm. " + text), Reading((opinion,), 0.0, "award farming"))
    return "".join(export_opinions([(game, [counted, set_aside])], form))


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_opinions_as_json_are_verbatim():
    assert json.loads(opinions("=It drops\nyou.", "json")) == [
        {
            "app_id": 10,
            "game": "Harbor Rats",
            "aspect": "servers",
            "polarity": "negative",
            "reviewer": AUTHOR,
            "time": "2024-01-31T00:00:00Z",
            "review_id": "7",
            "recommended": False,
            "helpfulness": 0.5,
            "text": "=It drops\nyou.",
            "url": f"https://steamcommunity.com/profiles/{AUTHOR}/recommended/10/",
        }
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ('It drops you, "often"; sadly.', 'It drops you, "often"; sadly.'),
        ("=1+1", "'=1+1"),
        ("\t-laggy", "'-laggy"),
        ("a;@SUM(1)", "a;'@SUM(1)"),
        ("10/10", "'10/10"),
    ],
)
def test_text_stays_text_in_a_spreadsheet(text, cell):
    (row,) = rows(opinions(text, "csv", Game(10, "+Plus")))
    assert (row["text"], row["game"], row["time"]) == (cell, "'+Plus", "2024-01-31T00:00:00Z")


@settings(derandomize=True, deadline=None, database=None)
@given(st.text('=+-@,;"\t\r\n\0 a1'), st.sampled_from(",;\t"))
def test_no_separator_uncovers_a_formula(text, separator):
    lines = list(csv.reader(io.StringIO(opinions(text, "csv"), newline=""), delimiter=separator))
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for line in lines for cell in line)


def test_markdown_keeps_text_in_its_cell():
    line = opinions("a|b\n<img src=x> [c](d)", "markdown").strip().splitlines()[-1]
    assert line.endswith(r"| a\|b \<img src=x\> \[c\](d) |")


def test_summaries():
    game, con, aspect = rows("".join(export_summaries([DIGEST], "csv")))
    assert (game["kind"], game["analysed"], game["share"]) == ("game", "100", "0.74")
    assert (con["kind"], con["label"], con["reviews"], con["quote"]) == ("con", "Disconnects", "4", "'=It drops you.")
    assert (aspect["aspect"], aspect["positive"], aspect["negative"]) == ("servers", "1", "4")
    assert [one["cons"][0]["label"] for one in json.loads("".join(export_summaries([DIGEST] * 2, "json")))] == [
        "Disconnects"
    ] * 2
    assert "**Disconnects**" in "".join(export_summaries([DIGEST], "markdown"))


def test_nothing_to_export_is_still_valid():
    assert json.loads("".join(export_summaries([], "json"))) == rows("".join(export_opinions([], "csv"))) == []
