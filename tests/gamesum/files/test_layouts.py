"""The same reviews come out of every layout, and what cannot be read is reported."""

import csv
import gzip
import io
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamesum.errors import GamesumError
from gamesum.files import Problem, read_reviews
from gamesum.review import Review

HEADER = ["id", "review", "recommended", "date"]
ROWS = [
    ["11", 'Sailing is great; the crew, less so.\n"Harbor" café', True, "2024-01-31"],
    ["12", "Too many disconnects", False, "2024-02-01"],
    ["13", "", True, "2024-02-02"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
REVIEWS = [Review(row[0], row[1], row[2], 1706659200 + day * 86400) for day, row in enumerate(ROWS)]
seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def table(rows=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return out.getvalue()


def json_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


LAYOUTS = {
    "commas": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "windows": "\ufeff" + table(lineterminator="\r\n"),
    "old mac": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "backslashes": table(doublequote=False, escapechar="\\"),
    "title": "Reviews\nExported, by hand; today\n\n" + table(delimiter=";"),
    "sep line": "sep=;\n" + table(delimiter=";"),
    "empty rows": table([HEADER, [], ROWS[0], ["", "", "", ""], [" "], *ROWS[1:]]),
    "other names": table([["Review ID ", "REVIEW_TEXT", "Voted Up", "Review Date"], *ROWS]),
    "index and extra columns": table([["", *HEADER, "mood"], *([n, *row, "x"] for n, row in enumerate(ROWS))]),
    "remarks in the header": table([["ID", "Review (English)", "Recommended (yes/no)", "Date (UTC)"], *ROWS]),
    "unicode text": table(delimiter="\t").encode("utf-16"),
    "redirected by powershell": json_lines(RECORDS).encode("utf-16"),
    "printed dictionaries": "\n".join(map(repr, RECORDS)),
    "gzip": gzip.compress(table().encode()),
    "json lines": json_lines(RECORDS),
    "json lines with a mark": "\ufeff" + json_lines(RECORDS).replace("\n", "\r\n\r\n"),
    "json array": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "a record a line": '{"reviews": [\n' + ",\n".join(map(json.dumps, RECORDS)) + "\n]}",
    "jq": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "reply": json.dumps({"response": {"query_summary": {"total": 3}, "reviews": RECORDS, "cursor": "*"}}),
    "pages": json_lines([{"success": 1, "reviews": RECORDS[:2]}, {"reviews": RECORDS[2:]}, {"reviews": []}]),
    "by id": json.dumps({"reviews": {r["id"]: {k: v for k, v in r.items() if k != "id"} for r in RECORDS}}),
    "unknown wrapper": json.dumps({"count": 3, "harvest": RECORDS}),
    "nested": json_lines({"review": {k.replace("review", "text"): v for k, v in r.items()}} for r in RECORDS),
    "frame by column": json.dumps({name: {str(n): r[name] for n, r in enumerate(RECORDS)} for name in HEADER}),
    "frame of lists": json.dumps({name: [r[name] for r in RECORDS] for name in HEADER}),
    "frame split": json.dumps({"columns": HEADER, "index": [0, 1, 2], "data": ROWS}),
    "rows": json.dumps([HEADER, *ROWS]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_reviews(read, layout):
    contents = read(LAYOUTS[layout], "misnamed.txt")
    assert (contents.reviews, contents.unreadable) == (REVIEWS, [])


def test_workbook(read, workbook):
    rows = [[None, int(row[0]), row[1], row[2], ('s="1"', 45322 + day)] for day, row in enumerate(ROWS)]
    broken = [None, 14, ('t="e"', "#NAME?"), True]
    book = workbook(About=[["Made by hand"]], Empty=[], Data=[[], ["Title"], [None, *HEADER], *rows, broken])
    contents = read(gzip.compress(book))
    assert contents.reviews == REVIEWS
    assert contents.unreadable == [Problem("row 7", "a spreadsheet has replaced the text with #NAME?")]


def test_several_sheets_ask_for_one(read, workbook):
    book = workbook(One=[["text"], ["first"]], Two=[["text"], ["second"]])
    with pytest.raises(GamesumError, match=r"'One', 'Two'.*--sheet"):
        read(book)
    assert [review.text for review in read(book, sheet="two").reviews] == ["second"]


def test_steam_field_names(read):
    record = {
        "recommendationid": "7", "review": "Fun", "voted_up": False, "language": "english", "votes_up": 3,
        "timestamp_created": 1600000000, "timestamp_updated": 1600000050, "votes_funny": 4294967295,
        "author": {"steamid": "76561190000000001", "playtime_at_review": 90, "playtime_forever": 500},
        "weighted_vote_score": "0.5", "developer_response": "Thanks",
    }  # fmt: skip
    contents = read(json_lines([{"review": "Only text"}] * 300 + [record]))
    assert contents.rows[-1] == Review(
        "7", "Fun", False, 1600000000, 1600000050, 3, None, 90, "english", "76561190000000001"
    )
    assert (len(contents.reviews), contents.warnings) == (301, [])


def test_bad_json_lines_are_reported_by_line(read):
    lines = ['{"text": "cut sh', '{"text": "a"}', "", "7", '{"id": 1}', '{"text": "\\ud83d\\u0000b", "votes": NaN}']
    contents = read("\n".join(lines), "reviews.jsonl")
    assert [review.text for review in contents.rows] == ["a", "? b"]
    assert [problem.place for problem in contents.unreadable] == ["line 1", "line 4", "line 5"]
    assert contents.warnings[0].startswith("3 rows could not be read (line 1: not valid JSON;")


def test_bad_csv_rows_are_reported_by_line(read):
    contents = read(
        'id,text,stars\n1,"two\nlines",5\n2,one, too many,5\n3\n4,"never closed,5\n5,kept,1\nid,text,stars\n'
    )
    assert [review.id for review in contents.rows] == ["1", "5"]
    assert [problem.place for problem in contents.unreadable] == ["line 4", "line 5", "line 6", "line 8"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("review\nGood, but short\nBad; very, very bad\n", ["Good, but short", "Bad; very, very bad"]),
        ('id\ttext\n1\t"Great" game\n2\tIt is 12" tall\n', ['"Great" game', 'It is 12" tall']),
        ("id,text,x\n1,Pros\rFun,a\n2,Fine,b\n", ["Pros\rFun", "Fine"]),
        ('id,text\n1,"a\\, b\\, c\\, \\""d\\""\\ne"\n', ['a, b, c, "d"\ne']),
        ("review,text\nRecommended,Fun\nNot Recommended,Dull\n", ["Fun", "Dull"]),
        ('["Fun", "Dull"]', ["Fun", "Dull"]),
        ('{"text": "Alone"}', ["Alone"]),
    ],
)
def test_text_survives(read, content, texts):
    assert [review.text for review in read(content).rows] == texts


def test_no_header_asks_for_positions(read):
    content = "1,2024-01-31,9,A long and winding review\n2,2024-02-01,2,Text\n"
    with pytest.raises(GamesumError, match=r"no header.*--column text=4"):
        read(content)
    contents = read(content, columns={"text": "4", "rating": "3", "id": "1"})
    assert contents.rows == [Review("1", "A long and winding review", True), Review("2", "Text", False)]


def test_one_review_a_line_without_a_header(read):
    texts = ["Good, but short", "Dull", "Fine, fine, fine"]
    assert [review.text for review in read("\n".join(texts), columns={"text": "1"}).rows] == texts


@pytest.mark.parametrize(
    "content", ["Nr;Meinung\n1;Fun\n2;Dull\n", json_lines({"Nr": 1, "Meinung": t} for t in ("Fun", "Dull"))]
)
@pytest.mark.parametrize("column", ["meinung", "2"])
def test_unknown_names_are_settled_by_an_option(read, content, column):
    with pytest.raises(GamesumError, match=r"'Nr', 'Meinung'.*--column text="):
        read(content)
    assert [review.text for review in read(content, columns={"text": column}).rows] == ["Fun", "Dull"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "holds no reviews"),
        ("text\n", {}, "holds no reviews"),
        ("[]", {}, "holds no reviews"),
        ('[{"text": "a"},\n oops]', {}, "not valid JSON.*line 2"),
        ("text\ncafé".encode("cp1252"), {}, "--encoding cp1252"),
        ("text\na", {"encoding": "rot13"}, "not a text encoding"),
        (gzip.compress(b"text\na\n")[:-6], {}, "cut short"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0", {}, r"old \.xls"),
        ("text\na", {"columns": {"txet": "a"}}, "no field 'txet'"),
        ("text\na", {"columns": {"rating": "stars"}}, "no column 'stars'"),
    ],
)
def test_errors_name_the_cause(read, content, options, message):
    with pytest.raises(GamesumError, match=message):
        read(content, **options)


def test_missing_file(tmp_path):
    with pytest.raises(GamesumError, match=r"gone\.csv: No such file"):
        read_reviews(tmp_path / "gone.csv")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding(read, encoding):
    assert read(table(delimiter="\t").encode(encoding), encoding=encoding).reviews == REVIEWS


@seeded
@given(st.lists(st.text('ab ,;"\t\r\n|é'), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_csv_writes_is_read_back(read, texts, separator):
    rows = [["id", "text"], *enumerate(texts)]
    content = table(rows, delimiter=separator, lineterminator="\r\n")
    assert [review.text.lstrip(" ") for review in read(content).rows] == [text.lstrip(" ") for text in texts]


_NAMES = st.sampled_from(
    ["text", "reviews", "id", "date", "rating", "hours", "votes", "game", "appid", "language", "x"]
)
_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text("0123456789/.,:-+e ²★a", max_size=12)
_VALUES = st.recursive(
    _SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner), max_leaves=8
)


@seeded
@given(
    st.one_of(
        _VALUES.map(json.dumps),
        st.lists(st.dictionaries(_NAMES, _VALUES).map(lambda record: record | {"text": "a"}), max_size=3).map(
            json_lines
        ),
        st.lists(st.sampled_from(["text", "date", "1", ",", ";", '"', "\n", "\r", "\0", " ", "{", "\\"])).map("".join),
    )
)
def test_any_content_gives_reviews_or_a_clear_error(read, content):
    with suppress(GamesumError):
        reviews = read(content).reviews
        assert len({review.id for review in reviews}) == len(reviews) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="names a pipe by its number")
@pytest.mark.parametrize("layout", ["commas", "gzip", "json array"])
def test_a_pipe(layout):
    content = LAYOUTS[layout]
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "wb") as pipe:
        pipe.write(content.encode() if isinstance(content, str) else content)
        pipe.close()
        assert read_reviews(Path(f"/dev/fd/{reading}")).reviews == REVIEWS
