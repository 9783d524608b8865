"""Pasts to put in the real recorder."""

from datetime import timedelta

from homeassistant.components.recorder.db_schema import StatisticsMeta
from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from tests.home import opens

PLUG, METER = "sensor.fridge_power", "sensor.water_meter"
COMPRESSOR = opens(PLUG, at=[f"{hour:02}:20" for hour in range(24)], seconds=1200, states=("90", "1"))


def on_days(home, days, routine):
    midnight = dt_util.start_of_local_day()
    return [(midnight + timedelta(days=day, seconds=s), entity_id, v) for day in days for s, entity_id, v in routine]


async def record(home, rows, until):
    for moment, entity_id, state in sorted(rows):
        home.freezer.move_to(moment)
        home.hass.states.async_set(entity_id, state, home.hass.states.get(entity_id).attributes)
    home.freezer.move_to(until)
    await async_wait_recording_done(home.hass)


async def import_statistics(home, entity_id, unit, level, days):
    """`level` gives each hour's average from its local time. `days` are counted back from today."""
    midnight = dt_util.as_utc(dt_util.start_of_local_day())
    hours = [midnight + timedelta(days=-day, hours=hour) for day in days for hour in range(24)]
    rows = [{"start": at, "mean": (mean := level(dt_util.as_local(at))), "min": mean, "max": mean} for at in hours]
    about = {"statistic_id": entity_id, "source": "recorder", "name": None, "unit_of_measurement": unit}
    about |= {"mean_type": StatisticMeanType.ARITHMETIC, "has_sum": False}
    if hasattr(StatisticsMeta, "unit_class"):
        about["unit_class"] = None
    async_import_statistics(home.hass, about, rows)
    await async_wait_recording_done(home.hass)
