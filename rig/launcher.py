"""Start and stop a real Home Assistant, of the version installed beside the running interpreter."""

import fcntl
import json
import logging
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from homeassistant.backup_restore import restore_backup
from homeassistant.const import RESTART_EXIT_CODE

from .config_dir import HOST, RIG, prepare, read_store, write_private

# A first start on a small, busy machine takes over a minute.
READY_SECONDS = 300
STOP_SECONDS = 60
EXIT_SECONDS = 20
CONSOLE_LOG = "console.log"
TOKEN_STORE = "rig_control"
MARKER = ".rig"

_LOGGER = logging.getLogger(__name__)


class RigError(Exception):
    """A failure that the person running the rig can act on."""


class RestartError(RigError):
    """Home Assistant was asked to restart before it was ready."""


@dataclass
class Instance:
    """A running Home Assistant, and an admin's access to it."""

    directory: Path
    port: int
    process: subprocess.Popen[bytes]
    token: str = ""

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def api(self, path: str, body: object = None) -> Any:
        """GET /api/`path`, or POST `body` to it. Return the JSON answer, or None if there is no such thing."""
        method, payload = ("GET", None) if body is None else ("POST", json.dumps(body))
        try:
            with closing(HTTPConnection(HOST, self.port, timeout=READY_SECONDS)) as connection:
                connection.request(method, f"/api/{path}", payload, {"Authorization": f"Bearer {self.token}"})
                response = connection.getresponse()
                answer = response.read().decode()
        except (OSError, HTTPException) as error:
            raise self.failure(f"{method} /api/{path} failed: {error}") from error
        if response.status == HTTPStatus.NOT_FOUND:
            return None
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise self.failure(f"{method} /api/{path} failed: {answer}")
        return json.loads(answer)

    def wait_until(self, what: str, condition: Callable[[], object], seconds: float = READY_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self.process.poll() is not None:
                raise self.failure(f"Home Assistant exited with code {self.process.returncode}.")
            if time.monotonic() > deadline:
                raise self.failure(f"Waited {seconds} s for {what}.")
            time.sleep(0.2)

    def set_up(self, domain: str) -> bool:
        """Set an integration up with no choices, unless it has an entry. Tell whether it is done with settling in."""
        answer = self.api("services/rig_control/set_up?return_response", {"domain": domain})["service_response"]
        if answer["problem"]:
            raise self.failure(f"{domain} could not be set up: {answer['problem']}")
        return not answer["is_settling_in"]

    def set_up_permear(self, seconds: float = READY_SECONDS) -> None:
        """Return once it has learned from the recorder and, if it is new, sent its welcome."""
        self.wait_until("PERMEAR to learn", lambda: self.set_up("permear") and not _is_learning(self), seconds=seconds)

    def save(self) -> None:
        """Put on disk what Home Assistant would otherwise write up to three minutes later."""
        self.api("services/rig_control/save", {})

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def failure(self, problem: str) -> RigError:
        """Describe a problem together with the last errors in the log."""
        log = self.directory / CONSOLE_LOG
        lines = []
        with suppress(FileNotFoundError):  # a restore empties the directory
            lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
        tail = [line for line in lines if " WARNING (" not in line][-12:]
        return RigError("\n".join((problem, f"See {log}", *(f"  {line}" for line in tail))))


def free_port() -> int:
    """Return a loopback port that nothing is using."""
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def launch(
    directory: Path,
    port: int,
    *,
    sample_home: bool = True,
    permear: bool = True,
    incidents: Mapping[str, timedelta] | None = None,
    bare_python: Path | None = None,
) -> Iterator[Instance]:
    """Run Home Assistant in the caller's process group.

    On entry all is set up and saved, PERMEAR has learned from the recorder, and `token` is an admin's. In a new
    directory, the sample home's history ends with `incidents` of those ages.

    It runs the checkout's PERMEAR, whatever is in `directory`. With `bare_python` it is like a user's: it runs in that
    interpreter's environment, installs what it lacks there, and has only the PERMEAR that is in `directory`.
    """
    directory = directory.resolve()
    with ExitStack() as stack:
        stack.enter_context(_claim(directory))
        _restore_backup(directory)
        (directory / "token").unlink(missing_ok=True)
        stack.callback((directory / "token").unlink, missing_ok=True)
        _check_port(port)
        prepare(directory, port, sample_home=sample_home, incidents=incidents)
        (directory / ".storage" / TOKEN_STORE).unlink(missing_ok=True)

        instance = Instance(directory, port, stack.enter_context(_spawn(directory, bare_python)))
        stack.callback(instance.stop)
        try:
            _get_ready(instance, sample_home=sample_home, permear=permear)
        except RigError as error:
            # It may be on its way to a restart, and a signal would then take the place of that exit code.
            with suppress(subprocess.TimeoutExpired):
                instance.process.wait(EXIT_SECONDS)
            instance.stop()
            if instance.process.wait() == RESTART_EXIT_CODE:
                raise RestartError(*error.args) from error
            raise
        write_private(directory / "token", instance.token)
        yield instance


def _get_ready(instance: Instance, *, sample_home: bool, permear: bool) -> None:
    instance.wait_until("Home Assistant to start", (instance.directory / ".storage" / TOKEN_STORE).exists)
    instance.token = read_store(instance.directory, TOKEN_STORE)["token"]
    if sample_home:
        instance.set_up("sample_home")
    if permear:
        instance.set_up_permear()
        instance.api("services/rig_control/use_agent", {"agent_id": "conversation.permear"})
    instance.save()


@contextmanager
def _claim(directory: Path) -> Iterator[None]:
    directory.mkdir(parents=True, exist_ok=True)
    if (directory / "configuration.yaml").exists() and not (directory / MARKER).exists():
        raise RigError(f"{directory} holds another Home Assistant's configuration. Choose a new directory.")
    lock = os.open(directory, os.O_RDONLY)  # the directory itself, since a restore deletes the files in it
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RigError(f"Home Assistant is already running in {directory}.") from None
        (directory / MARKER).touch()
        yield
    finally:
        os.close(lock)


def _restore_backup(directory: Path) -> None:
    """Carry out a restore that was asked for. Left to Home Assistant's start, it would undo what `prepare` does."""
    try:
        restore_backup(str(directory))
    except Exception:
        _LOGGER.exception("The backup could not be restored")
    finally:
        (directory / MARKER).touch()


def _check_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise RigError(f"Cannot listen on port {port}: {reason}. Choose another port.") from None


def _spawn(directory: Path, bare_python: Path | None) -> subprocess.Popen[bytes]:
    command = [bare_python or sys.executable, "-P", "-m", "rig.boot", "--config", directory, "--log-no-color"]
    # Of two integrations with one name, the first is loaded.
    folders = [RIG / "integrations", directory / "custom_components"]
    environment = os.environ | {"PYTHONPATH": str(RIG.parent)}
    if bare_python:
        # Its installer, uv, would otherwise fill whichever environment the caller has activated.
        environment |= {"UV_PYTHON": str(bare_python)}
    else:
        command.append("--skip-pip")
        folders.insert(0, RIG.parent / "custom_components")
    with (directory / CONSOLE_LOG).open("wb") as log:
        return subprocess.Popen(
            command,
            env=environment | {"RIG_INTEGRATIONS": json.dumps(folders, default=str)},
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=subprocess.STDOUT,
        )


def _is_learning(instance: Instance) -> bool:
    health = instance.api("states/sensor.permear_health")
    return bool(health and health["attributes"].get("learning"))
