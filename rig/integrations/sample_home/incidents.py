"""What can be made to go wrong in the sample home."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Incident:
    """The state that an incident forces on an entity after some minutes, and the state that it leaves behind."""

    name: str
    entity_id: str
    state_after: Callable[[float], str] = lambda minutes: "on"
    normal: str = "off"


INCIDENTS = {
    "smoke": Incident("Smoke", "binary_sensor.kitchen_smoke"),
    "leak": Incident("Leak", "binary_sensor.utility_room_leak"),
    "fridge_left_open": Incident("Fridge left open", "binary_sensor.fridge_door"),
    "freezer_warming": Incident(
        "Freezer warming",
        "sensor.freezer_temperature",
        # Far faster than a real freezer, for the sake of whoever is watching.
        lambda minutes: f"{2 - 18 * 0.8**minutes:.1f}",
        normal="-19.2",  # well inside its usual range, so that the alert ends with the incident
    ),
}
