"""A file's bytes and lines, within the limits."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from gamesum.errors import GamesumError
from gamesum.files import limits

_KEPT_IN_MEMORY = 32 * limits.MIB


def check_size(size: int) -> None:
    if size > limits.MOST_BYTES:
        raise limits.too_large(f"{limits.MOST_BYTES // limits.MIB} MiB, counted after decompression")


@contextmanager
def measured(stream: IO[bytes] | BufferedIOBase) -> Iterator[IO[bytes]]:
    """A seekable copy of the stream. One that is too large is refused before any of it is parsed."""
    with SpooledTemporaryFile(_KEPT_IN_MEMORY) as copy:
        line_ends = 0
        while chunk := stream.read(limits.MIB):
            copy.write(chunk)
            check_size(copy.tell())
            line_ends += chunk.count(b"\n") or chunk.count(b"\r")
            if line_ends > limits.MOST_LINES:
                raise limits.too_large(f"{limits.MOST_LINES:,} lines")
        copy.seek(0)
        yield copy


@contextmanager
def unpacked(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            check_size(path.stat().st_size)
            with measured(gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file) as content:
                yield content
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
