"""Throwaway databases on a PostgreSQL server, for tests and benchmarks."""

import os
import uuid
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url

# Any database on a server where the tests may create others.
POSTGRES_URL = os.environ.get("GAMESUM_TEST_POSTGRES_URL")


@contextmanager
def new_postgres_database():
    url, name = make_url(POSTGRES_URL).set(drivername="postgresql+psycopg"), f"gamesum_test_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()
