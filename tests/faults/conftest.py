import logging
import sqlite3
from contextlib import closing

import pytest

SMOKE = "binary_sensor.smoke"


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
