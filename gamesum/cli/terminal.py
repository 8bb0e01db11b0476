"""Results go to standard output. Messages, questions and progress go to standard error."""

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from gamesum.errors import GamesumError
from gamesum.render.escaping import plain
from gamesum.render.page import Page

if TYPE_CHECKING:
    from rich.progress import Progress

Format = Literal["text", "markdown", "json", "html"]

_WIDEST = 110
# Stand-ins of the same width for our own symbols.
_ASCII = str.maketrans("·“”‘’│▲▼×…–—▁▂▃▄▅▆▇█", "-\"\"''|^vx~--__..::##")
_STAGES = {
    "waiting": "Waiting for Steam or another process",
    "fetching": "Fetching reviews",
    "reading": "Reading reviews",
    "summarizing": "Summarizing",
}


def write(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        raise GamesumError(f"The output cannot be written: {error.strerror}. Send it somewhere else.") from error


def write_text(text: str) -> None:
    """For a person to read, so in the terminal's own encoding."""
    encoding = sys.stdout.encoding
    write([(text if encoding.lower().startswith("utf") else text.translate(_ASCII)).encode(encoding, "replace")])


def say(line: str) -> None:
    write_text(plain(line) + "\n")


def show(form: Format, page: Page, value: object) -> None:
    """Prints the page, or as JSON the value that it was made from. All but text is UTF-8 on any terminal."""
    from gamesum.render import html, json, markdown, text

    if form == "text":
        is_terminal = sys.stdout.isatty()
        width = min(shutil.get_terminal_size().columns, _WIDEST) if is_terminal else _WIDEST
        colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        write_text(text.to_text(page, width=width, colour=colour))
    elif form == "json":
        write([json.to_json(value).encode()])
    else:
        write([(html.to_html if form == "html" else markdown.to_markdown)(page).encode()])


def save_chart(path: Path, png: bytes | None) -> None:
    if png is None:
        raise GamesumError(f"There is too little to draw, so {path} was not written.")
    try:
        path.write_bytes(png)
    except OSError as error:
        raise GamesumError(f"{path} cannot be written: {error.strerror}. Give --chart another path.") from error


def tell(message: str) -> None:
    """A warning or an error, without any secret that a library may have put in it."""
    from gamesum.settings import Settings

    with suppress(GamesumError):
        message = Settings.from_environment().redact(message)
    print(*map(plain, message.splitlines()), sep="\n", file=sys.stderr)


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


class ProgressBar:
    """Appears at the first report, and only on a terminal. It is wiped when its block ends."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._stage = ""

    def __call__(self, stage: str, done: int = 0, total: int = 0) -> None:
        if not sys.stderr.isatty():
            return
        bar = self._bar = self._bar or _started_bar()
        if stage != self._stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(_STAGES.get(stage) or plain(stage), total=None, count="")
            self._stage = stage
        count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
        bar.update(bar.task_ids[0], completed=done, total=total or None, count=count)

    def wipe(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._stage = None, ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
    bar = Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.start()
    return bar
