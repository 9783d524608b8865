"""Whether a new finding is more of what an alert has already told.

If it is, the alert is edited and nobody is notified. So wherever two things may be unrelated, the answer is no.
"""

from ...clock import HOUR, MINUTE
from ...finding import Finding, Kind, Lane
from ...judging.aras import Decision
from ..conditions import EPISODE
from ..message import LOST_TOGETHER, Message
from ..state import State

# How far apart two conditions may begin and still have one cause.
_TOGETHER = 10 * MINUTE
# Rooms cool in turn, and a device's sensors fall silent in turn.
_TOGETHER_IF_SLOW = {Kind.OUT_OF_RANGE: 4 * HOUR, Kind.GONE_QUIET: 4 * HOUR, Kind.OUTAGE: LOST_TOGETHER}
# A door is opened as soon as it is unlocked.
_ONE_MOVE = MINUTE
_DOORS = {"open", "lock"}


def covers(state: State, message: Message, told: Decision, new: Decision) -> bool:
    """Tell whether one of a message's decisions stands for a new one."""
    old, finding = told.finding, new.finding
    if old.is_entry and finding.kind is Kind.LEFT_ON and old.subject == finding.subject:
        return abs(old.since - finding.since) <= _TOGETHER  # opened, and never shut
    if old.cause != finding.cause or told.score.priority < new.score.priority or old.key in message.ended:
        return False
    if not finding.momentary:
        return _began_together(old, finding)
    condition = state.conditions.get(old.key)
    last_seen = condition.seen if condition and condition.message == message.id else told.at
    return new.at - last_seen <= EPISODE and not _escalates(old, finding)


def _began_together(old: Finding, new: Finding) -> bool:
    apart, phrases = abs(old.since - new.since), {old.phrase, new.phrase}
    if new.lane is Lane.BRIEFING:
        return apart == 0
    if new.kind is Kind.LEFT_ON and phrases <= _DOORS:
        # Two doors of one room are two things to go and shut. A lock and the door that it is named after are one.
        one, other = (set(finding.name.casefold().split()) for finding in (old, new))
        return phrases == _DOORS and apart <= _ONE_MOVE and (one <= other or other <= one)
    if new.kind is Kind.OUTAGE and len(phrases) > 1:  # going blind is graver than losing one integration
        return False
    return apart <= (_TOGETHER if new.lane is Lane.AT_ONCE else _TOGETHER_IF_SLOW.get(new.kind, _TOGETHER))


def _escalates(told: Finding, new: Finding) -> bool:
    """Motion may have been on the porch. A door after it is news."""
    return told.phrase == "motion" and new.phrase != "motion"
