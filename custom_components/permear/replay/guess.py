"""Describing an entity from its id alone, when a history comes with no description of its home.

Home Assistant builds most ids from the English name of the device class.
"""

from ..core.entity import Entity
from ..language.hints import hints_for

# By domain, the words that stand for a device class: those that are its own name, and others.
_NAMES = {
    "binary_sensor": "smoke moisture gas battery motion occupancy window door opening",
    "sensor": "temperature humidity power energy illuminance voltage battery",
    "cover": "garage gate",
}
_OTHERS = {
    "binary_sensor": {"presence": "occupancy", "contact": "opening", "leak": "moisture", "flood": "moisture"}
    | dict.fromkeys(("monoxide", "co"), "carbon_monoxide"),
    "sensor": {"dioxide": "carbon_dioxide", "co2": "carbon_dioxide", "flow": "volume_flow_rate"},
}
_FILLERS = ("sensor", "level", "detector", "alarm")


def guess(entity_id: str) -> Entity:
    """Go by the id's last word, as in `sensor.lock_battery` and `sensor.lock_battery_voltage`, numbers aside."""
    domain, _, object_id = entity_id.partition(".")
    words = [word for word in object_id.split("_") if not word.isdigit() and word not in _FILLERS]
    classes = {name: name for name in _NAMES.get(domain, "").split()} | _OTHERS.get(domain, {})
    candidates = words if domain == "cover" else words[-1:]
    device_class = next((classes[word] for word in candidates if word in classes), None)
    name = object_id.replace("_", " ").capitalize()
    return Entity(entity_id, name, device_class, hints=hints_for(name))
