"""The faults that need a real process."""

import json
import re
import resource
import sqlite3
import subprocess
import sys
import tarfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from rig.launcher import RigError, free_port, launch
from tests.home import Holding
from tests.scenarios.faults.conftest import query

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]


def test_fifty_kills_lose_nothing_that_was_acknowledged_and_repeat_a_message_once_at_worst(tmp_path):
    command = [sys.executable, "-m", "tests.e2e.crashing", tmp_path]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    journal = defaultdict(list)
    for kind, what in map(json.loads, (tmp_path / "journal").read_text().splitlines()):
        journal[kind].append(what)

    [export] = journal["export"]
    for kind, stored in (("fact", json.dumps(export["facts"])), ("rule", json.dumps(export["rules"]))):
        before_the_export = [name for name in journal[kind] if not name.startswith("k50x")]
        assert before_the_export
        assert [name for name in before_the_export if name not in stored] == []
    # A message that grows is mailed anew, so it is each version that must not be repeated.
    hazards = {name for name in journal["hazard"] if name[:4] != "k50x"}
    assert hazards
    assert [name for name in hazards if not any(name in text for text in journal["sent"])] == []
    assert max(Counter(text for text in journal["sent"] if not text.startswith("Reminder")).values()) <= 2
    assert journal["sleep"].count("begins") - journal["sleep"].count("ends") >= 10, "Too few kills fell within Sleep"
    assert set(journal["health"]) <= {"ok", "delivery_failing"}
    assert query(tmp_path / "permear.db", "PRAGMA integrity_check") == [("ok",)]
    assert not list(tmp_path.glob("*corrupt*"))


def smoke(home, name):
    for state in ("off", "on"):
        home.api(f"states/binary_sensor.{name}", {"state": state, "attributes": {"device_class": "smoke"}})
    home.wait_until("the alert", lambda: name in str(home.api("states/event.permear_alert")), 30)


def back_up(home, config):
    """Home Assistant's backup fails if it lists `.storage` in the instant that any file there is being saved.

    The load saves the file of hazards again and again, so that one failure is tried a second time, and no other.
    """
    try:
        home.api("services/backup/create", {})
    except RigError:
        if not re.search(r"AddFileError.*\.storage/tmp\w+ .*FileNotFoundError", (config / "console.log").read_text()):
            raise
        for unfinished in config.glob("backups/*.tar"):
            unfinished.unlink()
        home.api("services/backup/create", {})


def test_a_backup_that_is_taken_under_load_restores_and_a_full_disk_is_outlived(tmp_path):
    config, kept = tmp_path / "config", []
    with launch(config, free_port(), sample_home=False) as home, ThreadPoolExecutor() as pool:
        for number in count():
            home.api("services/permear/remember", {"text": f"The k{number}z cable is in the attic"})
            if number <= 20:
                kept.append(f"k{number}z")
            if number == 20:
                backup = pool.submit(back_up, home, config)
            elif number > 20:
                smoke(home, f"attic{number}")
                if backup.done():
                    break
        backup.result()
    assert "Could not prepare" not in (config / "console.log").read_text()

    for file in config.glob("permear.db*"):
        file.unlink()
    [archive] = config.glob("backups/*.tar")
    with tarfile.open(archive) as outer:
        outer.extractall(tmp_path, filter="data")
    with tarfile.open(tmp_path / "homeassistant.tar.gz") as inner:
        inner.extractall(tmp_path, [m for m in inner if "permear.db" in m.name], filter="data")
    for file in tmp_path.glob("data/permear.db*"):
        file.rename(config / file.name)
    with launch(config, free_port(), sample_home=False) as home:
        export = json.dumps(home.api("services/permear/export?return_response", {}))
        assert [name for name in kept if name not in export] == []
        assert home.api("states/sensor.permear_health")["state"] == "ok"

        # No file may grow any more, as on a full disk.
        limits = resource.prlimit(home.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(home.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        smoke(home, "cellar")
        home.wait_until("health", lambda: home.api("states/sensor.permear_health")["state"] == "storage_failing", 30)
        resource.prlimit(home.process.pid, resource.RLIMIT_FSIZE, limits)
        home.api("services/permear/run_cycle", {"cycle": "heartbeat"})
        assert home.api("states/sensor.permear_health")["state"] == "ok"


def test_after_a_kill_the_alarm_is_back_in_the_notifications_though_the_database_was_locked(tmp_path):
    def notifications(home):
        return home.api("services/rig_control/notifications?return_response", {})["service_response"]["messages"]

    with launch(tmp_path, free_port(), sample_home=False) as home:
        home.save()
        with closing(sqlite3.connect(tmp_path / "permear.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            smoke(home, "attic")
            home.process.kill()
            home.process.wait()
    with launch(tmp_path, free_port(), sample_home=False) as home:
        assert [text for text in notifications(home) if "attic" in text] == [Holding("Smoke!")]
