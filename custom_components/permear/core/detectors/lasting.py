"""What the expectations of a length share: finding the first that has been passed, and keeping it out of the habit."""

from ..roles.form import Form
from ..roles.role import Role
from ..roles.shape import Shape
from ..things.expectations import Expectation, expectations, peaks_of, timed_since
from ..watching.activity import PAUSES
from ..watching.house import House
from ..watching.track import Track

# Where a guessed role hangs on the hour, the hour is looked at this often.
_LOOKS_AGAIN = 1800.0


def overdue(track: Track, house: House, *shapes: Shape, is_open: bool) -> tuple[Expectation, float] | None:
    """Return an expectation that is broken, and since when. One that was found stays so until the run or rest ends."""
    now = house.clock.now
    for expected in expectations(track, house, *shapes):
        if is_open and (peaks := peaks_of(track, expected.shape, expected.pause)):
            peaks.mark_incident()  # also as it ends, which is when its length is learned
        if (since := timed_since(track, expected, now)) is None or expected.limit is None:
            continue
        is_a_spell = expected.shape in (Shape.IN_USE, Shape.TRICKLES)
        activity = track.status.activity
        is_pausing = is_a_spell and activity is not None and not activity.is_stirring
        if is_open and activity and is_pausing:
            house.wake(track, activity.stirred + PAUSES[expected.pause])
        if is_pausing and activity and activity.stirred - since < expected.limit:
            continue
        if house.lasted(track, since, expected.limit):
            for each in expectations(track, house, *shapes):
                if peaks := peaks_of(track, each.shape, each.pause):
                    peaks.mark_incident()
            return expected, since
        if house.clock.is_night and not track.identity.is_sure:
            house.wake(track, now + _LOOKS_AGAIN)
    return None


def thing_of(track: Track, house: House) -> str:
    """Name what a fault would be in. All the meters and valves of a home see the same leak."""
    if track.form in (Form.WATER, Form.VALVE):
        return "water"
    return "heating" if track.role in (Role.HEATING, Role.ROOM) else house.thing_of(track)
