import io
import json
import sys
from typing import NamedTuple

import pytest

from gamesum.cli.app import run
from tests.steam_standin import invented_reviews


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def failed_with(self, words, status=1):
        """Whether it said so on standard error alone. A box may have been drawn around the words."""
        said = " ".join(self.err.replace("│", " ").split())
        return (self.status, self.out) == (status, "") and words in said and "Unexpected" not in said


@pytest.fixture
def gamesum(capfd, monkeypatch, tmp_path):
    """Runs the command in this process, which saves loading the models again, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")

    def gamesum(*arguments):
        monkeypatch.setattr(sys, "argv", ["gamesum", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            run()
        return Ran(stopped.value.code or 0, *capfd.readouterr())

    return gamesum


@pytest.fixture
def save(tmp_path):
    """Writes records as JSON Lines, and gives the path."""

    def save(records, name="reviews.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return save


@pytest.fixture
def reviews():
    return invented_reviews(120)


@pytest.fixture
def file(save, reviews):
    return save(reviews)


@pytest.fixture
def imported(gamesum, file):
    """The name of a stored game. No Steam is running."""
    assert gamesum("import", file, "--app-id", 10, "--name", "Harbor Rats").status == 0
    return "Harbor Rats"


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Call it with the lines that the user will type."""

    def at_a_terminal(*lines):
        for module in ("games", "session"):
            monkeypatch.setattr(f"gamesum.cli.{module}.can_ask", lambda: True)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))

    return at_a_terminal
