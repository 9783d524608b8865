"""Reading how Home Assistant's backups, disk and updates stand."""

from datetime import datetime
from shutil import disk_usage

from homeassistant.const import STATE_OFF, STATE_ON, Platform
from homeassistant.core import HomeAssistant, callback

from ..core.detectors.upkeep.chores import Backups, Disk, Update
from ..core.text import clean

# No real name or version is longer, and both are stored.
_LONGEST_TEXT = 100


@callback
def read_backups(hass: HomeAssistant) -> Backups | None:
    """Return None unless backups are scheduled. The manager is not public, but no entity shows the schedule."""
    if (manager := hass.data.get("backup")) is None:
        return None
    config = manager.config.data
    times_a_week = {"daily": 7, "custom_days": len(set(config.schedule.days))}.get(config.schedule.recurrence)
    if not times_a_week:
        return None
    return Backups(
        times_a_week,
        attempted=_timestamp(config.last_attempted_automatic_backup),
        succeeded=_timestamp(config.last_completed_automatic_backup),
        is_running=manager.state == "create_backup",
    )


def _timestamp(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


async def read_disk(hass: HomeAssistant) -> Disk | None:
    """Measure the disk that holds the config folder. Return None if its file system does not say."""
    try:
        usage = await hass.async_add_executor_job(disk_usage, hass.config.config_dir)
    except OSError:
        return None
    return Disk(usage.total, usage.free) if usage.total else None


@callback
def read_updates(hass: HomeAssistant) -> list[Update]:
    """Return the update entities that are not off. Home Assistant turns one off when its version is skipped."""
    return [
        Update(
            state.entity_id,
            _text(state.name),
            _text(state.attributes.get("installed_version")),
            state.state == STATE_ON,
        )
        for state in hass.states.async_all(Platform.UPDATE)
        if state.state != STATE_OFF
    ]


def _text(value: object) -> str:
    return clean(str(value))[:_LONGEST_TEXT]
