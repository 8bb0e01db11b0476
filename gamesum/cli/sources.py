"""Where a command's reviews come from: a stored game, or a file that is stored nowhere."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from msgspec.structs import replace

from gamesum.cli.options import FileOptions
from gamesum.cli.terminal import ProgressBar
from gamesum.digest import Digest, Game
from gamesum.errors import GamesumError
from gamesum.insights.values import Answer, Period, Trend
from gamesum.review import Entry

if TYPE_CHECKING:
    from gamesum.cli.session import Session

# A file of this many bytes nearly always holds enough text to be worth other processes.
_LARGE, _LARGE_WORKBOOK = 1_000_000, 200_000
_APP_ID_AND_TITLE = re.compile(r"\d{2,7}[-_](.+)")  # how scrapers name their files


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def read_file(path: Path, options: FileOptions, *, every_row: bool = False) -> tuple[Game, str, list[Entry]]:
    """The file's game, the title that its reviews are taken to be of, and those. Either name may be empty."""
    from gamesum.rivals.attribution import attributed
    from gamesum.workers import Workers

    with Workers() as workers:

        def warm_up_if_large(size: int) -> None:
            if size > (_LARGE_WORKBOOK if path.suffix == ".xlsx" else _LARGE):
                workers.warm_up()

        contents = options.read(path, all_games=every_row, measured=warm_up_if_large)
        reviews = contents.rows if every_row else contents.reviews
        with ProgressBar() as progress:
            progress("reading", 0, len(reviews))
            readings = workers.read(reviews, lambda done, total: progress("reading", done, total))
    # A title's words make no point, so a file called bugs.csv must not pass for a game called Bugs.
    titled = _APP_ID_AND_TITLE.fullmatch(_stem(path))
    game = Game(contents.app_id, contents.name or "")
    subject = game.name or (titled[1] if titled else "")
    return game, subject, attributed(list(map(Entry, reviews, readings)), subject)


class FileSource:
    """Gives for a file what the service gives for a stored game, but knows of no patches."""

    def __init__(self, path: Path, options: FileOptions) -> None:
        game, subject, self._entries = read_file(path, options)
        self.game = replace(game, name=game.name or _stem(path))
        self._subject = replace(game, name=subject)
        self._now = int(time.time())

    @cached_property
    def _all_time(self) -> Digest:
        from gamesum.summarize import summarize

        return summarize(self._subject, self._entries)

    def entries(self, period: Period = "all") -> list[Entry]:
        from gamesum.insights.periods import period_entries

        return period_entries(self._entries, period, (), self._now)

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        if period == "patch":
            raise GamesumError("A file does not say when its game was patched. Ask for --period recent instead.")
        with ProgressBar() as progress:
            progress("summarizing")
            from gamesum.insights.periods import period_digest
            from gamesum.insights.status import annotate

            if period == "all" and aspect is None:
                digest = annotate(self._all_time, self._entries, (), self._now)
            else:
                digest = period_digest(self._all_time, self._entries, period, (), self._now, aspect)
        return replace(digest, game=self.game)

    def history(self) -> list[Digest]:
        return [self.summary()]

    def ask(self, question: str) -> Answer:
        from gamesum.insights.ask import ask

        return replace(ask(self._subject, self._entries, question), game=self.game)

    def trend(self, aspect: str | None) -> Trend:
        from gamesum.insights.trend import trend

        return replace(trend(self._all_time, self._entries, (), self._now, aspect), game=self.game)


class StoredSource:
    def __init__(self, session: "Session", game: Game) -> None:
        self.game = game
        self._wait, self._service, self._progress = session.wait, session.service, session.progress

    def entries(self, period: Period = "all") -> list[Entry]:
        """As they are stored: exporting every game must not set off a refresh of each."""
        from gamesum.insights.periods import period_entries
        from gamesum.store import records

        entries = self._wait(self._service.read(records.stored_entries, self.game.app_id))
        patches = self._wait(self._service.read(records.patches_of, self.game.app_id))
        return period_entries(entries, period, patches, int(time.time()))

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        return self._wait(self._service.summary(self.game, period=period, aspect=aspect, progress=self._progress))

    def history(self) -> list[Digest]:
        return self._wait(self._service.history(self.game))

    def ask(self, question: str) -> Answer:
        return self._wait(self._service.ask(self.game, question, progress=self._progress))

    def trend(self, aspect: str | None) -> Trend:
        return self._wait(self._service.trend(self.game, aspect, progress=self._progress))


def file_source(file: Path | None, options: FileOptions, *, has_game: bool) -> FileSource | None:
    if file is None:
        if options != FileOptions():
            raise typer.BadParameter("the options for reading a file need --file PATH.")
        return None
    if has_game:
        raise typer.BadParameter("give a GAME or --file PATH, not both. --game NAME picks one of a file's games.")
    return FileSource(file, options)


@contextmanager
def source_of(
    game: str | None, file: Path | None, options: FileOptions, *, stored_only: bool = False
) -> Iterator[FileSource | StoredSource]:
    if source := file_source(file, options, has_game=game is not None):
        yield source
    elif game is None:
        raise typer.BadParameter("give a GAME, or --file PATH.")
    else:
        from gamesum.cli.session import opened

        with opened() as session:
            yield StoredSource(session, session.resolve(game, stored_only=stored_only))
