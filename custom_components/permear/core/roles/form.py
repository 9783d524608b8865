"""The forms in which an entity can show a thing, and the roles that each form allows."""

from enum import StrEnum, auto

from ..entity import Entity, Signal
from .role import Role
from .shape import Shape


class Form(StrEnum):
    """A fridge may show as a load, a thermometer and a door. What is expected of each differs."""

    DOOR = auto()
    MOTION = auto()
    LOAD = auto()
    """Power or current."""
    ENERGY = auto()
    WATER = auto()
    """A flow, or a meter's total."""
    THERMOMETER = auto()
    THERMOSTAT = auto()
    SWITCH = auto()
    VALVE = auto()
    BUTTON = auto()
    STATUS = auto()
    LEVEL = auto()
    """Any other measurement."""
    NONE = auto()
    """It takes no role: a hazard sensor, a battery, a person, a light."""


_FORMS = {
    Signal.OPENING: Form.DOOR,
    Signal.LOCK: Form.DOOR,
    Signal.MOTION: Form.MOTION,
    Signal.FLOW: Form.WATER,
    Signal.VALVE: Form.VALVE,
    Signal.BUTTON: Form.BUTTON,
    Signal.STATUS: Form.STATUS,
}
_MEASUREMENTS = {"power": Form.LOAD, "current": Form.LOAD, "temperature": Form.THERMOMETER}

APPLIANCES = (Role.COLD_STORE, Role.SHORT_HEATER, Role.OVEN, Role.WASHER, Role.PUMP)
NOT_OF_THE_HOME = (Role.VEHICLE, Role.OUTDOORS, Role.OUTDOOR_PRESENCE, Role.WARNING_FEED, Role.EQUIPMENT, Role.ROBOT)
"""These never count as an entry, or as someone who is up."""
_ANYTHING = (Role.VEHICLE, Role.EQUIPMENT, Role.OTHER)
_POWERED = (*APPLIANCES, Role.HEATING, Role.ROBOT, *_ANYTHING)
ROLES: dict[Form, tuple[Role, ...]] = {
    Form.DOOR: (Role.WAY_IN, Role.INNER_DOOR, Role.CUPBOARD, Role.COLD_STORE, Role.OVEN, Role.WASHER, *_ANYTHING),
    Form.MOTION: (Role.INDOOR_PRESENCE, Role.OUTDOOR_PRESENCE, Role.VEHICLE),
    Form.LOAD: (Role.SOLAR, *_POWERED),
    Form.ENERGY: (Role.SOLAR, Role.COLD_STORE, *_ANYTHING),
    Form.WATER: (Role.WATER_MAIN, Role.HEATING, Role.WASHER, Role.OUTDOORS, Role.EQUIPMENT),
    Form.THERMOMETER: (Role.ROOM, Role.COLD_STORE, Role.OUTDOORS, Role.HEATING, Role.OVEN, Role.WASHER, *_ANYTHING),
    Form.THERMOSTAT: (Role.HEATING, *_ANYTHING),
    Form.SWITCH: _POWERED,
    Form.VALVE: (Role.HEATING, Role.OTHER),
    Form.BUTTON: (Role.CALL_BUTTON, Role.OUTDOOR_PRESENCE, Role.OTHER),
    Form.STATUS: (Role.CALL_BUTTON, Role.WARNING_FEED, Role.OUTDOORS, *_POWERED),
    Form.LEVEL: (Role.DISK, Role.OUTDOORS, Role.HEATING, Role.COLD_STORE, *_ANYTHING),
    Form.NONE: (),
}
_LEVELS = (Shape.ABOVE, Shape.BELOW)
_SHAPES: dict[Form, tuple[Shape, ...]] = {
    **dict.fromkeys((Form.DOOR, Form.VALVE), (Shape.RUNS,)),
    Form.SWITCH: (Shape.RUNS, Shape.RESTS),
    Form.THERMOSTAT: (Shape.RUNS, *_LEVELS),
    Form.LOAD: (Shape.RUNS, Shape.IN_USE, Shape.RESTS),
    Form.ENERGY: (Shape.RESTS,),
    Form.WATER: (Shape.RUNS, Shape.TRICKLES, Shape.DRAWS),
    **dict.fromkeys((Form.THERMOMETER, Form.LEVEL), _LEVELS),
}


def roles_for(entity: Entity, form: Form) -> tuple[Role, ...]:
    """Return the roles that a resident can give an entity. Carbon monoxide is indoors or it is not."""
    return (
        (Role.OUTDOORS, Role.OTHER) if entity.device_class == "carbon_monoxide" and form is Form.LEVEL else ROLES[form]
    )


def shapes_for(entity: Entity, form: Form) -> tuple[Shape, ...]:
    """Return the shapes whose limits a resident can set. Those of carbon monoxide are nobody's to move."""
    shapes = () if entity.device_class == "carbon_monoxide" else _SHAPES.get(form, ())
    return shapes[1:] if entity.device_class == "water" and form is Form.WATER else shapes  # a total has no runs


def form_of(entity: Entity, signal: Signal) -> Form:
    """Tell in which form an entity shows its thing."""
    match signal:
        case Signal.MEASUREMENT:
            return _MEASUREMENTS.get(entity.device_class or "", Form.LEVEL)
        case Signal.TOTAL:
            return Form.WATER if entity.device_class == "water" else Form.ENERGY
        case Signal.APPLIANCE:
            return Form.THERMOSTAT if entity.domain == "climate" else Form.SWITCH
    return _FORMS.get(signal, Form.NONE)
