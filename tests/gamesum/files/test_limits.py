import gzip
import sys

import pytest

from gamesum.errors import GamesumError
from gamesum.files import limits


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MOST_BYTES", b"text\n" + b"a" * 200),
        ("MOST_BYTES", gzip.compress(b"text\n" + b"a" * 60) * 2),
        ("MOST_LINES", "text\na" + "\n" * 200),
        ("MOST_ROWS", "text\n" + "a\n" * 101),
        ("MOST_ROWS", '{"text": "a"}\n' + "broken\n" * 101),
        ("MOST_COLUMNS", "text" + ",x" * 101 + "\na"),
        ("LONGEST_ROW", '{"text": "a"}\n' + "b" * 101),
        ("MOST_DOCUMENT_BYTES", f'["{"a" * 101}"]'),
        ("MOST_DOCUMENT_VALUES", "[" + "{}," * 101 + "{}]"),
    ],
)
def test_limits(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(GamesumError, match="over the limit"):
        read(content)


@pytest.mark.parametrize("depth", [40, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("before", ["", '{"text": "a"}\n'])
def test_nesting(read, depth, opening, closing, before):
    with pytest.raises(GamesumError, match="32 levels of nesting"):
        read(f'{before}{{"text": "a", "x": {opening * depth}1{closing * depth}}}')


def test_an_overlong_review_is_refused_alone(read):
    contents = read(f"text\n{'a' * limits.LONGEST_REVIEW}\n{'b' * 200_000}\n{'[' * 8000}\n")
    assert [len(review.text) for review in contents.rows] == [limits.LONGEST_REVIEW, 8000]
    assert contents.unreadable == [("line 3", "a review over the limit of 50,000 characters")]


def test_a_workbook_is_measured_unpacked(read, workbook, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 10_000)
    with pytest.raises(GamesumError, match="after decompression"):
        read(workbook(Data=[["text"], ["a" * 20_000]]))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_far_off_cell_cannot_exhaust_the_memory(read, workbook):
    cells = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(GamesumError, match="in memory"):
        read(workbook(Data=cells))


@pytest.mark.parametrize(
    "content", ["text\n" + "a\n" * 101, '{"text": "a"}\n' * 101, str(["a"] * 101).replace("'", '"')]
)
def test_too_many_rows_are_refused_before_any_is_taken(read, monkeypatch, content):
    monkeypatch.setattr(limits, "MOST_ROWS", 100)
    monkeypatch.setattr("gamesum.files.table.Table.extend", lambda *_: pytest.fail("rows were taken"))
    with pytest.raises(GamesumError, match="over the limit of 100"):
        read(content)


def test_no_work_is_started_for_a_file_that_unpacks_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 100)
    sizes = []
    read(gzip.compress(b"text\n" + b"a" * 95), measured=sizes.append)
    with pytest.raises(GamesumError, match="after decompression"):
        read(gzip.compress(b"text\n" + b"a" * 96), measured=sizes.append)
    assert sizes == [100]


def test_rows_of_separators_are_skipped_but_not_within_a_review(read):
    contents = read("id,text\n" + "," * 100_000 + '\r\n1,"a\n,,,\nb"\n,,,\n2,c,d\n')
    assert [review.text for review in contents.rows] == ["a\n,,,\nb"]
    assert [problem.place for problem in contents.unreadable] == ["line 7"]
