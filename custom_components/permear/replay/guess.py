"""Describing an entity from its id alone, when a history comes with no description of its home.

Home Assistant builds most ids from the English name of the device class. This is the one place that reads names.
"""

from ..core.entity import Entity

_BINARY_SENSOR = {
    "smoke": "smoke",
    "leak": "moisture",
    "moisture": "moisture",
    "flood": "moisture",
    "monoxide": "carbon_monoxide",
    "co": "carbon_monoxide",
    "gas": "gas",
    "battery": "battery",
    "motion": "motion",
    "occupancy": "occupancy",
    "presence": "occupancy",
    "window": "window",
    "door": "door",
    "opening": "opening",
    "contact": "opening",
}
_SENSOR = {
    "temperature": "temperature",
    "humidity": "humidity",
    "dioxide": "carbon_dioxide",
    "co2": "carbon_dioxide",
    "power": "power",
    "energy": "energy",
    "illuminance": "illuminance",
    "voltage": "voltage",
    "battery": "battery",
    "flow": "volume_flow_rate",
}
_CLASSES = {"binary_sensor": _BINARY_SENSOR, "sensor": _SENSOR, "cover": {"garage": "garage", "gate": "gate"}}


def guess(entity_id: str) -> Entity:
    """Go by the id's last word, as in `sensor.lock_battery` and `sensor.lock_battery_voltage`, numbers aside."""
    domain, _, object_id = entity_id.partition(".")
    words = [
        word
        for word in object_id.split("_")
        if not word.isdigit() and word not in ("sensor", "level", "detector", "alarm")
    ]
    classes = _CLASSES.get(domain, {})
    candidates = words if domain == "cover" else words[-1:]
    device_class = next((classes[word] for word in candidates if word in classes), None)
    return Entity(entity_id, object_id.replace("_", " ").capitalize(), device_class)
