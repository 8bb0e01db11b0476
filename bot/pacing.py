"""Spreads a crowd's work over many turns of the event loop, so that no one turn is long."""

import asyncio


class Pace:
    """`await pace.turn()` lets only so many callers go on in each turn of the loop."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)

    async def turn(self) -> None:
        async with self._places:
            await asyncio.sleep(0)
