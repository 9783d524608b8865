"""What a new entry owes its home: taking over from the earlier PERMEAR, learning, and the welcome.

The entry's data says so until the welcome is stored, so that a restart on the way loses none of it.
"""

from dataclasses import asdict
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from .app.app import App
from .app.driver import Driver
from .core.engine.welcome import Inheritance
from .earlier.takeover import take_over

_OWED = "first_start"


def data_of_a_new_entry(inheritance: Inheritance | None) -> dict[str, Any]:
    """Return the entry's data. With an `inheritance`, the earlier PERMEAR's files are yet to be read."""
    return {_OWED: {"inheritance": inheritance and asdict(inheritance)}}


def is_new(entry: ConfigEntry) -> bool:
    """Tell whether the welcome is still to come."""
    return _OWED in entry.data


@callback
def settle(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Note that the entry owes nothing more."""
    hass.config_entries.async_update_entry(entry, data={key: data for key, data in entry.data.items() if key != _OWED})


async def begin(entry: ConfigEntry, app: App, driver: Driver) -> None:
    """Do whatever of it is outstanding. Wishes to hear less are in force before anything but a hazard is told."""
    is_owed, inheritance = is_new(entry), None
    if is_owed and (so_far := entry.data[_OWED]["inheritance"]):
        with driver.engine.faults.contained("migration"):
            inheritance = await take_over(app, Inheritance(**so_far))
        is_owed = inheritance is not None  # if it failed, alerts begin all the same, and the next start tries again
    if not driver.engine.state.overall.knows_things:
        await app.cycles.learn()
    if is_owed:
        await app.welcoming.send(inheritance)
        settle(app.view.hass, entry)
