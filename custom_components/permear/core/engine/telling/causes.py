"""Whether a new finding is more of what an alert has already told.

If it is, the alert is edited and nobody is notified. So wherever two things may be unrelated, the answer is no.
"""

from ...clock import MINUTE
from ...finding import Lane
from ...judging.aras import Decision, Reason
from ...kinds import TOGETHER, Kind
from ..conditions import EPISODE
from ..message import MOST_HAZARDS, Message, gravity_of
from ..state import State

_ONE_EMERGENCY = MINUTE


def covers(state: State, message: Message, new: Decision) -> bool:
    """Tell whether a message stands for a new decision. Taking a problem never silences the next, or a worse one."""
    handling = message.handling
    if new.finding.urgency.is_pressing and not (handling and handling.is_unanswered):
        return False
    if new.finding.kind is Kind.HAZARD:
        return _is_one_emergency(message, new)
    return any(_stands_for(state, message, told, new) for told in message.decisions)


def _is_one_emergency(message: Message, new: Decision) -> bool:
    """Smoke reaches one alarm after another. A leak during a fire is something else to go and see to."""
    return (
        new.at - message.at <= _ONE_EMERGENCY
        and len(message.decisions) < MOST_HAZARDS
        and not (message.is_doubted or new.reason is Reason.DOUBTED)
        and all(
            old.kind is Kind.HAZARD and gravity_of(old) == gravity_of(new.finding) and old.key != new.finding.key
            for old in message.findings
        )
    )


def _stands_for(state: State, message: Message, told: Decision, new: Decision) -> bool:
    old, finding, description = told.finding, new.finding, new.finding.kind.description
    apart = abs(old.since - finding.since)
    if old.is_entry and description.follows_an_entry and old.subject == finding.subject:
        return apart <= TOGETHER  # opened, and never shut
    if finding.thing and old.thing == finding.thing and old.kind is not finding.kind:
        return old.key not in message.ended and old.urgency.rank >= finding.urgency.rank  # one more symptom
    if old.cause != finding.cause or told.score.priority < new.score.priority or old.key in message.ended:
        return False
    if not finding.momentary:
        if finding.lane is Lane.BRIEFING:
            return apart == 0
        together = TOGETHER if finding.lane is Lane.AT_ONCE else description.together
        return apart <= together and description.may_join(old, finding)
    condition = state.conditions.get(old.key)
    last_seen = condition.seen if condition and condition.message == message.id else told.at
    return new.at - last_seen <= EPISODE and description.may_join(old, finding)
