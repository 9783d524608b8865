"""The detectors, one a file. Watches are checked apart, as they may find several things of one entity."""

from ..entity import Signal
from ..kinds import Kind
from .activity.change import Change
from .activity.left_on import LeftOn
from .activity.missed_routine import MissedRoutine
from .activity.odd_hour import OddHour
from .activity.stopped import Stopped
from .activity.water import Burst, Trickle
from .activity.while_away import WhileAway
from .asked.call import Call
from .asked.finished import Finished
from .asked.stillness import Stillness
from .base import Detector, HomeDetector
from .fault import Fault
from .hazard import Hazard
from .levels.cooling import Cooling
from .levels.drift import Drift
from .levels.limit import Limit, Poison
from .levels.out_of_range import OutOfRange
from .upkeep.gone_quiet import GoneQuiet
from .upkeep.low_battery import LowBattery
from .upkeep.outage import Outage

_CLASSES = (
    Hazard, Burst, Poison, Call, WhileAway, OddHour, Fault, LeftOn, Stopped, Trickle, Finished, Limit, OutOfRange,
    Drift, MissedRoutine, GoneQuiet, LowBattery, Change,
)  # fmt: skip
_ALL = [each() for each in _CLASSES]
HOME_DETECTORS: list[HomeDetector] = [Outage(), Cooling(), Stillness()]

DETECTORS: dict[Signal, tuple[Detector, ...]] = {s: tuple(d for d in _ALL if s in d.signals) for s in Signal}
NOT_FOR: dict[Signal, set[Kind]] = {s: {d.kind for d in _ALL} - {d.kind for d in DETECTORS[s]} for s in Signal}
