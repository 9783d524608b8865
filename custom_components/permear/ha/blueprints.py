"""Puts the blueprints that ship with PERMEAR where Home Assistant looks for blueprints."""

import logging
from hashlib import sha256
from pathlib import Path

from homeassistant.core import HomeAssistant

from ..const import DOMAIN

_LOGGER = logging.getLogger(__name__)

_SHIPPED = Path(__file__).parents[1] / "blueprints"


async def install_blueprints(hass: HomeAssistant) -> None:
    """Add those that are missing, and update those that nobody has edited. Call it once Home Assistant has started."""
    try:
        await hass.async_add_executor_job(_install, Path(hass.config.path("blueprints", "automation")))
    except OSError as error:
        _LOGGER.warning("Could not put the blueprints in place: %s", error)


def _install(automations: Path) -> None:
    # Home Assistant makes this folder as it starts, and leaves its own examples out if anyone else has made it.
    if not automations.is_dir():
        return
    (folder := automations / DOMAIN).mkdir(exist_ok=True)
    for shipped in sorted(_SHIPPED.glob("*.yaml")):
        path, wanted = folder / shipped.name, _stamped(shipped.read_bytes())
        if not path.exists() or ((found := path.read_bytes()) != wanted and _is_unedited(found)):
            _write(path, wanted)


def _stamped(blueprint: bytes) -> bytes:
    checksum = sha256(blueprint).hexdigest()[:16]
    return f"# PERMEAR keeps this file up to date until you edit it. Checksum: {checksum}\n".encode() + blueprint


def _is_unedited(content: bytes) -> bool:
    return content == _stamped(content.partition(b"\n")[2])


def _write(path: Path, content: bytes) -> None:
    """Write it whole or not at all, since half a file would pass for an edited one."""
    draft = path.with_suffix(".tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
