"""A database from each release must open whole. When one no longer does, write a migration; do not remake the file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from db import schema
from db.tables import TRANSIENT
from gamesum.digest import Topic
from gamesum.posts.alerts import Alerts
from gamesum.posts.claims import Claims
from gamesum.posts.outbox import Outbox, contents
from gamesum.posts.values import Reach
from gamesum.store import records
from tests.db.released import END, FETCHED, IMPORTED, serve
from tests.stored import another_service, just_written

RELEASES = sorted((Path(__file__).parent.parent / "data").glob("release-*.db"))
TABLES = [table.name for table in schema.whole().sorted_tables if table not in TRANSIENT]


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_schema") if name in TABLES]
        return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


def test_the_newest_file_has_a_row_in_every_table_it_knows():
    assert all(row_counts(RELEASES[-1]).values())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_a_released_database_opens_whole_and_works(release, steam, tmp_path, monkeypatch):
    path = shutil.copy(release, tmp_path)
    before = row_counts(path)
    monkeypatch.setenv("GAMESUM_DATABASE_URL", f"sqlite:///{path}")
    async with another_service() as service:
        games = [(each.game.name, each.reviews, each.imported, each.watched) for each in await service.games()]
        assert games == [("Harbor Rats", 40, False, True), ("Tide Runner", 10, True, False)]
        assert before.items() <= row_counts(path).items()
        digest, _ = await service.history(FETCHED)
        assert (digest.reviews, digest.score.total, len(await service.history(IMPORTED))) == (40, 40, 1)
        texts = {each.review.id: each.review.text for each in await service.read(records.stored_entries, 10)}
        assert digest.cons and all(con.quote.text in texts[con.quote.review_id] for con in digest.cons)

        claims = Claims(service, lambda: Reach(1), lambda: END)
        (alert,) = await Alerts(claims).of_user(5)
        assert msgspec.json.decode(alert.topic, type=Topic) in digest.topics
        assert contents(await Outbox(claims).take()).digest == digest

        serve(steam).reviews += just_written(3)
        assert (await service.refresh(FETCHED)).digest.reviews == 43
