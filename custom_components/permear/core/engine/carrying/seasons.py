"""From hourly averages in long-term statistics to last year's seasons, and to the level that a drift is judged by."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from itertools import groupby
from statistics import fmean, median

from ...clock import Clock
from ...detectors.levels.drift import creep_of
from ...things.behaviour import usual_level
from ...watching.habits import NOTHING, Levels, Packed, pack
from ...watching.track import Track

type Hour = tuple[float, float]
"""When it began, in seconds since the epoch, and its average."""

_SEASONAL = ("temperature", "humidity")
# This month a year ago, and the two after it. A later month may hold the beginning of what is wrong now.
_MONTHS = 3
# In days. The months that are known must outlast it.
_READ_EVERY = 30
# In days before today. The later ones are the habits' own, and the earlier ones are of another season.
_ANCHOR_FROM, _ANCHOR_UNTIL = 91, 21
# A day with fewer hours lacks its night or its afternoon. With fewer days, one incident could be most of them.
_FEWEST_HOURS, _FEWEST_DAYS = 18, 20
# So many of a month's days are left out at each end, which is more than a heating that failed for a week.
_INCIDENTS = 1 / 4
# A level that lies this many of its margins away has not crept there: the sensor has been moved.
_MOVED = 3


@dataclass(frozen=True, slots=True)
class Periods:
    """The local dates that count, as ordinals."""

    last_year: range
    lately: range

    @classmethod
    def before(cls, day: int) -> "Periods":
        today = date.fromordinal(day)
        years, month = divmod(today.month - 1 + _MONTHS, 12)
        first, end = date(today.year - 1, today.month, 1), date(today.year - 1 + years, month + 1, 1)
        return cls(range(first.toordinal(), end.toordinal()), range(day - _ANCHOR_FROM, day - _ANCHOR_UNTIL))


@dataclass(frozen=True, slots=True)
class LongTerm:
    """What an entity's statistics come to."""

    seasons: Packed
    level: float | None
    """That of a middling day, some weeks ago."""


def are_due(read_on: int, clock: Clock) -> bool:
    """Tell whether statistics that were read on this day, which a wrong clock may have given, need reading again."""
    return not 0 <= clock.day - read_on < _READ_EVERY


def has_use_for_statistics(track: Track) -> bool:
    """Tell a measurement that has seasons, or can drift."""
    return track.habits.levels is not None and (
        track.entity.device_class in _SEASONAL or creep_of(track, track.status.value or 0) is not None
    )


def sum_up(hours: Iterable[Hour], periods: Periods, zone: tzinfo, convert: Callable[[float], float]) -> LongTerm:
    """Take hours in order of time. `convert` gives a value in the entity's present unit.

    A day's lowest and highest are those of its hourly averages. A season excuses a level that lasts, and a daily
    shower or a probe's glitch must not make that usual.
    """
    months: dict[int, tuple[list[float], list[float]]] = {}
    means = []
    for day, values in _days(hours, zone):
        if day.toordinal() in periods.lately:
            means.append(fmean(values))
        elif day.toordinal() in periods.last_year:
            lows, highs = months.setdefault(day.month, ([], []))
            lows.append(min(values))
            highs.append(max(values))
    seasons = [NOTHING] * 24
    for month, (lows, highs) in months.items():
        if len(lows) >= _FEWEST_DAYS:
            odd = int(len(lows) * _INCIDENTS)
            seasons[2 * month - 2 : 2 * month] = convert(sorted(lows)[odd]), convert(sorted(highs)[-1 - odd])
    is_known = any(value != NOTHING for value in seasons)
    return LongTerm(pack(seasons if is_known else ()), convert(median(means)) if len(means) >= _FEWEST_DAYS else None)


def _days(hours: Iterable[Hour], zone: tzinfo) -> Iterator[tuple[date, list[float]]]:
    for day, group in groupby(hours, lambda hour: datetime.fromtimestamp(hour[0], zone).date()):
        if len(values := [value for _, value in group]) >= _FEWEST_HOURS:
            yield day, values


def take_long_term(track: Track, past: LongTerm, clock: Clock, *, is_first: bool) -> None:
    """Give a measurement its seasons and, the first time, its anchor. From then on the anchor follows by itself."""
    if (levels := track.habits.levels) is None:
        return
    if track.entity.device_class in _SEASONAL:
        levels.seasons = past.seasons
    if is_first and past.level is not None:
        _seed_anchor(track, levels, past.level, clock.local(clock.now).month)


def _seed_anchor(track: Track, levels: Levels, level: float, month: int) -> None:
    creep, present = creep_of(track, level), usual_level(track)
    if creep is None or present is None or abs(present - level) > _MOVED * creep.margin:
        return
    # A cellar gets damp every summer, and only last year's seasons can show that it is no worse this time.
    if track.entity.device_class == "humidity" and not (levels.season(month) and levels.season(month % 12 + 1)):
        return
    # One that has since been set further from the harm is judged by where it is now.
    if levels.anchor is None or (levels.anchor - level) * creep.side > 0:
        levels.anchor = level
