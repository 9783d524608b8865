"""What a word for a state comes to for each sort of entity, and which entities a word for a kind covers."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from ...core.entity import JAMMED, Entity, Signal, Verb, signal_of, verb_of
from ...core.roles.form import Form, form_of
from ...core.roles.role import Role
from ...core.rules.rule import Among, Check
from ...core.rules.states import ARMED
from .senses import Doing, Kind


class Load(Enum):
    """What a machine does that no state shows. Its power does."""

    FINISHES = auto()
    RUNS = auto()
    RESTS = auto()


type Meaning = Check | Load
type _Fits = Callable[[Entity], bool]

ACTIVE, INACTIVE = Check(active=True), Check(active=False)


def _domain(*domains: str) -> _Fits:
    return lambda entity: entity.domain in domains


def _class(*classes: str | None) -> _Fits:
    return lambda entity: entity.domain == "binary_sensor" and entity.device_class in classes


def _signal(*signals: Signal) -> _Fits:
    return lambda entity: signal_of(entity) in signals


def _states(*states: str) -> Check:
    return Check(states=states)


def _opens(entity: Entity) -> bool:
    return verb_of(entity) is Verb.OPEN


def is_a_load(entity: Entity) -> bool:
    """Tell a meter of power or current."""
    return form_of(entity, signal_of(entity)) is Form.LOAD


def is_a_washer(entity: Entity) -> bool:
    """Tell a machine that runs a programme."""
    return Role.WASHER in (entity.registered_role, *entity.hints)


def _is_a_washers_load(entity: Entity) -> bool:
    return is_a_load(entity) and is_a_washer(entity)


def _is_a_washers_own(entity: Entity) -> bool:
    return is_a_washer(entity) and _has_a_programme(entity)


def _has_a_programme(entity: Entity) -> bool:
    signal = signal_of(entity)
    return form_of(entity, signal) is Form.SWITCH or (signal is Signal.STATUS and entity.device_class in (None, "enum"))


def _switches(entity: Entity) -> bool:
    switching = (Signal.APPLIANCE, Signal.LIGHT, Signal.FLOW, Signal.VALVE)
    return signal_of(entity) in switching or entity.domain in (
        "input_boolean",
        "automation",
        "schedule",
        "remote",
        "timer",
    )


_ALARM, _LOCK, _PLAIN = _domain("alarm_control_panel"), _signal(Signal.LOCK), _class(None)
_PERSON, _ROBOT = _domain("person", "device_tracker"), _domain("vacuum", "lawn_mower")
_SOUNDS = _class("problem", "sound", "tamper", "vibration", "cold")

# For each word, the sorts of entity that it can be said of, the likeliest first.
_MEANINGS: dict[Doing, list[tuple[_Fits, Meaning]]] = {
    "triggered": [
        (_ALARM, _states("triggered")),
        (_signal(Signal.HAZARD), ACTIVE),
        (_signal(Signal.MOTION, Signal.BUTTON, Signal.OPENING), ACTIVE),
        (_domain("siren"), ACTIVE),
        (_SOUNDS, ACTIVE),
        (_PLAIN, ACTIVE),
    ],
    "unlocked": [(_LOCK, ACTIVE)],
    "locked": [(_LOCK, INACTIVE)],
    "open": [(_opens, ACTIVE), (_LOCK, ACTIVE), (_PLAIN, ACTIVE)],
    "closed": [(_opens, INACTIVE), (_LOCK, INACTIVE), (_PLAIN, INACTIVE)],
    "disarmed": [(_ALARM, _states("disarmed"))],
    "armed": [(_ALARM, _states(*ARMED))],
    "finished": [(is_a_load, Load.FINISHES), (_has_a_programme, Load.FINISHES)],
    "on": [
        (_ALARM, _states(*ARMED)),
        (_domain("vacuum"), _states("cleaning")),
        (_domain("lawn_mower"), _states("mowing")),
        (_is_a_washers_load, Load.RUNS),
        (_switches, ACTIVE),
        (is_a_load, Load.RUNS),
        (_domain("binary_sensor"), ACTIVE),
    ],
    "off": [
        (_ALARM, _states("disarmed")),
        (_is_a_washers_load, Load.FINISHES),
        (_is_a_washers_own, Load.FINISHES),
        (_switches, INACTIVE),
        (is_a_load, Load.RESTS),
        (_domain("binary_sensor"), INACTIVE),
    ],
    "stuck": [(_ROBOT, _states("error")), (_domain("lock"), _states(JAMMED)), (_class("problem"), ACTIVE)],
    "home": [(_domain("person"), ACTIVE), (_PERSON, _states("home")), (_ROBOT, _states("docked"))],
    "away": [(_domain("person"), INACTIVE), (_PERSON, Check(states=("home",), is_not=True))],
    "moving": [(_signal(Signal.MOTION), ACTIVE), (_class("moving", "vibration"), ACTIVE)],
    "pressed": [(_signal(Signal.BUTTON), ACTIVE), (_class(None, "sound", "occupancy"), ACTIVE)],
    "wet": [(_class("moisture"), ACTIVE)],
    "offline": [(_class("connectivity"), INACTIVE), (lambda entity: True, _states("unavailable"))],
    "online": [(_class("connectivity"), ACTIVE), (lambda entity: True, Check(states=("unavailable",), is_not=True))],
    "docked": [(_ROBOT, _states("docked"))],
    "paused": [(_domain("media_player", "vacuum", "lawn_mower", "timer"), _states("paused"))],
    "heating": [(_domain("climate"), Check(states=("heating",), attribute="hvac_action")), (_switches, ACTIVE)],
    "low": [(_class("battery"), ACTIVE), (_signal(Signal.BATTERY), Check(below=20))],
    "full": [(lambda entity: entity.domain == "sensor" and entity.device_class == "battery", Check(above=99))],
}

_OPENINGS = ("binary_sensor", "cover")
_DOORS = ("door", "garage", "garage_door", "gate")
_KINDS: dict[Kind, Among] = {
    "doors": Among(domains=_OPENINGS, device_classes=_DOORS),
    "windows": Among(domains=_OPENINGS, device_classes=("window",)),
    "locks": Among(domains=("lock",)),
    "batteries": Among(device_classes=("battery",)),
    "lights": Among(domains=("light",)),
    "leaks": Among(domains=("binary_sensor",), device_classes=("moisture",)),
    "smoke": Among(domains=("binary_sensor",), device_classes=("smoke",)),
    "motion": Among(domains=("binary_sensor",), device_classes=("motion", "occupancy", "presence")),
    "people": Among(domains=("person",)),
}
# What "anything" covers.
_OF_A_DOING: dict[Doing, Among] = {
    **dict.fromkeys(("open", "closed"), Among(domains=_OPENINGS, device_classes=(*_DOORS, "opening", "window"))),
    **dict.fromkeys(("unlocked", "locked"), _KINDS["locks"]),
    **dict.fromkeys(("on", "off"), Among(domains=("fan", "light", "media_player", "switch"))),
    **dict.fromkeys(("home", "away"), _KINDS["people"]),
    "moving": _KINDS["motion"],
    "wet": _KINDS["leaks"],
    "low": _KINDS["batteries"],
    "offline": Among(),
}


def meaning_for(doings: Iterable[Doing], entity: Entity) -> tuple[int, Meaning] | None:
    """Return what the words mean for an entity, after how many likelier sorts of entity there are."""
    rows = enumerate(row for doing in doings for row in _MEANINGS[doing])
    return next(((rank, meaning) for rank, (fits, meaning) in rows if fits(entity)), None)


def negated(meaning: Meaning) -> Meaning:
    """Return its opposite. A machine that has not finished still runs."""
    if isinstance(meaning, Load):
        return Load.RESTS if meaning is Load.RUNS else Load.RUNS
    if meaning.is_numeric:
        return Check(above=meaning.below, below=meaning.above, attribute=meaning.attribute)
    if meaning.states:
        return Check(states=meaning.states, is_not=not meaning.is_not, attribute=meaning.attribute)
    return Check(active=not meaning.active)


def among_for(kind: Kind | None, doings: tuple[Doing, ...]) -> Among | None:
    """Return what "any window" covers or, with no kind, "anything". A door that is unlocked is a lock."""
    if kind in ("doors", "windows") and doings[:1] in (("unlocked",), ("locked",)):
        kind = "locks"
    return _KINDS.get(kind) if kind else next((_OF_A_DOING[each] for each in doings if each in _OF_A_DOING), None)


def is_of_kind(entity: Entity, among: Among) -> bool:
    """Tell whether an entity has one of the domains and one of the classes."""
    return entity.domain in (among.domains or (entity.domain,)) and (
        not among.device_classes or entity.device_class in among.device_classes
    )
