"""Each way to install PERMEAR, from the last commit, used outside the checkout."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from rig.launcher import free_port, launch
from tests.replay.conftest import HOME, SMOKE, sample, text_of

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]

ROOT = Path(__file__).parents[2]
VERSION = json.loads((ROOT / "custom_components/permear/manifest.json").read_bytes())["version"]


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_a_replay_that_needs_no_home_assistant(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, permear = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/permear"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        run(pip, "install", tmp_path / f"permear-{VERSION}-py3-none-any.whl")
    else:
        run(pip, "install", f"git+{ROOT.as_uri()}")
    installed = {package["name"] for package in json.loads(run(pip, "list", "--format", "json"))}
    assert installed == {"permear", "pip", "tzdata", "voluptuous"}

    (tmp_path / "history.csv").write_text(text_of(sample()))
    (tmp_path / "home.json").write_text(json.dumps(HOME))
    assert "Fridge has been open for" in run(permear, "replay", "history.csv", "--home", "home.json", cwd=tmp_path)


def test_the_release_zip_sets_up_in_an_empty_folder_and_tells_a_hazard(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run(ROOT / "scripts/release", tmp_path, f"v{VERSION}")
    installed = tmp_path / "config/custom_components/permear"
    with ZipFile(tmp_path / json.loads((ROOT / "hacs.json").read_bytes())["filename"]) as release:
        release.extractall(installed)

    with launch(tmp_path / "config", free_port(), sample_home=False) as home:
        for state in ("off", "on"):
            attributes = {"device_class": "smoke", "friendly_name": "Attic"}
            home.api(f"states/{SMOKE}", {"state": state, "attributes": attributes})
        home.wait_until("the alert", lambda: "message" in home.api("states/event.permear_alert")["attributes"], 30)
        assert "Attic" in home.api("states/event.permear_alert")["attributes"]["message"]
    assert not installed.is_symlink()
    assert (installed / "__pycache__").exists(), "Home Assistant ran some other copy"


def test_a_tag_that_is_not_the_version_builds_no_release(tmp_path):
    result = subprocess.run([ROOT / "scripts/release", tmp_path, "v0.0.0"], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert f"Tag v{VERSION}" in result.stderr
    assert not list(tmp_path.iterdir())
