"""The metering plugs, whole-house meter and water meter of the benchmarks' home.

Any hour can be made by itself. Hours and days count from one midnight, and a report's time from the start of its hour.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from random import Random

from .appliances import MINUTE, Draw, fridge, litres, meter_readings, plug_readings, wash

BASE_LOAD = 180
_HOUR = 3600
_DAY = 24 * _HOUR
_APPLIANCES = ("fridge", "screen", "washer", "kettle")
_FIRST_LITRES = 500_000


def plug(number: int, hour: int, every: int, random: Random) -> Iterator[tuple[float, str]]:
    """Yield an hour of a plug's reports. Plugs take turns to have each of the appliances."""
    start = hour * _HOUR
    draws = [draw for draw in _draws(number, every, hour) if draw.end >= start and draw.start <= start + _HOUR]
    return _within(plug_readings(draws, every, random), start)


def house(hour: int, every: int, random: Random) -> Iterator[tuple[float, str]]:
    """Yield an hour of the power of a restless base load and two of each appliance."""
    watts = [random.gauss(BASE_LOAD, 6) for _ in range(_HOUR // every)]
    for number in range(2 * len(_APPLIANCES)):
        for draw in _draws(number, every, hour):
            first, last = (int((at - hour * _HOUR) // every) for at in (draw.start, draw.end))
            for tick in range(max(first, 0), min(last, len(watts))):
                watts[tick] += draw.rate
    return (((tick + 0.5) * every, f"{value:.0f}") for tick, value in enumerate(watts))


def water(hour: int, every: int) -> Iterator[tuple[float, str]]:
    """Yield an hour of the water meter's totals."""
    day, start = hour // 24, hour % 24 * _HOUR
    draws = _water_draws(day)
    if not any(draw.start < start + _HOUR and draw.end + every >= start for draw in draws):
        return iter(())
    return _within(meter_readings(draws, _litres_before(day), every), start)


def water_at_midnight(day: int) -> str:
    """Return the water meter's state as a day begins."""
    return str(int(_litres_before(day)))


def _within(reports: Iterator[tuple[float, str]], start: float) -> Iterator[tuple[float, str]]:
    return ((at - start, state) for at, state in reports if start <= at < start + _HOUR)


def _draws(number: int, every: int, hour: int) -> list[Draw]:
    """Return in order what an appliance draws, in that hour at least."""
    seed, midnight = number * 1000 + every, hour // 24 * _DAY
    appliance = _APPLIANCES[number % len(_APPLIANCES)]
    if appliance == "fridge":
        return fridge(seed, hour * _HOUR, (hour + 1) * _HOUR)
    random = Random(f"{seed} {midnight}")

    def spell(earliest: float, latest: float, minutes: float, watts: float) -> Draw:
        start = midnight + random.uniform(earliest, latest) * _HOUR
        return Draw(start, start + random.uniform(0.6, 1.4) * minutes * MINUTE, watts)

    if appliance == "screen":
        return [spell(8, 10, 240, 60), spell(18, 20, 150, 110)]
    if appliance == "kettle":
        return [spell(at, at + 2, 3, 2100) for at in (6.5, 10, 15, 19) if random.random() < 0.8]
    return wash(random, midnight + random.uniform(8, 20) * _HOUR)[0] if random.random() < 0.5 else []


def _water_draws(day: int) -> list[Draw]:
    """Return two showers, and the day's flushes and taps."""
    between = Random(f"water {day}").uniform
    uses = [(between(6.5, 8), between(5, 9) * MINUTE) for _ in range(2)]
    uses += [(between(6.5, 23), between(10, 65)) for _ in range(30)]
    return [Draw(hour * _HOUR, hour * _HOUR + seconds, between(5, 9)) for hour, seconds in uses]


@cache
def _litres_on(day: int) -> float:
    return litres(_water_draws(day), inf)


def _litres_before(day: int) -> float:
    return _FIRST_LITRES + sum(map(_litres_on, range(day))) - sum(map(_litres_on, range(day, 0)))
