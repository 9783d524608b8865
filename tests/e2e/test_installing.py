"""Each way to install PERMEAR, from the last commit, used outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from homeassistant.const import __version__
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rig.launcher import CONSOLE_LOG, free_port, launch
from scripts.lib import component_requirements
from tests.replay.conftest import HOME, SMOKE, sample, text_of

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]

ROOT = Path(__file__).parents[2]
MANIFEST = json.loads((ROOT / "custom_components/permear/manifest.json").read_bytes())
UV = os.environ.get("UV", "uv")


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
        run(pip, "install", tmp_path / f"permear-{MANIFEST['version']}-py3-none-any.whl")
    else:
        run(pip, "install", f"git+{ROOT.as_uri()}")
    installed = {package["name"] for package in json.loads(run(pip, "list", "--format", "json"))}
    assert installed == {"permear", "pip", "tzdata", "voluptuous"}

    (tmp_path / "history.csv").write_text(text_of(sample()))
    (tmp_path / "home.json").write_text(json.dumps(HOME))
    assert "Fridge has been open for" in run(permear, "replay", "history.csv", "--home", "home.json", cwd=tmp_path)


@pytest.fixture
def bare_python(tmp_path, monkeypatch, capsys):
    """A new environment: this version of Home Assistant, and what the integrations that it always loads need."""
    # Home Assistant 2025.7 imports this at its start without waiting for its requirements.
    monkeypatch.setattr(component_requirements, "COMPONENTS", {"assist_pipeline"})
    component_requirements.main()
    wanted = [f"homeassistant=={__version__}", *capsys.readouterr().out.splitlines()]
    if sys.version_info < (3, 14):
        wanted.append("pycares<5")  # see requirements/oldest.txt
    (tmp_path / "bare.txt").write_text("\n".join(wanted))
    python = tmp_path / "bare/bin/python"
    run(UV, "venv", "--no-project", "--python", sys.executable, tmp_path / "bare")
    run(UV, "pip", "install", "--python", python, "--requirement", tmp_path / "bare.txt")
    yield python
    shutil.rmtree(tmp_path / "bare")  # it is large, and pytest keeps the folders of three runs


def packages(python):
    listed = json.loads(run(UV, "pip", "list", "--python", python, "--format", "json"))
    return {canonicalize_name(package["name"]) for package in listed}


def test_a_copy_of_the_folder_takes_a_bare_home_assistant_to_a_test_alarm(tmp_path, bare_python, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run("git", "clone", ROOT, tmp_path / "clone")
    config = tmp_path / "config"
    copy = shutil.copytree(tmp_path / "clone/custom_components/permear", config / "custom_components/permear")
    required = {canonicalize_name(Requirement(each).name) for each in MANIFEST["requirements"]}

    with launch(config, free_port(), sample_home=False, permear=False, bare_python=bare_python) as home:

        def wait_for_notification(text):
            def has_arrived():
                answer = home.api("services/rig_control/notifications?return_response", {})
                return any(text in message for message in answer["service_response"]["messages"])

            home.wait_until(f"a notification with {text!r}", has_arrived, 60)

        assert required - packages(bare_python) >= {"aiosqlite", "pystemmer"}
        step = home.api("config/config_entries/flow", {"handler": "permear"})
        while step["type"] == "form":
            assert not step["errors"]
            step = home.api(f"config/config_entries/flow/{step['flow_id']}", {})
        assert step["result"]["state"] == "loaded"
        assert required <= packages(bare_python)

        home.api("services/button/press", {"entity_id": "button.permear_test_alarm"})
        wait_for_notification("TEST ALARM")
        for state in ("off", "on"):
            attributes = {"device_class": "smoke", "friendly_name": "Attic"}
            home.api(f"states/{SMOKE}", {"state": state, "attributes": attributes})
        wait_for_notification("Attic")
        # Chat loads its libraries and word lists only when it is first used.
        said = {"agent_id": "conversation.permear", "text": "Remember that the spare keys are in drawer twelve"}
        home.api("conversation/process", said)
        answer = home.api("conversation/process", said | {"text": "Where is the spare key?"})
        assert "drawer twelve" in answer["response"]["speech"]["plain"]["speech"]

    assert (copy / "__pycache__").exists(), "Home Assistant ran some other copy"
    records = re.split(r"\n(?=\d{4}-\d\d-\d\d )", (config / CONSOLE_LOG).read_text())
    assert [each for each in records if re.search(r"\bpermear\b", each) and "has not been tested" not in each] == []
