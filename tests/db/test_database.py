import io
import os
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command

from db import revisions
from db.database import Database, DatabaseError


def schema_of(url):
    database = Database(url)
    try:
        with database.reading() as connection:
            return revisions.current(connection)
    finally:
        database.close()


def test_models_and_migrations_agree(database_url):
    database = Database(database_url)
    with database.writing() as connection:
        config = revisions.configuration(connection)
        config.stdout = io.StringIO()  # the default is whatever stdout was when Alembic was imported
        command.check(config)
        assert revisions.current(connection) == revisions.known()[-1]
    database.close()


def test_simultaneous_first_starts_all_open_it(database_url):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(schema_of, [database_url] * 4)) == revisions.known()[-1:] * 4


def test_a_failed_migration_leaves_no_half_made_schema(database_url, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("alembic.op.create_index", lambda *_, **__: 1 / 0)
        schema_of(database_url)
    assert schema_of(database_url) == revisions.known()[-1]


def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    database = Database(database_url)
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    files = [Path(database.location)] if database_url.startswith("sqlite") else []
    before = [file.read_bytes() for file in files]
    with pytest.raises(DatabaseError, match=r"newer release.*Upgrade gamesum"), Database(database_url).writing():
        pass
    assert [file.read_bytes() for file in files] == before
    with database.reading() as connection:
        assert revisions.current(connection) == "9999"
    database.close()


def test_a_new_file_is_made_with_its_folder_and_is_private(tmp_path):
    path = tmp_path / "new folder" / "gamesum.db"
    assert schema_of(f"sqlite:///{path}")
    assert os.name != "posix" or path.stat().st_mode & 0o77 == 0


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://gamesum:hunter2@127.0.0.1:{port}/gamesum",
        "postgresql://gamesum:hunter2%2F@127.0.0.1:{port}/gamesum",
        "postgresql://gamesum:x@hunter2@127.0.0.1:{port}/gamesum",
        "postgresql://127.0.0.1:{port}/gamesum?password=hunter2",
        "postgresql://gamesum:hunter2@127.0.0.1:port/gamesum",
        "mysql://gamesum:hunter2@127.0.0.1:{port}/gamesum",
        "gamesum:hunter2@127.0.0.1",
        "sqlite://",
    ],
)
def test_a_bad_address_is_an_error_without_the_password(url, closed_port):
    with pytest.raises(DatabaseError, match=r"GAMESUM_DATABASE_URL|\[postgres\] extra") as error:
        schema_of(url.format(port=closed_port))
    assert "hunter2" not in "".join(traceback.format_exception(error.value))


@pytest.mark.parametrize(
    "url",
    [
        "sqlite://rats:hush@127.0.0.1/games.db",
        "postgresql://rats:hush@127.0.0.1:{port}/games?port=x",
        "postgresql://rats:a@hush@127.0.0.1:{port}/games?sslpassword=b",
    ],
)
def test_a_malformed_url_names_the_setting_and_not_its_password(url, closed_port, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DatabaseError, match="GAMESUM_DATABASE_URL") as error:
        Database(url.format(port=closed_port)).reading().__enter__()
    assert "hush" not in str(error.value)
