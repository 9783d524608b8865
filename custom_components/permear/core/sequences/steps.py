"""The steps that a sequence is made of: what could trigger an automation, and what one could safely do."""

from typing import NamedTuple

from ..entity import Entity, Role, is_active, role_of

PRESSED = "pressed"

_IGNORED = frozenset({Role.BACKGROUND, Role.BATTERY, Role.FLOW, Role.HAZARD, Role.MEASUREMENT})
_REST_AND_RUN = {
    "cover": ("closed", "open"),
    "lock": ("locked", "unlocked"),
    "person": ("not_home", "home"),
    "valve": ("closed", "open"),
}
# A cover that does not say what it is may be a garage door.
_BLINDS = frozenset({"awning", "blind", "curtain", "shade", "shutter"})
_LONGEST_STATE = 40


class Step(NamedTuple):
    """An entity entering a state. All the states of a run count as one: `playing` and `paused` are both `on`."""

    entity_id: str
    state: str

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def opposite(self) -> "Step":
        rest, run = _REST_AND_RUN.get(self.domain, ("off", "on"))
        return Step(self.entity_id, run if self.state == rest else rest)


def step_of(entity: Entity, state: str) -> Step | None:
    """Return None for a change that is no part of anyone's routine."""
    if role_of(entity) in _IGNORED or state == "jammed":
        return None
    match entity.domain:
        case "event":
            return Step(entity.entity_id, PRESSED)
        case "sensor":
            return Step(entity.entity_id, state) if len(state) <= _LONGEST_STATE else None
        case domain:
            return Step(entity.entity_id, _REST_AND_RUN.get(domain, ("off", "on"))[is_active(domain, state)])


def is_safe_action(entity: Entity, state: str) -> bool:
    """Tell whether an automation may do this: never one that lets a stranger in, or water out."""
    match entity.domain:
        case "fan" | "light" | "media_player" | "switch":
            return True
        case "cover":
            return state == "closed" or entity.device_class in _BLINDS
        case "lock" | "valve":
            return state in ("locked", "closed")
        case _:
            return False
