"""What the sample home's sensors measure while its residents go about their day."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from .appliances import MINUTE, Draw, litres, meter_readings, plug_readings
from .sample_entities import ENTITIES, FRIDGE_TEMPERATURE, WASHER, WATER_METER
from .sample_routine import HOUR, Routine

STEP = 5 * MINUTE
WATTS = {"cooking": 1400, "switch.dryer": 2100, "switch.pond_pump": 90, "media_player.tv": 110, "awake": 60}


class Readings:
    """The measured values, which carry over from one day to the next."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._values = {entity.entity_id: float(entity.initial) for entity in ENTITIES if entity.domain == "sensor"}
        self._cooling = {"sensor.freezer_temperature": True}

    def day(self, routine: Routine, fridge: list[Draw]) -> Iterator[tuple[float, str, str]]:
        """Yield (time, entity id, state). Sensors do not report in step with each other."""
        weather = self._random.uniform(-0.5, 0.5)
        for at in range(0, 24 * HOUR, STEP):
            for entity_id, state in self._measure(routine, fridge, at, weather):
                yield at + self._random.uniform(0, MINUTE), entity_id, state
        yield from ((at, WASHER, state) for at, state in plug_readings(routine.washer, 30, self._random))
        total = self._values[WATER_METER]
        yield from ((at, WATER_METER, state) for at, state in meter_readings(routine.water, total, 20))
        self._values[WATER_METER] += litres(routine.water, math.inf)

    def _measure(self, routine: Routine, fridge: list[Draw], at: int, weather: float) -> Iterator[tuple[str, str]]:
        def during(what: str, value: float, otherwise: float = 0) -> float:
            return value if routine.active(what, at) else otherwise

        outside = weather + 0.6 * math.sin((at / HOUR - 9) / 24 * math.tau)
        airing = "binary_sensor.bedroom_window"
        yield self._approach("sensor.living_room_temperature", during("awake", 21.2, 19.6) + outside, 0.06, 0.04, 1)
        yield self._approach("sensor.bedroom_temperature", during(airing, 15, 19) + outside, 0.08, 0.04, 1)
        yield self._approach("sensor.bedroom_co2", during("awake", 500, 1050), during(airing, 0.4, 0.04), 6, 0)
        humid = routine.active("shower", at)
        yield self._approach(
            "sensor.bathroom_humidity", 88 if humid else 50 + 4 * weather, 0.6 if humid else 0.12, 0.4, 0
        )
        yield self._approach("sensor.kitchen_nox", during("cooking", 60, 20), 0.25, 1, 0)
        yield FRIDGE_TEMPERATURE, f"{_in_fridge(fridge, at) + self._random.gauss(0, 0.1):.1f}"
        yield self._cycle("sensor.freezer_temperature", -20.5, -17.5)

        watts = self._random.gauss(110, 8) + 70 * sum(self._cooling.values())
        watts += sum(during(what, load) for what, load in WATTS.items())
        watts += sum(draw.rate for draw in (*fridge, *routine.washer) if draw.start <= at < draw.end)
        yield "sensor.power", f"{watts:.0f}"
        self._values["sensor.energy"] += watts / 1000 * STEP / HOUR
        yield "sensor.energy", f"{self._values['sensor.energy']:.2f}"
        for battery, percent_a_day in (("sensor.front_door_battery", 0.3), ("sensor.kitchen_smoke_battery", 0.1)):
            self._values[battery] = (self._values[battery] - percent_a_day * STEP / (24 * HOUR)) % 100
            yield battery, f"{self._values[battery]:.0f}"

    def _approach(self, entity_id: str, target: float, rate: float, noise: float, digits: int) -> tuple[str, str]:
        self._values[entity_id] += (target - self._values[entity_id]) * rate + self._random.gauss(0, noise)
        return entity_id, f"{self._values[entity_id]:.{digits}f}"

    def _cycle(self, entity_id: str, low: float, high: float) -> tuple[str, str]:
        """Follow a thermostat, whose compressor cools about twice as fast as the cabinet warms."""
        share = -0.25 if self._cooling[entity_id] else 0.12
        self._values[entity_id] += (high - low) * share * self._random.uniform(0.8, 1.2)
        if not low < (value := self._values[entity_id]) < high:
            self._cooling[entity_id] = value >= high
        return entity_id, f"{value:.1f}"


def _in_fridge(runs: list[Draw], at: float) -> float:
    """Return the temperature, which falls from 5 to 3 °C in each run and rises again until the next."""
    run, following = next(pair for pair in pairwise(runs) if at < pair[1].start)
    if at < run.end:
        return 5 - 2 * (at - run.start) / (run.end - run.start)
    return 3 + 2 * (at - run.end) / (following.start - run.end)
