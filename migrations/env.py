"""Alembic's entry point. gamesum passes its own connection; the `alembic` command uses GAMESUM_DATABASE_URL."""

from alembic import context
from sqlalchemy import Connection

from db import schema


def _run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=schema.whole(), render_as_batch=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    _run(given)
else:
    from db.database import Database
    from gamesum.settings import Settings

    with Database(Settings.from_environment().database_url, migrate=False).writing() as opened:
        _run(opened)
