"""The detectors, one a file."""

from ..entity import Signal
from ..kinds import Kind
from .activity.change import Change
from .activity.left_on import LeftOn
from .activity.missed_routine import MissedRoutine
from .activity.odd_hour import OddHour
from .activity.while_away import WhileAway
from .base import Detector, HomeDetector
from .hazard import Hazard
from .out_of_range import OutOfRange
from .taught import Taught
from .upkeep.gone_quiet import GoneQuiet
from .upkeep.low_battery import LowBattery
from .upkeep.outage import Outage

_CLASSES = (Hazard, Taught, WhileAway, OddHour, LeftOn, OutOfRange, MissedRoutine, GoneQuiet, LowBattery, Change)
_ALL = [each() for each in _CLASSES]

HOME_DETECTORS: list[HomeDetector] = [Outage()]
DETECTORS: dict[Signal, tuple[Detector, ...]] = {
    signal: tuple(d for d in _ALL if signal in d.signals) for signal in Signal
}
NOT_FOR: dict[Signal, tuple[Kind, ...]] = {
    signal: tuple(d.kind for d in _ALL if signal not in d.signals) for signal in Signal
}
