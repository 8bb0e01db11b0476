"""How bots that share a database take turns at its rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from sqlalchemy import Table

from db import posts as db
from gamesum.posts.values import Reach
from gamesum.service import Service

T = TypeVar("T")


def _proving_columns(table: Table) -> tuple[str, ...]:
    return (*table.primary_key.columns.keys(), "try_at")


def proof(table: Table, claimed: msgspec.Struct) -> db.Row:
    """Matches a claimed row for as long as nobody else has claimed, changed or deleted it."""
    return {name: getattr(claimed, name) for name in _proving_columns(table)}


@dataclass
class Claims:
    service: Service
    reach: Callable[[], Reach]  # a bot learns it only when it connects
    now: Callable[[], int]

    async def take(self, table: Table, kind: type[T], seconds: int) -> T | None:
        """The next row that is ready, which nobody else will take for `seconds`."""
        reach = msgspec.structs.asdict(self.reach())
        while row := await self.service.read(db.next_ready, table, self.now(), **reach):
            until = self.now() + seconds
            unchanged = {name: row[name] for name in _proving_columns(table)}
            if await self.service.write(db.update, table, unchanged, try_at=until):
                return msgspec.convert({**row, "try_at": until}, kind)
        return None
