"""The newest Home Assistant with the sample home, as scripts/demo runs it, shared by all the browser tests."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from rig.launcher import CONSOLE_LOG
from tests.e2e.demo import run_demo

collect_ignore_glob = [] if find_spec("playwright") else ["test_*.py"]

# The loader warns of every custom integration.
HARMLESS = "has not been tested by Home Assistant"
ROOT = Path(__file__).parents[3]
ON_THE_OLDEST = 'source "$0" && use_lane oldest && PYTHONPATH=$ROOT exec "$PYTHON" -P -m rig.demo "$@"'


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    yield from run_demo(tmp_path_factory.mktemp("demo"), ROOT / "scripts/demo")


@pytest.fixture(scope="module")
def oldest_demo(tmp_path_factory):
    yield from run_demo(tmp_path_factory.mktemp("oldest"), "bash", "-c", ON_THE_OLDEST, ROOT / "scripts/lib/env.sh")


@pytest.fixture
def oldest_ha(oldest_demo, socket_enabled):
    """The oldest supported Home Assistant, for what leans on its frontend."""
    return oldest_demo


@pytest.fixture
def sensor(ha):
    """Set a binary sensor of the test's own. All are turned off afterwards."""
    made = {}

    def set_state(name, device_class, state):
        entity_id = f"binary_sensor.{name.lower().replace(' ', '_')}"
        attributes = {"device_class": device_class, "friendly_name": name}
        for each in [state] if entity_id in made else ["off", state]:
            ha.api(f"states/{entity_id}", {"state": each, "attributes": attributes})
        made[entity_id] = attributes
        return entity_id

    yield set_state
    for entity_id, attributes in made.items():
        ha.api(f"states/{entity_id}", {"state": "off", "attributes": attributes})


@pytest.fixture
def ha(demo, socket_enabled):
    """Afterwards, the log must hold no error, deprecation or blocking call that concerns PERMEAR."""
    yield demo
    records = re.split(r"\n(?=\d{4}-\d\d-\d\d )", (demo.directory / CONSOLE_LOG).read_text())
    assert any("permear" in record and HARMLESS in record for record in records), "this is not the log"
    assert [record for record in records if re.search(r"\bpermear\b", record) and HARMLESS not in record] == []
