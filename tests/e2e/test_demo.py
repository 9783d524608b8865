"""scripts/demo, through the restarts that Home Assistant's own pages ask for."""

import json
import shutil
from contextlib import suppress

import pytest
from aiohttp import ClientSession

from rig.config_dir import HOST, RIG, read_store
from rig.launcher import TOKEN_STORE, RigError, free_port, launch
from tests.e2e.demo import run_demo

from .test_faults import back_up

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]


@pytest.fixture
def demo(tmp_path):
    yield from run_demo(tmp_path, RIG.parent / "scripts/demo")


async def ask(demo, command, **fields):
    """Send a websocket command, and return its result, or None if Home Assistant stops first."""
    async with ClientSession() as session, session.ws_connect(f"{demo.url}/api/websocket") as socket:
        await socket.send_json({"type": "auth", "access_token": demo.token})
        await socket.send_json({"id": 1, "type": command, **fields})
        async for message in socket:
            if (answer := message.json())["type"] == "result":
                assert answer["success"], answer
                return answer["result"]
    return None


def has_started(demo):
    with suppress(RigError):
        return demo.api("config")["state"] == "RUNNING"
    return False


async def test_it_outlives_a_restore_and_safe_mode_on_its_own_port_with_the_code_of_the_checkout(demo):
    directory, token = demo.directory, demo.directory / "token"
    demo.api("services/permear/remember", {"text": "The red cable is in the attic"})
    # The backup is as if from a demo on another port, with copies of the integrations that must not be run.
    http = json.loads((directory / ".storage/http").read_text())
    http["data"]["stable"]["server_port"] = free_port()
    (directory / ".storage/http").write_text(json.dumps(http))
    for source in (RIG.parent / "custom_components/permear", RIG / "integrations" / TOKEN_STORE):
        (copy := directory / "custom_components" / source.name).mkdir()
        shutil.copy(source / "manifest.json", copy)
        (copy / "__init__.py").write_text("raise RuntimeError('This copy was run')")
    back_up(demo, directory)
    demo.api("services/permear/remember", {"text": "The blue cable is in the cellar"})

    [backup] = (await ask(demo, "backup/info"))["backups"]
    await ask(demo, "backup/restore", backup_id=backup["backup_id"], agent_id="backup.local")
    demo.wait_until("the demo to stop", lambda: not token.exists())
    demo.wait_until("Home Assistant to start", lambda: has_started(demo))
    # This comes before the demo is ready again.
    process = (directory / ".ha_run.lock").read_text()
    await ask(demo, "call_service", domain="homeassistant", service="restart", service_data={"safe_mode": True})
    demo.wait_until("another process", lambda: (directory / ".ha_run.lock").read_text() != process)
    demo.wait_until("the demo to be ready", token.exists)

    export = json.dumps(demo.api("services/permear/export?return_response", {}))
    assert ("red cable" in export, "blue cable" in export) == (True, False)
    assert read_store(directory, "http")["stable"]["server_host"] == [HOST]
    assert (await ask(demo, "lovelace/config", url_path="sample-home"))["views"]
    assert (directory / "custom_components/permear/__init__.py").exists()
    assert [path for path in directory.rglob("*") if path.is_symlink()] == []
    with pytest.raises(RigError, match="already running"), launch(directory, free_port()):
        pass
