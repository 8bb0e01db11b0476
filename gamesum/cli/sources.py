"""Where a command's reviews come from: a stored game, or a file that is stored nowhere."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from gamesum.cli.options import FileOptions
from gamesum.cli.terminal import ProgressBar
from gamesum.digest import Digest, Game, Point, Quote
from gamesum.errors import GamesumError
from gamesum.insights.values import Answer, Period, Trend
from gamesum.review import Entry, Reading, Review

if TYPE_CHECKING:
    from gamesum.cli.session import Session


def readings_of(reviews: Sequence[Review]) -> list[Reading]:
    from gamesum.workers import Workers

    with ProgressBar() as progress, Workers() as workers:
        progress("reading", 0, len(reviews))
        return workers.read(reviews, lambda done, total: progress("reading", done, total))


class FileSource:
    """Gives for a file what the service gives for a stored game, but knows of no patches."""

    def __init__(self, game: Game, reviews: Sequence[Review]) -> None:
        self.game = game
        self._entries = list(map(Entry, reviews, readings_of(reviews)))
        self._now = int(time.time())

    @cached_property
    def _all_time(self) -> Digest:
        from gamesum.summarize import summarize

        return summarize(self.game, self._entries)

    def entries(self) -> list[Entry]:
        return self._entries

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        from gamesum.insights.periods import period_digest
        from gamesum.insights.status import annotate

        if period == "patch":
            raise GamesumError("A file does not say when its game was patched. Ask for --period recent instead.")
        with ProgressBar() as progress:
            progress("summarizing")
            if period == "all" and aspect is None:
                return annotate(self._all_time, self._entries, (), self._now)
            return period_digest(self._all_time, self._entries, period, (), self._now, aspect)

    def history(self) -> list[Digest]:
        return [self.summary()]

    def reviews_behind(self, point: Point, period: Period = "all", aspect: str | None = None) -> list[Quote]:
        return []

    def ask(self, question: str) -> Answer:
        from gamesum.insights.ask import ask

        return ask(self.game, self._entries, question)

    def trend(self, aspect: str | None) -> Trend:
        from gamesum.insights.trend import trend

        return trend(self._all_time, self._entries, (), self._now, aspect)


class StoredSource:
    def __init__(self, session: "Session", game: Game) -> None:
        self.game = game
        self._wait, self._service, self._progress = session.wait, session.service, session.progress

    def entries(self) -> list[Entry]:
        return self._wait(self._service.entries(self.game))

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        return self._wait(self._service.summary(self.game, period=period, aspect=aspect, progress=self._progress))

    def history(self) -> list[Digest]:
        return self._wait(self._service.history(self.game))

    def reviews_behind(self, point: Point, period: Period = "all", aspect: str | None = None) -> list[Quote]:
        return self._wait(self._service.reviews_behind(self.game, point.id, period=period, aspect=aspect))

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
    contents = options.read(file)
    name = contents.name or Path(file.name.removesuffix(".gz")).stem
    return FileSource(Game(contents.app_id, name), contents.reviews)


@contextmanager
def source_of(game: str | None, file: Path | None, options: FileOptions) -> Iterator[FileSource | StoredSource]:
    if source := file_source(file, options, has_game=game is not None):
        yield source
    elif game is None:
        raise typer.BadParameter("give a GAME, or --file PATH.")
    else:
        from gamesum.cli.session import opened

        with opened() as session:
            yield StoredSource(session, session.resolve(game))
