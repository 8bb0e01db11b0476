"""A file's bytes and lines, within the limits."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, cast

from gamesum.errors import GamesumError
from gamesum.files import limits

_KEPT_IN_MEMORY = 32 * limits.MIB


class Extent(NamedTuple):
    size: int  # in bytes
    lines: int

    def check_rows(self) -> None:
        """For a format with a row to a line."""
        if self.lines > limits.MOST_ROWS:
            raise limits.too_large(f"{limits.MOST_ROWS:,} lines")


def check_size(size: int) -> None:
    if size > limits.MOST_BYTES:
        raise limits.too_large(f"{limits.MOST_BYTES // limits.MIB} MiB, counted after decompression")


def _measure(stream: IO[bytes], copy: IO[bytes] | None = None) -> Extent:
    """Reads to the end, so that what is too large is refused before any of it is parsed."""
    size = line_ends = 0
    while chunk := stream.read(limits.MIB):
        size += len(chunk)
        check_size(size)
        line_ends += next((chunk.count(end) for end in (b"\n", b"\r") if end in chunk), 0)
        if line_ends > limits.MOST_LINES:
            raise limits.too_large(f"{limits.MOST_LINES:,} lines")
        if copy:
            copy.write(chunk)
    return Extent(size, line_ends)


@contextmanager
def copied(pipe: IO[bytes]) -> Iterator[IO[bytes]]:
    """A seekable copy."""
    with SpooledTemporaryFile(_KEPT_IN_MEMORY) as copy:
        _measure(pipe, copy)
        copy.seek(0)
        yield copy


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], Extent]]:
    """The file's content, which is seekable, and its extent."""
    try:
        with path.open("rb") as opened, nullcontext(opened) if opened.seekable() else copied(opened) as file:
            check_size(path.stat().st_size)
            is_packed = file.read(2) == b"\x1f\x8b"
            file.seek(0)
            content = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file
            extent = _measure(content)
            content.seek(0)
            yield content, extent
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise GamesumError("Its gzip data is damaged or cut short. Download or compress it again.") from error
    except OSError as error:
        raise GamesumError(f"{error.strerror}. Check the path, its permissions and the free disk space.") from error


@contextmanager
def decoded(content: IO[bytes], start: bytes, encoding: str | None) -> Iterator[TextIOWrapper]:
    """With no encoding, the text is UTF-8 or what the byte-order mark at its `start` says."""
    try:
        text = TextIOWrapper(content, encoding or json.detect_encoding(start), newline="")
    except LookupError as error:
        raise GamesumError(f"{encoding!r} is not a text encoding. Try --encoding cp1252.") from error
    try:
        yield text
    except UnicodeError as error:
        raise GamesumError(
            f"It is not {encoding or 'Unicode'} text. Save it as UTF-8 CSV, JSON or xlsx, or name its encoding: "
            "--encoding cp1252 for Excel's plain CSV."
        ) from error


def lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(limits.LONGEST_ROW + 1):
        if len(line) > limits.LONGEST_ROW:
            raise limits.too_large(f"{limits.LONGEST_ROW:,} characters in one line", "Put each review on its own line.")
        yield line
