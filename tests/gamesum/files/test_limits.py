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
