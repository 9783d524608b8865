"""What a door, a light or a motion sensor shows of the people in the house."""

from ..clock import DAY, HOUR, MINUTE
from ..entity import Signal
from ..roles.form import NOT_OF_THE_HOME
from ..roles.role import Role, Source
from ..watching.house import PRESENCE_LAG, SAME_MOVE, House
from ..watching.track import Track

# A way out is used in fewer half hours of a day than the door of a bathroom or a kitchen.
_MOST_OUTINGS = 5
SIGNS_OF_LIFE = (Signal.MOTION, Signal.OPENING, Signal.LOCK, Signal.LIGHT)


def can_show_life(track: Track) -> bool:
    """Tell whether an entity's changes are taken as a person's."""
    is_indoors = track.role not in (*NOT_OF_THE_HOME, Role.WASHER)
    return track.signal in SIGNS_OF_LIFE and is_indoors and not track.usual.is_restless


def note_sign_of_life(house: House, track: Track, *, may_be_an_intruder: bool) -> None:
    """Take a sign that a person is about, unless the sensor is one that other things set off."""
    now, usual = house.clock.now, track.usual
    # A dishwasher opens its own door to dry.
    if track.role in (*NOT_OF_THE_HOME, Role.WASHER) or (track.signal is Signal.MOTION and house.is_a_robot_about(now)):
        return
    if not usual.is_restless:
        house.life.note(
            track.entity.entity_id,
            house.clock,
            is_a_way_out=_is_a_way_out(track),
            was_out=house.is_known_empty or house.arrived > (house.life.last_at or 0),
        )
    may_be_outside = track.entity.is_on_a_camera and track.identity.source is not Source.RESIDENT
    if may_be_an_intruder or ((usual.is_restless or usual.proves_little or may_be_outside) and house.clock.is_night):
        return
    if house.signs_of_life and now - house.last_sign_of_life > DAY:  # a home with no phones shows a trip only so
        house.note_return(house.last_sign_of_life)
    if track.signal is Signal.OPENING and track.habits.runs and _came_in_through(house, track):
        track.habits.runs.crossings.note(1)
    if now - house.last_sign_of_life < SAME_MOVE / 2 and track.signal is not Signal.OPENING:
        return  # a chattering sensor must not push the earlier signs out
    house.signs_of_life.append((now, track))


def _came_in_through(house: House, door: Track) -> bool:
    """Tell a way in: by day, the last thing to move before a long stillness is the first to move after it."""
    if not house.signs_of_life or house.clock.now - house.last_sign_of_life < HOUR or not 20 <= house.clock.slot < 46:
        return False
    left = house.last_sign_of_life
    # Where nothing else ever moves, that is as true of a fridge. Then only the residents' phones can show it.
    is_arrival = house.empty_since is not None or house.clock.now - house.arrived < PRESENCE_LAG
    if not is_arrival and all(track is door for _, track in house.signs_of_life):
        return False
    is_daytime = 6 <= house.clock.local(left).hour < 21
    return is_daytime and any(track is door and left - at < 2 * MINUTE for at, track in house.signs_of_life)


def _is_a_way_out(track: Track) -> bool:
    runs = track.habits.runs
    if track.role is not Role.WAY_IN or runs is None or track.entity.device_class == "window":
        return False
    is_seldom_used = max(runs.rhythm.starts_within(), default=0) <= _MOST_OUTINGS
    return track.identity.is_sure or is_seldom_used or runs.crossings.days_seen >= min(2, track.habits.days / 4)
