"""Home Assistant's own entry point, confined to this machine. The launcher runs it as a child process."""

import ipaddress
import json
import os
import shutil
import signal
import socket
import sys
import threading
from typing import Any

from . import clock  # noqa: F401

# isort: split
# Home Assistant aliases httpx and voluptuous on import, so it comes before any other library.
from homeassistant import __main__ as entry_point
from homeassistant import bootstrap
from homeassistant.components.network import util as network_util
from homeassistant.core import HomeAssistant
from homeassistant.helpers import aiohttp_client
from homeassistant.helpers import signal as signal_helper

# isort: split
from aiohttp import ThreadedResolver

import custom_components


class Resolver(ThreadedResolver):
    """A resolver without the stock one's mDNS."""

    async def real_close(self) -> None:
        await self.close()


def is_loopback(host: str | bytes | None) -> bool:
    """Tell whether a host name or address can only mean this machine."""
    name = os.fsdecode(host or "")
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def refuse_other_hosts(event: str, args: tuple[Any, ...]) -> None:
    """Fail any look-up, connection or listening socket beyond loopback. This is an audit hook."""
    if event in {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}:
        host = args[0]
    elif event in {"socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"}:
        if args[0].family not in {socket.AF_INET, socket.AF_INET6} or args[1] is None:
            return
        host = args[1][0]
    else:
        return
    if not is_loopback(host):
        raise PermissionError(f"This Home Assistant is confined to loopback, and refused {host!r}")


def _handle_signals(hass: HomeAssistant) -> None:
    """Stop once: Ctrl-C arrives from the terminal and again from the launcher, and stock handlers die on a repeat."""

    def stop() -> None:
        if not hass.is_stopping:
            hass.data[signal_helper.KEY_HA_STOP] = hass.loop.create_task(hass.async_stop())

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        hass.loop.add_signal_handler(number, stop)


def _stop_with_launcher() -> None:
    """Wait for standard input to close, as it does however the launcher ends."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _refuse_recovery_mode() -> None:
    """Exit instead: recovery mode falls back to listening on all interfaces, and loads no custom integration."""
    set_up = bootstrap.async_from_config_dict

    async def guarded(config: dict[str, Any], hass: HomeAssistant) -> HomeAssistant | None:
        if hass.config.recovery_mode or hass.config.safe_mode:
            print("The rig does not run in recovery mode or safe mode.", file=sys.stderr, flush=True)
            os._exit(1)
        return await set_up(config, hass)

    bootstrap.async_from_config_dict = guarded


def main() -> int:
    """Run Home Assistant with the usual command line."""
    sys.addaudithook(refuse_other_hosts)
    # The launcher names the folders. Links to them would go into backups, and come back as copies.
    custom_components.__path__ = json.loads(os.environ["RIG_INTEGRATIONS"])
    # It downloads a catalog at start.
    bootstrap.DEFAULT_INTEGRATIONS.discard("marketplace")
    aiohttp_client._async_make_resolver = lambda hass: Resolver()  # type: ignore[assignment,return-value]
    # The stock one probes the route to a public address.
    network_util.async_get_source_ip = lambda target_ip: "127.0.0.1"
    # A briefing must not depend on how full this machine's disk is.
    half_full = shutil.disk_usage(".")._replace(total=64 * 10**9, used=32 * 10**9, free=32 * 10**9)
    shutil.disk_usage = lambda path: half_full
    signal_helper.async_register_signal_handling = _handle_signals
    _refuse_recovery_mode()
    threading.Thread(target=_stop_with_launcher, daemon=True).start()
    return entry_point.main()


if __name__ == "__main__":
    sys.exit(main())
