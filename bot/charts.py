"""Draws each chart once, away from the event loop."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import msgspec

T = TypeVar("T")
log = logging.getLogger(__name__)

_KEPT = 200


class Charts:
    def __init__(self) -> None:
        # Charts are drawn one at a time. In the shared pool, those that wait would hold the database's threads.
        self._painter = ThreadPoolExecutor(1, "charts")
        self._drawn: dict[bytes, asyncio.Future[bytes | None]] = {}

    async def draw(self, chart: Callable[[T], bytes | None], value: T) -> bytes | None:
        """A chart that fails costs only the picture."""
        key = hashlib.blake2b(msgspec.json.encode(value)).digest()
        # Taken out and put back, so that the first is always the one unused for longest.
        drawing = self._drawn.pop(key, None) or asyncio.get_running_loop().run_in_executor(self._painter, chart, value)
        self._drawn[key] = drawing
        if len(self._drawn) > _KEPT:
            del self._drawn[next(iter(self._drawn))]
        try:
            return await asyncio.shield(drawing)
        except Exception:
            log.exception("Could not draw a chart")
            self._drawn.pop(key, None)
            return None

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)
