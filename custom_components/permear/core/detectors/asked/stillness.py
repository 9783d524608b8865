"""Care: someone is at home, and nothing has stirred for far longer than it ever does at that time of day."""

from collections.abc import Collection

from ...finding import Finding, Lane
from ...kinds import Kind
from ...rules.rule import RuleKind
from ...watching.house import House
from ..base import HomeDetector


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
            if clock.now < due or life.may_be_out or house.is_known_empty:
                return []
        elif life.last_entity not in found_before or clock.now < life.due(since, clock):
            return []
        entity = track.entity
        return [
            Finding(
                self.kind, entity.entity_id, entity.name, "still", since, Lane.AT_ONCE, priority=2, area=entity.area
            )
        ]
