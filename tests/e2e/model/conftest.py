"""A real Ollama on loopback with a small real model, behind Home Assistant's own integration."""

import os
import shutil
import subprocess
import sys
import time
from functools import wraps
from pathlib import Path

import pytest
import pytest_socket
from homeassistant.components import ai_task
from homeassistant.helpers import entity_registry as er

from rig.launcher import free_port

ROOT = Path(__file__).parents[3]
MODELS = ROOT / ".models"
SOURCE, MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct", "smollm2-1.7b:latest"
DOWNLOAD = """import sys, huggingface_hub
huggingface_hub.snapshot_download(
    sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "model.safetensors"], ignore_patterns=["*/*"]
)"""
MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0
PARAMETER num_predict 160
'''


def find_ollama():
    folder = Path(os.environ.get("PERMEAR_VENVS", ROOT / ".venv")) / "ollama"
    if found := shutil.which("ollama") or shutil.which("ollama", path=folder / "bin"):
        return found
    assert shutil.which("micromamba"), "Put ollama on PATH, or micromamba, which then installs it"
    subprocess.run(["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "ollama=*=cpu*"], check=True)
    return folder / "bin/ollama"


@pytest.fixture(scope="session")
def ollama_port():
    """Start a server of our own, which knows the model. The first run downloads 3.4 GB."""
    pytest_socket.enable_socket()
    ollama, port, weights = find_ollama(), free_port(), MODELS / SOURCE.partition("/")[2]
    MODELS.mkdir(exist_ok=True)
    env = os.environ | {
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_MODELS": str(MODELS / "ollama"),
        "HOME": str(MODELS),
    }

    def succeeds(*arguments):
        return not subprocess.run([ollama, *arguments], env=env, capture_output=True, check=False).returncode

    with (
        (MODELS / "ollama.log").open("wb") as log,
        subprocess.Popen([ollama, "serve"], env=env, stdout=log, stderr=log) as server,
    ):
        try:
            while not succeeds("list"):
                assert server.poll() is None, f"Ollama did not start: see {log.name}"
                time.sleep(0.2)
            if not succeeds("show", MODEL):
                subprocess.run([sys.executable, "-c", DOWNLOAD, SOURCE, weights], check=True)
                (weights / "Modelfile").write_text(MODELFILE)
                subprocess.run([ollama, "create", MODEL, "-q", "q8_0"], env=env, cwd=weights, check=True, stderr=log)
            yield port
        finally:
            server.terminate()


@pytest.fixture
async def ollama(ollama_port, home):
    """Set the integration up as a user would, and return its entity ids by domain."""
    hass = home.hass
    flow = await hass.config_entries.flow.async_init("ollama", context={"source": "user"})
    flow = await hass.config_entries.flow.async_configure(flow["flow_id"], {"url": f"http://127.0.0.1:{ollama_port}"})
    entry = flow["result"]
    await hass.async_block_till_done()
    for kind in entry.supported_subentry_types:
        flow = await hass.config_entries.subentries.async_init((entry.entry_id, kind), context={"source": "user"})
        await hass.config_entries.subentries.async_configure(
            flow["flow_id"], {"name": "Small", "model": MODEL, "num_ctx": 2048}
        )
        await hass.async_block_till_done()
    await hass.config_entries.async_reload(entry.entry_id)
    yield {e.domain: e.entity_id for e in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)}
    await hass.config_entries.async_unload(entry.entry_id)


@pytest.fixture
def answers(monkeypatch):
    """Listen in on `ai_task`: the name of each task that the model answered. `-rP --show-capture=stdout` shows how."""
    answered, generate = [], ai_task.async_generate_data

    @wraps(generate)
    async def listen(hass, **task):
        print(f"\n{task['task_name']} was given {task['instructions'].splitlines()[-1]}")
        result = await generate(hass, **task)
        print(f"and answered {result.data!r}")
        answered.append(task["task_name"])
        return result

    monkeypatch.setattr(ai_task, "async_generate_data", listen)
    return answered
