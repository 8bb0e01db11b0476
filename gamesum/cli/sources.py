"""Where a command's reviews come from: a stored game, or a file that is stored nowhere."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from gamesum.cli.options import FileOptions
from gamesum.cli.terminal import ProgressBar
from gamesum.digest import Digest, Game
from gamesum.insights.values import Period
from gamesum.review import Entry, Reading, Review

if TYPE_CHECKING:
    from gamesum.cli.session import Session


def readings_of(reviews: Sequence[Review]) -> list[Reading]:
    from gamesum.workers import Workers

    with ProgressBar() as progress, Workers() as workers:
        progress("reading", 0, len(reviews))
        return workers.read(reviews, lambda done, total: progress("reading", done, total))


class FileSource:
    def __init__(self, game: Game, reviews: Sequence[Review]) -> None:
        self.game = game
        self._entries = list(map(Entry, reviews, readings_of(reviews)))

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        from gamesum.summarize import summarize

        return summarize(self.game, self._entries, aspect=aspect)


class StoredSource:
    def __init__(self, session: "Session", game: Game) -> None:
        self.game = game
        self._wait, self._service, self._progress = session.wait, session.service, session.progress

    def summary(self, period: Period = "all", aspect: str | None = None) -> Digest:
        return self._wait(self._service.summary(self.game, period=period, aspect=aspect, progress=self._progress))


@contextmanager
def source_of(game: str | None, file: Path | None, options: FileOptions) -> Iterator[FileSource | StoredSource]:
    if game is None and file is not None:
        contents = options.read(file)
        name = contents.name or Path(file.name.removesuffix(".gz")).stem
        yield FileSource(Game(contents.app_id, name), contents.reviews)
    elif game is None or file is not None:
        raise typer.BadParameter("give either a GAME or --file PATH.")
    elif options != FileOptions():
        raise typer.BadParameter("the options for reading a file need --file PATH.")
    else:
        from gamesum.cli.session import opened

        with opened() as session:
            yield StoredSource(session, session.resolve(game))
