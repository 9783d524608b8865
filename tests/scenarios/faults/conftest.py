import logging
import sqlite3
from contextlib import closing
from operator import methodcaller

import pytest

SMOKE = "binary_sensor.smoke"
breaks_the_database = pytest.mark.allow_errors("Cannot (open|use) the database", "The database (was damaged|is gone)")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "permear.db"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def errors(caplog):
    return [record for record in caplog.records if record.levelno >= logging.ERROR and "permear" in record.name]


async def recalled(home, text):
    return [fact["text"] for fact in (await home.call("recall", query=text))["facts"]]


async def rules_of(home):
    return (await home.call("export"))["rules"]


@pytest.fixture
def later_release():
    """Call it with scripts, to add each as a migration for the rest of the test."""
    from custom_components.permear.storage.migrations import MIGRATIONS

    released = len(MIGRATIONS)
    yield lambda *scripts: MIGRATIONS.extend(methodcaller("executescript", script) for script in scripts)
    del MIGRATIONS[released:]
