"""Running the demo for as long as a fixture lasts."""

import subprocess

from pytest_socket import enable_socket

from rig.launcher import CONSOLE_LOG, Instance, free_port


def run_demo(directory, *command):
    enable_socket()
    port = free_port()
    (directory / CONSOLE_LOG).touch()
    with subprocess.Popen([*command, "--port", str(port), "--dir", directory], stdout=subprocess.DEVNULL) as process:
        instance = Instance(directory, port, process)
        try:
            instance.wait_until("the demo to start", (directory / "token").exists)
            instance.token = (directory / "token").read_text()
            yield instance
        finally:
            instance.stop()
