"""Finds copied and lightly varied reviews, by MinHash over pairs of words."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# Shorter identical reviews ("great game") come from different people.
SHORTEST_COPY = 12
_HASHES = 48
# Changing one word in seven leaves about 0.58 of the pairs in common. Honest reviews share far fewer.
_ALIKE = 0.5
_WORD = re.compile(rb"[a-z0-9]+")
# Fingerprints are stored, so these must not depend on a random generator's version.
_MULTIPLIERS = np.array([zlib.crc32(b"gamesum" * n) | 1 for n in range(1, _HASHES + 1)], dtype=np.uint32)


def fingerprint(text: str) -> bytes:
    words = _WORD.findall(text.lower().encode("ascii", "ignore").replace(b"'", b""))
    if len(words) < SHORTEST_COPY:
        return b""
    hashes = np.fromiter(map(zlib.crc32, words), np.uint32, len(words))
    pairs = hashes[:-1] * np.uint32(0x9E3779B1) + hashes[1:]
    smallest: NDArray[np.uint32] = (pairs[:, None] * _MULTIPLIERS).min(axis=0)
    return (smallest >> 4).astype("<u2").tobytes()


def find_copies(fingerprints: Sequence[bytes]) -> NDArray[np.bool_]:
    """Marks each review that repeats an earlier one in the sequence."""
    rows = np.flatnonzero([bool(mark) for mark in fingerprints])
    marks = np.frombuffer(b"".join(fingerprints), "<u2").reshape(-1, _HASHES)
    copied = np.zeros(len(fingerprints), dtype=bool)
    positions = np.arange(len(rows))
    # Reviews that agree on a band of two hashes are candidates. Each is checked against two others only,
    # the band's first and the one before it, which keeps the work linear.
    for band in marks.view("<u4").T:
        order = np.argsort(band, kind="stable")
        follows = np.zeros(len(rows), dtype=bool)
        follows[1:] = band[order[1:]] == band[order[:-1]]
        first = np.maximum.accumulate(np.where(follows, 0, positions))
        later = order[follows]
        for earlier in (order[first[follows]], order[positions[follows] - 1]):
            copied[rows[later[(marks[later] == marks[earlier]).mean(axis=1) >= _ALIKE]]] = True
    return copied
