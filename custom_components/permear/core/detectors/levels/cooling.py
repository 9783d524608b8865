"""Rooms that cool together, further than they ever do."""

from collections.abc import Collection
from statistics import median

from ...clock import HOUR, SLOT
from ...finding import Finding, Lane, Shift
from ...kinds import Kind
from ...roles.role import Role
from ...units import celsius, from_celsius
from ...watching.house import House
from ...watching.track import Track
from ..base import HomeDetector

# Temperatures are in °C.
HARMFUL = 10.0
"""No night setting is this low, and from here a house can reach frost by the morning."""
# Rooms that cool to no less than this have only been aired after a warm day.
_COMFORTABLE = 19.5
# The least fall that is news, and how far it must pass the deepest that is usual.
_LEAST_FALL, _MULTIPLE = 2.2, 1.3
# Degrees an hour. A house that cools more slowly has reached a new setting, or the end of the summer.
_LEAST_PACE = 0.15
_LEAST_TIME = 3 * HOUR
_FEWEST_DAYS = 5


class Cooling(HomeDetector):
    """One finding, under the name of the coldest room. At night it waits, unless waiting would do harm."""

    kind = Kind.COOLING

    def check(self, house: House, found_before: Collection[str]) -> list[Finding]:
        warmth, clock = house.warmth, house.clock
        rooms = {t.entity.entity_id: value for t in house.tracks.values() if (value := _degrees(t)) is not None}
        places = {house.tracks[room].entity.area or house.tracks[room].entity.device or room for room in rooms}
        if len(places) < 2:
            return []
        if clock.slot_end - clock.now > SLOT - 60:  # it is asked before each cycle too
            warmth.note(rooms, clock.now)
        cooled = [room for room, value in rooms.items() if warmth.start.get(room, value) - value > warmth.fall / 2]
        level = median(rooms.values())
        is_too_far = warmth.fall >= max(_LEAST_FALL, _MULTIPLE * (warmth.falls.usual() or 0)) * house.patience
        goes_on = bool(found_before) and warmth.fall >= _LEAST_FALL / 2
        if level < _COMFORTABLE and (is_too_far or goes_on):
            warmth.falls.mark_incident()
        if level < _COMFORTABLE or not is_too_far:
            warmth.falls.note(warmth.fall * (is_too_far or warmth.pace > 0))
        # Two thermometers that nothing places may be in one room, by one open window.
        are_several = len(cooled) > 2 or len({house.tracks[room].entity.area for room in cooled}) > 1
        if not cooled or not (are_several or goes_on) or not (goes_on or (is_too_far and self._is_news(house, level))):
            return []
        subject = next((room for room in found_before if room in rooms), min(cooled, key=rooms.__getitem__))
        entity = house.tracks[subject].entity
        value, origin = (from_celsius(each, entity) for each in (rooms[subject], warmth.start.get(subject, level)))
        shift = Shift(value, entity.unit, origin=origin, count=len(cooled))
        return [
            Finding(
                self.kind, subject, entity.name, "rooms", warmth.since, Lane.AT_ONCE, shift,
                priority=1, cause="heating", area=entity.area, thing="heating", can_wait=level >= HARMFUL,
            )
        ]  # fmt: skip

    def _is_news(self, house: House, level: float) -> bool:
        warmth, clock = house.warmth, house.clock
        if level >= _COMFORTABLE or warmth.pace < _LEAST_PACE or clock.elapsed(warmth.since) < _LEAST_TIME:
            return False
        may_be_turned_down = clock.is_night or house.empty_since is not None or len(warmth.falls.values) < _FEWEST_DAYS
        return level < HARMFUL or not may_be_turned_down


def _degrees(track: Track) -> float | None:
    status = track.status
    if track.role is not Role.ROOM or status.value is None or status.missing_since is not None or track.entity.members:
        return None
    return celsius(status.value, track.entity)
