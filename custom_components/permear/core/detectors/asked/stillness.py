"""Care: someone is at home, and nothing has stirred for far longer than it ever does at that time of day."""

from collections.abc import Collection
from math import inf

from ...clock import HOUR
from ...finding import Finding, Lane
from ...kinds import Kind
from ...rules.rule import RuleKind
from ...watching.house import PRESENCE_LAG, House
from ..base import HomeDetector

# A phone that has shown this many outings is believed, once even a day's outing without it would be over.
_OUTINGS, _A_DAY_OUT = 3, 12 * HOUR


class Stillness(HomeDetector):
    """It is told under the name of the last thing that moved."""

    kind = Kind.STILLNESS

    def check(self, house: House, found_before: Collection[str]) -> list[Finding]:
        life, clock = house.life, house.clock
        track = house.tracks.get(life.last_entity)
        if (since := life.last_at) is None or track is None or not house.rules.find(RuleKind.CARE):
            return []
        if not found_before:
            # Somebody may have moved while Home Assistant was down.
            due = life.due(since, clock) + clock.downtime(since, clock.now)
            if clock.now < due + _benefit_of_the_doubt(house) or house.is_known_empty:
                return []
        elif life.last_entity not in found_before or clock.now < life.due(since, clock):
            return []
        entity = track.entity
        return [
            Finding(
                self.kind, entity.entity_id, entity.name, "still", since, Lane.AT_ONCE, priority=2, area=entity.area
            )
        ]


def _benefit_of_the_doubt(house: House) -> float:
    """Return how much longer to wait if the last thing to move was a way out."""
    life = house.life
    is_home = house.empty_since is None and any(track.status.active for track in house.residents.values())
    if not life.may_be_out or (is_home and abs(house.arrived - life.door_at) < PRESENCE_LAG):
        return 0.0
    return _A_DAY_OUT if is_home and house.empty_days.days_seen >= _OUTINGS else inf
