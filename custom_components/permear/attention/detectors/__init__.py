"""The detectors, one a file."""

from ..entity import Role
from ..finding import Kind
from .base import Detector
from .change import Change
from .gone_quiet import GoneQuiet
from .hazard import Hazard
from .left_on import LeftOn
from .low_battery import LowBattery
from .missed_routine import MissedRoutine
from .odd_hour import OddHour
from .out_of_range import OutOfRange
from .taught import Taught
from .while_away import WhileAway

_ALL = (
    Hazard(),
    Taught(),
    WhileAway(),
    OddHour(),
    LeftOn(),
    OutOfRange(),
    MissedRoutine(),
    GoneQuiet(),
    LowBattery(),
    Change(),
)

DETECTORS: dict[Role, tuple[Detector, ...]] = {role: tuple(d for d in _ALL if role in d.roles) for role in Role}
NOT_FOR: dict[Role, tuple[Kind, ...]] = {role: tuple(d.kind for d in _ALL if role not in d.roles) for role in Role}
