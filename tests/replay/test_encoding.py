"""The command in a process of its own, whose output is not set to UTF-8."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from .conftest import SMOKE, stamp, text_of

COMMAND = Path(__file__).parents[2] / "scripts" / "lib" / "permear_cli.py"
NAME = "Lodówka żółta"


def run(folder, encoding, history, name=NAME):
    (folder / "history.csv").write_text(history, encoding="utf-8")
    (folder / "home.json").write_text(json.dumps({"entities": {SMOKE: {"name": name, "device_class": "smoke"}}}))
    return subprocess.run(
        [sys.executable, COMMAND, "replay", "history.csv", "--home", "home.json"],
        cwd=folder,
        env={**os.environ, "PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(("name", "shown"), [(NAME, NAME), ("Attic \ud83d", r"Attic \ud83d")], ids=["Polish", "cut"])
def test_a_name_is_printed_whole(tmp_path, encoding, name, shown):
    result = run(tmp_path, encoding, text_of([(SMOKE, "off", stamp()), (SMOKE, "on", stamp(days=11))]), name)
    assert result.returncode == 0, result.stderr
    assert f"Smoke! {shown} went off" in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_refusal_quotes_the_value_whole(tmp_path, encoding):
    result = run(tmp_path, encoding, text_of([(NAME, "on", stamp())]))
    assert result.returncode == 2
    assert f"'{NAME}' is not an entity id" in result.stderr
