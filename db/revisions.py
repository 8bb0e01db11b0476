"""Which schema a database has. Alembic is slow to import, so it is loaded only when there is something to migrate."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

if TYPE_CHECKING:
    from alembic.config import Config

# By path and not by import: the working folder may hold another `migrations`.
_FOLDER = Path(__file__).parent.parent / "migrations"
_MIGRATION_LOCK = 0x67616D65
_alembic = threading.Lock()  # its context is global


def known() -> list[str]:
    """The oldest first. A revision's file starts with its four-digit id."""
    return sorted(file.name[:4] for file in (_FOLDER / "versions").glob("[0-9][0-9][0-9][0-9]*.py"))


def current(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def configuration(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Within the caller's transaction, so the tables and their revision change together or not at all."""
    from alembic import command

    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    with _alembic:
        command.upgrade(configuration(connection), "head")
