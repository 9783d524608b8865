"""Run a real Home Assistant on loopback, with PERMEAR and a sample home that has two weeks of history."""

import argparse
import shlex
import signal
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from types import FrameType

from homeassistant.const import RESTART_EXIT_CODE

from .config_dir import RIG
from .launcher import Instance, RestartError, RigError, launch
from .owner import PASSWORD, USERNAME
from .sample_incidents import INCIDENTS

DEFAULT_HOURS, MOST_HOURS = 3, 48
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
READY = """
PERMEAR is running at {url}/sample-home
Log in as "{username}" with the password "{password}". An admin's access token is in {token}

To cause an incident, open "Sample home" in the sidebar and turn on a switch.
Smoke and a leak are told at once, under Notifications. The fridge door takes 20 minutes, the freezer an hour.
The other waits stand beside their switches, and --incident skips them.
Or, from another terminal (turn_off ends it):

  curl -H "Authorization: Bearer $(cat {token})" \\
    -d '{{"entity_id": "switch.incident_smoke"}}' {url}/api/services/switch/turn_on
  curl -H "Authorization: Bearer $(cat {token})" {url}/api/states/event.permear_alert

Ctrl-C stops it."""


def main() -> None:
    """Stay in the foreground until stopped."""
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--port", type=int, default=8123, metavar="N", help="default: %(default)s")
    parser.add_argument("--dir", type=Path, default=RIG.parent / ".demo", metavar="D", help="its data; default: .demo")
    parser.add_argument(
        "--incident",
        type=_incident,
        action="append",
        default=[],
        metavar="NAME[=HOURS]",
        help=f"end a new demo's history with this HOURS old (default: {DEFAULT_HOURS}): {', '.join(INCIDENTS)}",
    )
    args = parser.parse_args()
    if args.incident and (args.dir / ".storage").exists():
        parser.error(f"--incident cannot rewrite the history that {args.dir} already has. Give a new --dir.")
    if not 0 < args.port < 65536:
        parser.error("--port must be between 1 and 65535")
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        while _run(args.dir, args.port, dict(args.incident)) == RESTART_EXIT_CODE:
            print("Home Assistant asked for a restart.")
    except KeyboardInterrupt:
        print("\nStopped.")
    except (RigError, OSError) as error:
        sys.exit(f"The demo failed. {error}")


def _incident(text: str) -> tuple[str, timedelta]:
    key, _, given = text.partition("=")
    if key not in INCIDENTS:
        raise argparse.ArgumentTypeError(f"NAME must be one of {', '.join(INCIDENTS)}")
    with suppress(ValueError):
        if 0 <= (hours := float(given or DEFAULT_HOURS)) <= MOST_HOURS:
            return key, timedelta(hours=hours)
    raise argparse.ArgumentTypeError(f"HOURS must be a number from 0 to {MOST_HOURS}")


def _run(directory: Path, port: int, incidents: dict[str, timedelta]) -> int:
    print(f"Starting Home Assistant in {directory} ...")
    with suppress(RestartError), launch(directory, port, incidents=incidents) as instance:
        _announce(instance)
        if (code := instance.process.wait()) not in {0, RESTART_EXIT_CODE}:
            raise instance.failure(f"Home Assistant exited with code {code}.")
        return code
    return RESTART_EXIT_CODE


def _announce(instance: Instance) -> None:
    token = shlex.quote(str(instance.directory / "token"))
    print(READY.format(url=instance.url, username=USERNAME, password=PASSWORD, token=token))


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Unwind once, so that a second Ctrl-C cannot cut the clean stop short."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    main()
