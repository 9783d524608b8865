"""Seeded homes with many kinds of device, which live through months in which nothing goes wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from custom_components.permear.core.entity import Entity
from custom_components.permear.replay.player import Home, Row

from .generated_life import Life
from .generated_physics import Physics

# What each thing is: domain, device class, unit and first state.
_THINGS = {
    "adult": ("person", None, None, "home"),
    "partner": ("person", None, None, "home"),
    "front_door": ("binary_sensor", "door", None, "off"),
    "inner_door": ("binary_sensor", "door", None, "off"),
    "fridge_door": ("binary_sensor", "opening", None, "off"),
    "window": ("binary_sensor", "window", None, "off"),
    "hall": ("binary_sensor", "motion", None, "off"),
    "lounge": ("binary_sensor", "motion", None, "off"),
    "leak": ("binary_sensor", "moisture", None, "off"),
    "lock": ("lock", None, None, "locked"),
    "garage": ("cover", "garage", None, "closed"),
    "blind": ("cover", "blind", None, "closed"),
    "sprinkler": ("valve", "water", None, "closed"),
    "mains_valve": ("valve", "water", None, "open"),
    "pump": ("switch", None, None, "off"),
    "lamp": ("light", None, None, "off"),
    "tv": ("media_player", "tv", None, "off"),
    "heating": ("climate", None, None, "off"),
    "water": ("sensor", "volume_flow_rate", "L/min", "0"),
    "outdoors": ("sensor", "temperature", "°C", "unknown"),
    "room": ("sensor", "temperature", "°C", "unknown"),
    "freezer": ("sensor", "temperature", "°C", "unknown"),
    "outdoor_humidity": ("sensor", "humidity", "%", "unknown"),
    "bathroom": ("sensor", "humidity", "%", "unknown"),
    "load": ("sensor", "power", "W", "unknown"),
    "solar": ("sensor", "power", "W", "unknown"),
    "export": ("sensor", "power", "W", "unknown"),
    "charger": ("sensor", "power", "W", "unknown"),
    "meter": ("sensor", "energy", "kWh", "unknown"),
    "storage": ("sensor", "battery", "%", "unknown"),
    "car": ("sensor", "battery", "%", "unknown"),
    "phone": ("sensor", "battery", "%", "unknown"),
    "cell": ("sensor", "battery", "%", "unknown"),
}
_IMPERIAL = {"°C": "°F", "W": "kW", "L/min": "gal/min"}


@dataclass(frozen=True)
class Plan:
    """What sets one home apart. Entity ids are only numbered, so that nothing can be read from them."""

    zone: ZoneInfo
    first_day: date
    seed: int = 0
    southern: bool = False
    imperial: bool = False
    """Degrees Fahrenheit, kilowatts and gallons."""
    pet: bool = False
    holiday: range = range(0)
    """The days, counted from the first, on which everyone is away."""
    names: Mapping[str, str] = field(default_factory=dict)

    def entity_id(self, thing: str) -> str:
        return f"{_THINGS[thing][0]}.n{list(_THINGS).index(thing)}"

    @property
    def home(self) -> Home:
        entities = [
            Entity(self.entity_id(thing), self.names.get(thing, thing.replace("_", " ").capitalize()), kind, unit)
            for thing, (_, kind, metric, _) in _THINGS.items()
            for unit in [_IMPERIAL.get(metric or "", metric) if self.imperial else metric]
        ]
        return Home({entity.entity_id: entity for entity in entities})

    def moment(self, day: int, hour: float) -> float:
        return (datetime.combine(self.first_day, time(), self.zone) + timedelta(days=day, hours=hour)).timestamp()

    def state(self, thing: str, value: str | float) -> str:
        """Write a state, or a reading that is given in °C or W, as this home's device would."""
        if isinstance(value, str):
            return value
        match _THINGS[thing][2], self.imperial:
            case "°C", _:
                return f"{value * 1.8 + 32 if self.imperial else value:.1f}"
            case ("W", True) | ("kWh", _):
                return f"{value / 1000:.2f}"
            case _:
                return f"{value:.0f}"

    def history(self, days: int) -> list[Row]:
        """Return the state changes, in order."""
        ids, states, rows = {thing: self.entity_id(thing) for thing in _THINGS}, dict[str, str](), []
        for at, thing, state in sorted(self._reports(days), key=lambda report: report[0]):
            if states.get(thing) != state:
                states[thing] = state
                rows.append((at, ids[thing], state))
        return rows

    def _reports(self, days: int) -> Iterator[Row]:
        yield from ((self.moment(0, 0), thing, about[3]) for thing, about in _THINGS.items())
        random = Random(self.seed)
        physics = Physics(random)
        for day in range(days):
            today = self.first_day + timedelta(days=day)
            life = Life(
                random,
                today.weekday(),
                away=day in self.holiday,
                leaving=day + 1 in self.holiday,
                returning=day - 1 in self.holiday,
                pet=self.pet,
            )
            day_of_year = today.timetuple().tm_yday + 182 * self.southern
            midnight = datetime.combine(today, time(), self.zone)
            for hour, thing, value in (*life.changes, *physics.day(day_of_year, life)):
                yield (midnight + timedelta(hours=hour)).timestamp(), thing, self.state(thing, value)
