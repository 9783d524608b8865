"""The weather, and what a generated home's sensors make of it. Readings are in °C, W and Wh."""

from collections.abc import Iterator
from math import cos, pi, sin, tau
from random import Random

from .generated_life import Life

_STEP = 1 / 3  # hours


class Physics:
    """The levels, which carry over from one day to the next."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._spell = self._next_spell = 0.0
        self._dull = self._heating = self._plugged_in = False
        self._room, self._bathroom, self._meter = 21.0, 50.0, 4e6
        self._storage, self._car, self._phone, self._cell = 50.0, 70.0, 80.0, 90.0

    def day(self, day_of_year: int, life: Life) -> Iterator[tuple[float, str, str | float]]:
        """Yield the hour, the thing and its reading."""
        random = self._random
        summer = -cos((day_of_year - 15) / 365 * tau)
        self._spell, self._next_spell = self._next_spell, 0.8 * self._next_spell + random.gauss(0, 2)
        self._dull ^= random.random() < 0.08  # the sky stays as it is for about twelve days
        sky = random.uniform(0.03, 0.15) if self._dull else random.uniform(0.6, 1)
        mean = 11 + 10 * summer
        self._heating = mean + self._spell < (16 if self._heating else 12)
        yield 6, "heating", "heat" if self._heating else "off"
        self._car -= 0 if life.away else random.uniform(6, 16)
        self._cell -= 0.15
        yield 17, "car", self._car
        for step in range(round(24 / _STEP)):
            hour = step * _STEP
            spell = self._spell + (self._next_spell - self._spell) * hour / 24
            outdoors = mean + spell + (1 + 4 * sky) * sin((hour - 9) / 24 * tau)
            daylight = 12 + 4 * summer
            sun = max(0.0, cos((hour - 12.5) / daylight * pi)) if abs(hour - 12.5) < daylight / 2 else 0.0
            readings = (*self._climate(hour, outdoors, sky, life), *self._power(hour, sun * sky * (2 + summer), life))
            yield from ((hour + random.uniform(0, 0.02), thing, value) for thing, value in readings)

    def _climate(self, hour: float, outdoors: float, sky: float, life: Life) -> Iterator[tuple[str, float]]:
        noise = self._random.gauss
        yield "outdoors", outdoors + noise(0, 0.2)
        yield "outdoor_humidity", min(100, 104 - 40 * sky - 15 * sky * sin((hour - 9) / 24 * tau) + noise(0, 1))
        heated = 21 if 6 <= hour < 22 else 19
        self._room += ((heated if self._heating else 20.5 + (outdoors - 14) / 3) - self._room) * 0.08
        yield "room", self._room + noise(0, 0.1)
        showering = any(start <= hour < start + _STEP for start in life.showers)
        self._bathroom += (92 - self._bathroom) * 0.8 if showering else (44 + outdoors / 2 - self._bathroom) * 0.25
        yield "bathroom", self._bathroom + noise(0, 0.7)
        defrosting = self._random.random() < 0.02
        yield "freezer", -8 if defrosting else -19 + 1.5 * sin(hour * 4.1) + noise(0, 0.2)
        yield "cell", round(self._cell + (outdoors - 10) / 2)

    def _power(self, hour: float, light: float, life: Life) -> Iterator[tuple[str, float]]:
        cooking = life.dinner is not None and life.dinner <= hour < life.dinner + 0.8
        load, solar = self._random.uniform(150, 350) + 2200 * cooking, 2200 * light
        self._plugged_in = self._car < 90 if self._plugged_in else hour > 21 and self._car < 35
        self._car += 4 * self._plugged_in
        self._storage = min(100, max(5, self._storage + (solar - load) * _STEP / 100))
        self._phone = min(100, self._phone + 20) if hour < 6 else self._phone - self._random.uniform(1.3, 1.9)
        self._meter += load * _STEP
        yield from (("load", load), ("solar", solar), ("meter", self._meter), ("charger", 7200 * self._plugged_in))
        yield "export", max(0, solar - load) if self._storage == 100 else 0
        yield from (("storage", self._storage), ("car", self._car), ("phone", self._phone))
