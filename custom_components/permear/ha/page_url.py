"""The address of the panel's files, which changes with them, so that no browser mixes old modules with new ones."""

from hashlib import sha256
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN

_URL = HassKey[str](f"{DOMAIN}_page_url")


async def page_url(hass: HomeAssistant, folder: Path) -> str:
    """Return where `folder` is served until Home Assistant restarts.

    The manifest's version would not do: an update from the default branch leaves that as it was.
    """
    if _URL not in hass.data:
        hass.data[_URL] = f"/{DOMAIN}_page/{await hass.async_add_executor_job(_checksum, folder)}"
    return hass.data[_URL]


def _checksum(folder: Path) -> str:
    checksum = sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            checksum.update(path.read_bytes())
    return checksum.hexdigest()[:12]
