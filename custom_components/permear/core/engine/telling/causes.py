"""Whether a new finding is more of what an alert has already told.

If it is, the alert is edited and nobody is notified. So wherever two things may be unrelated, the answer is no.
"""

from ...finding import Lane
from ...judging.aras import Decision
from ...kinds import TOGETHER
from ..conditions import EPISODE
from ..message import Message
from ..state import State


def covers(state: State, message: Message, told: Decision, new: Decision) -> bool:
    """Tell whether one of a message's decisions stands for a new one."""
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
