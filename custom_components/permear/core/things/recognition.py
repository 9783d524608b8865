"""Giving each entity a role: from the resident's word, the registries, its behaviour and its names, in that order."""

from functools import cache

from ..clock import HOUR
from ..roles.form import APPLIANCES, ROLES, Form
from ..roles.role import Identity, Role, Source
from ..rules.rule import RuleKind
from ..watching.house import House
from ..watching.track import Track
from ..watching.usual import WAYS_IN, looks_guarded
from .behaviour import behaves_like, is_ruled_out

# Thousands of entities share a few dozen.
_identity = cache(Identity)
_BY_DOMAIN = {"vacuum": Role.ROBOT, "lawn_mower": Role.ROBOT}
_BY_FORM = {Form.MOTION: Role.INDOOR_PRESENCE, Form.WATER: Role.WATER_MAIN, Form.THERMOSTAT: Role.HEATING}
# Where one of these is only a guess, a resident's answer changes what is told, or how soon.
_WORTH_ASKING = (
    Role.COLD_STORE,
    Role.SHORT_HEATER,
    Role.OVEN,
    Role.WASHER,
    Role.PUMP,
    Role.SOLAR,
    Role.WAY_IN,
    Role.CALL_BUTTON,
    Role.INDOOR_PRESENCE,
)
# A call button is tried out now and then. One that is pressed on more days than this is a switch.
_MOST_TRIALS = 2
# Longer than any night.
_STALLED = 20 * HOUR


def recognise(track: Track, house: House) -> Identity:
    """Work out what an entity shows."""
    if track.form is Form.NONE:
        return _identity()
    if role := _said(track, house):
        return _identity(role, Source.RESIDENT)
    if (role := _registered(track)) is Role.OTHER and track.form is Form.DOOR:
        return _appliance_door(track)
    if role:
        return _identity(role, Source.REGISTRY)
    likely = _behaviour(track, house)
    if (load := _load_beside(track, house)) and likely != (Role.WAY_IN,):
        return load.identity
    for role in track.entity.hints:
        if role in (likely or ROLES[track.form]) and _fits(track, role) and _may_be_named(track, role, likely):
            return _identity(role, Source.BEHAVIOUR if likely[:1] == (role,) else Source.NAME)
    if likely:
        return _identity(likely[0], Source.BEHAVIOUR, track.domain == "lock")
    if _may_be_a_call_button(track, house):
        return _identity(Role.CALL_BUTTON, Source.BEHAVIOUR, False)
    role = _BY_FORM.get(track.form)
    return _identity(role, Source.REGISTRY, not track.entity.is_on_a_camera) if role else _identity()


def is_worth_asking(track: Track) -> bool:
    """Tell whether the panel should ask what it is."""
    return not track.identity.is_sure and track.role in _WORTH_ASKING and track.entity.device_class != "window"


def _fits(track: Track, role: Role | None) -> bool:
    return role is not None and role in ROLES[track.form] and not is_ruled_out(track, role)


def _behaviour(track: Track, house: House) -> tuple[Role, ...]:
    """Keep the last answer through a fault. A fridge that has stopped no longer behaves like one."""
    habits, activity = track.habits, track.status.activity
    is_stalled = activity is not None and not activity.is_stirring and house.clock.now - activity.stirred > _STALLED
    if not (habits.behaved_like and (track.findings or is_stalled)):
        habits.behaved_like = behaves_like(track)
    return tuple(role for role in habits.behaved_like if role in ROLES[track.form])


def _may_be_named(track: Track, role: Role, likely: tuple[Role, ...]) -> bool:
    """Tell where a name is not to be trusted. "Pool door" and "Pantry window" may be ways in all the same."""
    entity = track.entity
    if role is Role.CALL_BUTTON:  # its device's other entities share the name
        return entity.device_class in (None, "button") and track.domain != "sensor"
    if entity.device_class == "window":
        return role is Role.VEHICLE or (role,) == likely[:1]
    if track.form is Form.DOOR and Role.WAY_IN in entity.hints:
        return role in (Role.WAY_IN, Role.COLD_STORE)
    return not (track.form is Form.DOOR and role is Role.EQUIPMENT)


def _appliance_door(track: Track) -> Identity:
    """Choose among the appliances, for a door that is known to be one's."""
    if role := next((role for role in track.entity.hints if role in APPLIANCES and _fits(track, role)), None):
        return _identity(role, Source.NAME)
    runs = track.habits.runs
    return (
        _identity(Role.COLD_STORE, Source.BEHAVIOUR, False)
        if runs and looks_guarded(track, runs)
        else _identity(Role.OTHER, Source.REGISTRY)
    )


def _said(track: Track, house: House) -> Role | None:
    """Take what was said of the entity itself, or else of another part of the same thing."""
    rules, entity = house.rules, track.entity
    if (rule := rules.find(RuleKind.ROLE, entity.entity_id)) and rule.role in ROLES[track.form]:
        return rule.role
    if track.form is Form.DOOR and entity.guarded is not None:
        is_cold = Role.COLD_STORE in entity.hints
        return (Role.COLD_STORE if is_cold else Role.WAY_IN) if entity.guarded else Role.OTHER
    for part in house.parts_of(track) if rules.entities else ():
        rule = rules.find(RuleKind.ROLE, part.entity.entity_id)
        if rule and rule.role in (*APPLIANCES, Role.VEHICLE) and _fits(track, rule.role):
            return rule.role
    return None


def _registered(track: Track) -> Role | None:
    entity = track.entity
    if _fits(track, role := entity.registered_role or _BY_DOMAIN.get(track.domain)):
        return role
    if track.form is Form.DOOR and entity.device_class in WAYS_IN:
        return Role.WAY_IN
    return Role.OUTDOOR_PRESENCE if entity.device_class == "doorbell" else None


def _load_beside(track: Track, house: House) -> Track | None:
    """Find the appliance that a door or a relay belongs to."""
    if track.form not in (Form.DOOR, Form.SWITCH, Form.STATUS) or track.domain == "lock":
        return None
    if track.form is Form.DOOR and Role.WAY_IN in track.entity.hints:
        return None  # a relay may meter one thing and watch the door beside it
    loads = (part for part in house.parts_of(track) if part.load and part.role in APPLIANCES)
    return next((load for load in loads if _fits(track, load.role)), None)


def _may_be_a_call_button(track: Track, house: House) -> bool:
    """Where someone is being looked after, a button that is hardly ever pressed is taken for their call."""
    if track.form is not Form.BUTTON or track.entity.device_class not in (None, "button"):
        return False
    is_a_remote = any(part.form is Form.BUTTON for part in house.parts_of(track))
    return not is_a_remote and _is_seldom_pressed(track, _MOST_TRIALS) and house.rules.find(RuleKind.CARE) is not None


def _is_seldom_pressed(track: Track, days: int) -> bool:
    return track.habits.runs is not None and track.habits.runs.rhythm.days_used <= days
