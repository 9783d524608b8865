"""What an entity's habits say that it is.

Each answer lists the roles that would behave so, the likeliest first. A name may then choose among them. An empty
answer leaves it wholly open.
"""

from statistics import median

from ..clock import HOUR, MINUTE
from ..kinds import Kind
from ..roles.form import ROLES, Form
from ..roles.role import Role
from ..units import celsius, scale_of
from ..watching.habits import DAYS_KEPT, Levels, Runs, window
from ..watching.load import Load
from ..watching.track import Track
from ..watching.usual import FEWEST_DAYS, is_crossed_often, looks_guarded, looks_like_a_way_in

type Roles = tuple[Role, ...]

_MACHINES = (Role.PUMP, Role.HEATING, Role.EQUIPMENT, Role.VEHICLE)
_DARK, _NOON, _SMALL_HOURS = window(46, 55), window(22, 27), window(0, 11)
# In watts: the most that an oven's fan and lamp take, the most for a compressor, and the least for a heating element.
_A_FAN, _COMPRESSOR, _ELEMENT = 70, 400, 700
# Half hours a day with a start, and the longest rest, of something that cycles.
_CYCLES_A_DAY, _LONGEST_PAUSE = 5, 5 * HOUR
# A pump empties its sump sooner than this, and a kettle boils sooner than the second. A wash takes longer.
_A_PUMPING, _A_BOIL, _A_PROGRAMME = 5 * MINUTE, 12 * MINUTE, 30 * MINUTE
# In °C: the warmest fridge, the range of heated rooms, and how far either moves from one day to the next.
_COLD, _ROOMS, _STEADY = 9, (14, 32), 0.6
# What swings more than this in a day, or over some weeks, is out of doors.
_DAILY_SWING, _WEEKS_SWING = 7, 8
# Over hours, a cold store keeps its level to within this.
_COLD_SWING = 2.5
_HOTTER_THAN_A_ROOM = 40


def behaves_like(track: Track) -> Roles:
    """Return the roles that fit what an entity has been seen to do."""
    runs, levels = track.habits.runs, track.habits.levels
    match track.form:
        case Form.DOOR if runs:
            return _door(track, runs)
        case Form.LOAD if runs and levels and track.load:
            return (Role.SOLAR,) if _follows_the_sun(levels, track) else _load(track, track.load, runs)
        case Form.ENERGY if runs and len(runs.rhythm.days) >= 7:
            is_solar = not any(runs.rhythm.starts_within(_DARK)) and min(runs.rhythm.starts_within(_NOON)[1:]) > 0
            return (Role.SOLAR, Role.EQUIPMENT) if is_solar else ()
        case Form.THERMOMETER if levels:
            return _thermometer(track, levels)
    return ()


def is_ruled_out(track: Track, role: Role) -> bool:
    """Tell a name that is plainly wrong. The plug of a fridge has a thermometer of its own, and that is warm."""
    levels = track.habits.levels
    if track.form is not Form.THERMOMETER or levels is None or role not in (Role.COLD_STORE, Role.ROOM):
        return False
    if track.findings.keys() & {Kind.LIMIT, Kind.OUT_OF_RANGE} and role is track.role:
        return False  # however long it thaws or freezes, it is what it was
    if (level := usual_level(track)) is None:
        return role is Role.COLD_STORE
    degrees = celsius(level, track.entity)
    if role is Role.COLD_STORE:
        return degrees > _COLD + 1
    is_unheated = bool(levels.lasting.daily) and degrees < _COLD
    gets_hot = celsius(levels.extremes.highs.middle or level, track.entity) > _HOTTER_THAN_A_ROOM
    return Role.COLD_STORE in track.entity.hints or is_unheated or gets_hot


def usual_level(track: Track) -> float | None:
    """Return the level of a middling day or, on its first, the lowest so far."""
    if (levels := track.habits.levels) is None:
        return None
    if daily := levels.lasting.daily:
        return median(daily)
    lowest = -levels.extremes.lows.today
    return None if track.status.value is None else min(track.status.value, lowest)


def _door(track: Track, runs: Runs) -> Roles:
    if track.entity.device_class == "window":
        return (Role.WAY_IN, Role.VEHICLE) if looks_like_a_way_in(track, runs) else ()
    if is_crossed_often(track, runs):
        return (Role.WAY_IN,)
    if looks_like_a_way_in(track, runs):
        return (Role.WAY_IN, Role.VEHICLE) if track.domain == "lock" else ROLES[Form.DOOR]
    return (Role.COLD_STORE, *ROLES[Form.DOOR]) if looks_guarded(track, runs) else ()


def _follows_the_sun(levels: Levels, track: Track) -> bool:
    """Tell solar power: daily at noon, and never at night."""
    noon, nights = levels.at_hour(12), [levels.at_hour(hour) for hour in (23, 0, 1, 2, 3)]
    if noon is None or track.habits.days < FEWEST_DAYS:
        return False
    if noon[1] < 0:  # its meter counts what it yields as negative
        noon, nights = (-noon[1], -noon[0]), [night and (-night[1], -night[0]) for night in nights]
    # An inverter idles on a few watts, and a dark noon in winter yields little more.
    idle = max((abs(night[1]) for night in nights if night), default=0.0)
    return noon[0] > idle and idle <= max(noon[0] / 20, noon[1] / 100)


def _load(track: Track, load: Load, runs: Runs) -> Roles:
    run, spell, rest = runs.longest.middle, load.use.spells[0].middle, load.use.rests.middle
    if runs.longest.days_seen < FEWEST_DAYS - 1 or run is None or spell is None or load.standby > load.working / 4:
        return ()
    rhythm = runs.rhythm
    cycles = median(rhythm.starts_within()) >= _CYCLES_A_DAY and median(rhythm.starts_within(_SMALL_HOURS)) > 0
    if cycles and rest is not None and rest < _LONGEST_PAUSE:
        if run < _A_PUMPING:
            return (*_MACHINES, Role.COLD_STORE) if load.working > _COMPRESSOR / 2 else ()
        return (Role.COLD_STORE, *_MACHINES) if load.working < _COMPRESSOR else ()
    if load.reaches < _ELEMENT:
        return ()
    if load.working >= _ELEMENT and run < _A_BOIL and spell < _A_PROGRAMME:
        return (Role.SHORT_HEATER, Role.OVEN, Role.WASHER, *_MACHINES)
    if _A_PROGRAMME <= spell < 5 * HOUR and load.standby < 10:
        # A thermostat heats in short bursts, with no drum turning in between.
        is_an_oven = runs.typical < _A_PUMPING and load.share_between(_A_FAN, _ELEMENT) < 0.15
        first = (Role.OVEN, Role.WASHER) if is_an_oven else (Role.WASHER, Role.OVEN)
        return (*first, Role.SHORT_HEATER, Role.COLD_STORE, *_MACHINES)
    return ()


def _thermometer(track: Track, levels: Levels) -> Roles:
    entity, band, scale = track.entity, levels.lasting, scale_of(track.entity)
    usual, level = band.usual(DAYS_KEPT), usual_level(track)
    if usual is None or level is None or band.highs.days_seen < FEWEST_DAYS:
        return ()
    degrees, swing = celsius(level, entity), (usual[1] - usual[0]) / scale
    daily_swing = ((band.highs.middle or 0) + (band.lows.middle or 0)) / scale
    is_steady = band.wander < _STEADY * scale
    # A fridge and the outdoors in winter are both cold, but only one is steady.
    if degrees < _COLD and is_steady and daily_swing < _COLD_SWING:
        return (Role.COLD_STORE, *ROLES[Form.THERMOMETER][2:])
    if daily_swing > _DAILY_SWING or (swing > _WEEKS_SWING and not is_steady):
        return (Role.OUTDOORS, *ROLES[Form.THERMOMETER]) if degrees < _ROOMS[1] else ()
    return ROLES[Form.THERMOMETER] if _ROOMS[0] <= degrees <= _ROOMS[1] and not is_ruled_out(track, Role.ROOM) else ()
