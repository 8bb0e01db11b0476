"""Every table of the package, for what must cover them all: migrations, backups and pruning."""

import importlib
import pkgutil
from functools import cache

from sqlalchemy import ColumnElement, MetaData, exists, false, or_

import db
from db.tables import GAME_CONTENTS, games, metadata


@cache
def whole() -> MetaData:
    for module in pkgutil.iter_modules(db.__path__, "db."):
        importlib.import_module(module.name)
    return metadata


def watched() -> ColumnElement[bool]:
    """Whether a row of `games` is named by a subscription, an alert or the like."""
    others = [table for table in whole().sorted_tables if table not in GAME_CONTENTS]
    keys = [key.parent for table in others for key in table.foreign_keys if key.references(games)]
    return or_(false(), *(exists().where(key == games.c.app_id) for key in keys))
