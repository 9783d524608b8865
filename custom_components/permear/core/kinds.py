"""The kinds of finding, and what each means for judging, grouping, buttons and wording."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from .clock import DAY, HOUR, MINUTE
from .roles.shape import Urgency

if TYPE_CHECKING:
    from .finding import Finding

# How far apart two conditions may begin and still have one cause.
TOGETHER = 10 * MINUTE
# Rooms cool in turn, and a device's sensors fall silent in turn.
_IN_TURN = 4 * HOUR
# A mesh gives up on its devices one by one.
LOST_TOGETHER = HOUR
# A door is opened as soon as it is unlocked.
_ONE_MOVE = MINUTE


class Kind(StrEnum):
    """The detector that found it. Events and mutes show these names, so none is ever changed."""

    HAZARD = auto()
    ODD_HOUR = auto()
    WHILE_AWAY = auto()
    LEFT_ON = auto()
    OUT_OF_RANGE = auto()
    MISSED_ROUTINE = auto()
    GONE_QUIET = auto()
    OUTAGE = auto()
    LOW_BATTERY = auto()
    ERROR = auto()
    TAUGHT = auto()
    SUBMITTED = auto()
    CHANGE = auto()
    UPKEEP = auto()
    STOPPED = auto()
    TRICKLE = auto()
    DRIFT = auto()
    LIMIT = auto()
    FAULT = auto()
    COOLING = auto()
    FINISHED = auto()
    STILLNESS = auto()
    CALL = auto()
    TEST = auto()
    NOT_UP = auto()
    NOTICE = auto()

    @property
    def description(self) -> "Description":
        return _DESCRIPTIONS[self]


class Feedback(StrEnum):
    """The buttons."""

    WHY = auto()
    USEFUL = auto()
    MUTE = auto()
    NOT_A_HAZARD = auto()
    """No message offers it any more, but stored ones may have been answered so."""
    REAL_HAZARD = auto()
    UNDO = auto()
    YAML = auto()
    REFUSE = auto()
    TAKE = auto()
    SNOOZE = auto()
    UNTIL_MORNING = auto()
    NORMAL = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Description:
    """The defaults fit something unusual that PERMEAR has noticed by itself about one entity."""

    is_entity: bool = True
    is_about_the_sensor: bool = False
    """It is about the device and not what that measures, so it holds while the entity is unavailable."""
    is_about_the_appliance: bool = False
    """Found through a plug, it names what is plugged in and not the reading."""
    is_noticed: bool = True
    """PERMEAR chose to bring it up. It waits until the history is learned, and telling it ends a long silence."""
    is_always_told: bool = False
    """Neither its score nor the day's budget holds it back."""
    is_asked_for: bool = False
    """It goes at once to all who take it, and in quiet hours without a sound unless it is urgent."""
    is_a_problem: bool = True
    """Its alert stays open until it is answered or over."""
    is_vital: bool = False
    """Someone's safety may depend on it. Everyone is told, whatever state the database is in, and nothing mutes it."""
    urgency_at_once: Urgency = Urgency.URGENT
    may_be_an_entry: bool = False
    may_ask: bool = True
    """Its alert may end in a question."""

    together: float = TOGETHER
    """How far apart two that can wait may begin, and still have one cause."""
    may_join: Callable[["Finding", "Finding"], bool] = lambda told, new: True
    """A further test of whether a new finding is more of one that was told."""
    follows_an_entry: bool = False
    lost_phrase: str | None = None
    """Those with this phrase that begin together are one group, whatever their causes."""
    has_one_line_a_cause: bool = False

    stays_open_for: float | None = None
    """How long one that does not go on is a problem, where that does not follow from its urgency."""

    sentence: str = "found.{kind}.{phrase}"
    sentence_when_over: str = "over.{kind}.{phrase}"
    explains_novelty: bool = True


def _is_no_escalation(told: "Finding", new: "Finding") -> bool:
    """Motion may have been on the porch. A door after it is news."""
    return told.phrase != "motion" or new.phrase == "motion"


def _is_not_another_door(told: "Finding", new: "Finding") -> bool:
    """Two doors of one room are two things to go and shut. A lock and the door that it is named after are one."""
    if not {told.phrase, new.phrase} <= {"open", "lock"}:
        return True
    one, other = (set(finding.name.casefold().split()) for finding in (told, new))
    return told.phrase != new.phrase and abs(told.since - new.since) <= _ONE_MOVE and (one <= other or other <= one)


_ENTRY = Description(may_be_an_entry=True, may_join=_is_no_escalation)
_ASKED_FOR = Description(
    is_asked_for=True, is_noticed=False, is_always_told=True, may_ask=False, explains_novelty=False
)
_DESCRIPTIONS = {
    Kind.HAZARD: Description(
        is_noticed=False,
        is_always_told=True,
        urgency_at_once=Urgency.CRITICAL,
        may_ask=False,  # it calls for action, and not for a chat
        is_vital=True,
        explains_novelty=False,
    ),
    Kind.ODD_HOUR: _ENTRY,
    Kind.WHILE_AWAY: _ENTRY,
    Kind.LEFT_ON: Description(is_about_the_appliance=True, may_join=_is_not_another_door, follows_an_entry=True),
    Kind.OUT_OF_RANGE: Description(together=_IN_TURN),
    Kind.MISSED_ROUTINE: Description(),
    Kind.GONE_QUIET: Description(
        is_about_the_sensor=True, together=_IN_TURN, lost_phrase="unavailable", has_one_line_a_cause=True
    ),
    Kind.OUTAGE: Description(
        is_entity=False,
        may_ask=False,
        together=LOST_TOGETHER,
        may_join=lambda told, new: told.phrase == new.phrase,  # going blind is graver than losing one integration
    ),
    Kind.LOW_BATTERY: Description(is_about_the_sensor=True),
    Kind.ERROR: Description(is_entity=False, has_one_line_a_cause=True, explains_novelty=False),
    Kind.TAUGHT: replace(
        _ASKED_FOR,
        urgency_at_once=Urgency.NORMAL,
        stays_open_for=HOUR,
        sentence="taught.{phrase}",
        sentence_when_over="taught.over",
    ),
    Kind.SUBMITTED: Description(is_asked_for=True, is_entity=False, is_noticed=False, may_ask=False),
    Kind.UPKEEP: Description(
        is_entity=False,
        may_ask=False,
        sentence="upkeep.found.{phrase}",
        sentence_when_over="upkeep.over.{phrase}",
        explains_novelty=False,
    ),
    Kind.STOPPED: Description(is_about_the_sensor=True, is_about_the_appliance=True),
    Kind.TRICKLE: Description(together=DAY),
    Kind.DRIFT: Description(together=DAY),
    Kind.LIMIT: Description(),
    Kind.FAULT: Description(),
    Kind.COOLING: Description(),
    Kind.FINISHED: replace(_ASKED_FOR, urgency_at_once=Urgency.NORMAL, is_about_the_appliance=True),
    Kind.STILLNESS: replace(_ASKED_FOR, is_about_the_sensor=True, is_vital=True),
    Kind.CALL: replace(_ASKED_FOR, urgency_at_once=Urgency.CRITICAL, is_vital=True),
    # Long enough for the first two repeats.
    Kind.TEST: replace(
        _ASKED_FOR, is_entity=False, urgency_at_once=Urgency.CRITICAL, is_vital=True, stays_open_for=15 * MINUTE
    ),
    Kind.NOT_UP: replace(
        _ASKED_FOR, is_entity=False, urgency_at_once=Urgency.NORMAL, sentence="taught.not_up", stays_open_for=HOUR
    ),
    Kind.NOTICE: replace(
        _ASKED_FOR, is_entity=False, urgency_at_once=Urgency.NORMAL, is_a_problem=False, sentence="taught.own"
    ),
    Kind.CHANGE: Description(explains_novelty=False),
}
