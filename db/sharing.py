"""What processes on one database agree through: leases, and the record of their requests to Steam."""

import json
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Table, delete, select, update

from db.tables import budgets, leases


def _locked_row(connection: Connection, table: Table, key: str, *defaults: Any) -> Any:
    """The row with this key, made if it is missing, and locked until the transaction ends."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects.sqlite import insert
    else:
        from sqlalchemy.dialects.postgresql import insert  # type: ignore[assignment]
    column = table.c[0]
    upsert = insert(table).values((key, *defaults)).on_conflict_do_update(index_elements=[column], set_={column: key})
    connection.execute(upsert)
    return connection.execute(select(table).where(column == key)).one()


def take_lease(
    connection: Connection, name: str, owner: str, now: float, seconds: float, is_dead: Callable[[str], bool]
) -> bool:
    held = _locked_row(connection, leases, name, owner, now)
    if held.owner != owner and held.expires > now and not is_dead(held.owner):
        return False
    connection.execute(update(leases).where(leases.c.name == name).values(owner=owner, expires=now + seconds))
    return True


def renew_lease(connection: Connection, name: str, owner: str, expires: float) -> bool:
    """False if it has passed to another owner. If True, it cannot do so before this transaction ends."""
    ours = update(leases).where(leases.c.name == name, leases.c.owner == owner)
    return bool(connection.execute(ours.values(expires=expires)).rowcount)


def release_lease(connection: Connection, name: str, owner: str) -> None:
    connection.execute(delete(leases).where(leases.c.name == name, leases.c.owner == owner))


def locked_budget(connection: Connection, host: str) -> tuple[list[float], float]:
    """The times of the latest requests to a host, and until when it has asked for none."""
    row = _locked_row(connection, budgets, host, "[]", 0)
    return json.loads(row.requests), row.paused_until


def latest_requests(connection: Connection, host: str) -> list[float]:
    """For a look only: it locks nothing."""
    times: list[float] = json.loads(connection.scalar(select(budgets.c.requests).where(budgets.c.host == host)) or "[]")
    return times


def save_budget(connection: Connection, host: str, requests: list[float], paused_until: float) -> None:
    values = {"requests": json.dumps(requests), "paused_until": paused_until}
    connection.execute(update(budgets).where(budgets.c.host == host).values(values))
