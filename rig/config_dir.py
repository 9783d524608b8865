"""Lay out a Home Assistant configuration directory. What a user changed in it survives the next start."""

import json
import os
import shutil
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import homeassistant
from homeassistant.config import SAFE_MODE_FILENAME

from .sample_entities import ENTITIES
from .sample_home import history
from .sample_incidents import backdate, untroubled
from .sample_recorder import write_recorder

RIG = Path(__file__).resolve().parent
HOST = "127.0.0.1"
HISTORY = timedelta(days=14)


def prepare(directory: Path, port: int, *, sample_home: bool, incidents: Mapping[str, timedelta] | None = None) -> None:
    """Create what is missing, and point the server at `port`. A new history ends with `incidents` of those ages."""
    for name in (".storage", "custom_components", "packages"):
        (directory / name).mkdir(exist_ok=True)
    (directory / SAFE_MODE_FILENAME).unlink(missing_ok=True)  # safe mode would leave out the rig's integrations too
    _listen_on(directory, port)
    if not (configuration := directory / "configuration.yaml").exists():
        _first_start(directory)
    elif b"rig_control" not in configuration.read_bytes():  # another home's backup was restored
        configuration.replace(directory / "configuration.restored.yaml")
        _configure(directory)
    if sample_home:
        shutil.copy(RIG / "config/sample_home.yaml", directory / "packages")
        shutil.copy(RIG / "integrations/sample_home/dashboard.yaml", directory / "sample_home_dashboard.yaml")
        if (directory / ".storage/sample_home").exists():
            _extend_sample_home(directory)
        else:
            _seed_sample_home(directory, incidents or {})


def read_store(directory: Path, key: str) -> Any:
    """Return the data of one of Home Assistant's stores."""
    return json.loads((directory / ".storage" / key).read_bytes())["data"]


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    draft = path.with_name(f".{path.name}.new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def _write_store(directory: Path, key: str, data: object, version: int = 1, minor_version: int = 1) -> None:
    content = {"version": version, "minor_version": minor_version, "key": key, "data": data}
    write_private(directory / ".storage" / key, json.dumps(content))


def _listen_on(directory: Path, port: int) -> None:
    http = {"server_host": [HOST], "server_port": port}
    # Newer versions take YAML as a five-minute trial, and then restart on all interfaces. Older ones know only YAML.
    if Path(homeassistant.__file__).with_name("components").joinpath("http/config.py").exists():
        _write_store(directory, "http", http)
    else:
        (directory / "packages/http.yaml").write_text(json.dumps({"http": http}), encoding="utf-8")


def _first_start(directory: Path) -> None:
    # The real onboarding steps set up weather, radio and speech services on the internet.
    _write_store(directory, "onboarding", {"done": ["user", "core_config", "analytics", "integration"]}, version=4)
    # Stored, since YAML would lock the language and the units in the UI.
    core = {
        "location_name": "Home",
        "latitude": 51.48,
        "longitude": 0.0,
        "elevation": 0,
        "radius": 100,
        "unit_system_v2": "metric",
        "time_zone": _local_zone(),
        "country": "GB",
        "currency": "GBP",
        "language": "en",
    }
    _write_store(directory, "core.config", core, minor_version=4)
    _configure(directory)


def _configure(directory: Path) -> None:
    for name, empty in (("automations", "[]"), ("scenes", "[]"), ("scripts", "{}")):
        if not (path := directory / f"{name}.yaml").exists():
            path.write_text(empty, encoding="utf-8")
    shutil.copy(RIG / "config/configuration.yaml", directory)


def _local_zone() -> str:
    name = os.environ.get("TZ") or str(Path("/etc/localtime").resolve()).rpartition("zoneinfo/")[2]
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError):
        return "UTC"


def _seed_sample_home(directory: Path, incidents: Mapping[str, timedelta]) -> None:
    zone = ZoneInfo(read_store(directory, "core.config")["time_zone"])
    end = datetime.now(UTC)
    rows, course = backdate(history(end - HISTORY, end, zone), end, incidents)
    # A directory that has already run without the sample home keeps what it recorded.
    if not (directory / ".storage/auth").exists():
        write_recorder(directory / "home-assistant_v2.db", rows, end)
    saved = {
        "start": (end - HISTORY).isoformat(),
        "time_zone": zone.key,
        "played_until": end.isoformat(),
        "states": {row.entity_id: row.state for row in rows},
        **course,
    }
    _write_store(directory, "sample_home", saved)


def _extend_sample_home(directory: Path) -> None:
    """Give a home that an earlier version made the entities that it lacks. They have no recorded past."""
    saved = read_store(directory, "sample_home")
    if any(entity.entity_id not in saved["states"] for entity in ENTITIES):
        start, end = (datetime.fromisoformat(saved[key]) for key in ("start", "played_until"))
        states = {row.entity_id: row.state for row in history(start, end, ZoneInfo(saved["time_zone"]))}
        _write_store(directory, "sample_home", {**untroubled(states), **saved, "states": states | saved["states"]})
