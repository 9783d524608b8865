"""A home of any size for the cost benchmarks: a seeded stream of changes, many of them from a few fast meters."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from math import pi, sin
from random import Random

from . import load_meters
from .appliances import AT_REST

type Row = tuple[float, str, str]

HOUR = 3600
_AWAKE = range(7, 23)
_RESIDENTS = ("person.adult_1", "person.adult_2")
_ENTITIES_A_ROOM = 30
# How often something goes wrong: an entity drops out for a minute, or is left on until its next use.
_DROP_OUTS_AN_HOUR, _LEFT_ON = 0.002, 0.001


@dataclass(frozen=True)
class Kind:
    """A kind of entity. One with a unit reports readings; any other has spells in its second state."""

    in_100: int
    domain: str
    device_class: str | None
    an_hour: float
    unit: str | None = None
    level: float = 0
    states: tuple[str, str] = ("off", "on")
    seconds: float = 0
    every: int = 0
    """For a meter that follows what is drawn: the seconds between its reports while something is."""
    state_class: str | None = None


@dataclass(frozen=True)
class Thing:
    """One entity."""

    entity_id: str
    name: str
    room: str
    kind: Kind
    nth: int = 0
    """Which of its kind it is."""

    def initial(self, day: int = 0) -> str:
        """Return its state as a stream begins, at the midnight that starts `day`."""
        if self.kind is _WATER_METER:
            return load_meters.water_at_midnight(day)
        if self.kind.device_class == "energy":
            return _energy(self.kind, day * 24)
        if self.kind.every and not self.kind.level:
            return AT_REST
        return f"{self.kind.level:.2f}" if self.kind.unit else self.kind.states[0]


_PERSON = Kind(0, "person", None, 0, states=("home", "not_home"))
_HOUSE_METER = Kind(0, "sensor", "power", 0, "W", load_meters.BASE_LOAD, every=5)
_WATER_METER = Kind(0, "sensor", "water", 0, "L", every=10, state_class="total_increasing")
_KINDS = (
    Kind(14, "sensor", "temperature", 4, "°C", 21),
    Kind(10, "sensor", "humidity", 3, "%", 50),
    # Most plugs report a step at once, and otherwise every few minutes. One in ten is polled every few seconds.
    Kind(9, "sensor", "power", 0, "W", every=300),
    Kind(1, "sensor", "power", 0, "W", every=5),
    Kind(8, "sensor", "energy", 2, "kWh", 5000),
    Kind(3, "sensor", "illuminance", 4, "lx", 200),
    Kind(2, "sensor", "carbon_dioxide", 6, "ppm", 600),
    Kind(10, "sensor", "battery", 0.05, "%", 80),
    Kind(8, "binary_sensor", "motion", 2, seconds=90),
    Kind(6, "binary_sensor", "door", 0.4, seconds=15),
    Kind(4, "binary_sensor", "window", 0.05, seconds=900),
    Kind(1, "binary_sensor", "smoke", 0),
    Kind(1, "binary_sensor", "moisture", 0),
    Kind(1, "binary_sensor", "problem", 0.0005, seconds=1500),
    Kind(12, "light", None, 0.3, seconds=1200),
    Kind(5, "switch", None, 0.15, seconds=1200),
    Kind(2, "cover", "blind", 0.1, states=("closed", "open"), seconds=1500),
    Kind(1, "lock", None, 0.2, states=("locked", "unlocked"), seconds=40),
    Kind(1, "media_player", None, 0.2, states=("off", "playing"), seconds=1500),
    Kind(1, "climate", None, 0.1, states=("off", "heat"), seconds=1500),
)


def next_monday() -> float:
    """Return the coming Monday's midnight in UTC. Streams count hours from it, so each run meets the same days."""
    today = datetime.now(UTC).date()
    return datetime.combine(today + timedelta(days=7 - today.weekday()), time.min, UTC).timestamp()


@cache
def things(count: int) -> list[Thing]:
    """Return two residents, the meters of the whole house, and then the kinds in their proportions."""
    kinds = [kind for kind in _KINDS for _ in range(kind.in_100)]
    found = [Thing(entity_id, f"Adult {entity_id[-1]}", "Room 0", _PERSON) for entity_id in _RESIDENTS]
    found.append(Thing("sensor.house_power", "House power", "Room 0", _HOUSE_METER))
    found.append(Thing("sensor.house_water", "House water", "Room 0", _WATER_METER))
    so_far = Counter[Kind]()
    for number in range(len(found), count):
        kind = kinds[number * 37 % len(kinds)]  # a stride that spreads the kinds over the rooms
        room = f"Room {number // _ENTITIES_A_ROOM}"
        found.append(Thing(f"{kind.domain}.thing_{number}", f"Thing {number}", room, kind, so_far[kind]))
        so_far[kind] += 1
    return found


def changes(count: int, origin: float, hour: int) -> list[Row]:
    """Return one hour's rows in order. `origin` is a midnight, and hours before it are negative."""
    random, start = Random(str(hour)), origin + hour * HOUR
    rows = [(start + at, thing.entity_id, state) for thing in things(count) for at, state in _hour(thing, hour, random)]
    if hour % 24 in (8, 17):
        rows.append((start + random.uniform(0, HOUR), _RESIDENTS[1], _PERSON.states[hour % 24 == 8]))
    return sorted(rows)


def history(count: int, origin: float, days: int) -> Iterator[Row]:
    """Yield the days before `origin`, beginning with every entity's state."""
    yield from ((origin - days * 24 * HOUR, thing.entity_id, thing.initial(-days)) for thing in things(count))
    for hour in range(-days * 24, 0):
        yield from changes(count, origin, hour)


def _hour(thing: Thing, hour: int, random: Random) -> Iterator[tuple[float, str]]:
    kind, draw = thing.kind, random.random
    if kind.every:
        yield from _metered(thing, hour, random)
        return
    times = int(kind.an_hour + draw()) if kind.unit or hour % 24 in _AWAKE else 0
    for turn in range(times):
        at = (turn + draw()) / times * HOUR / 2 if kind.seconds else (turn + draw()) / times * HOUR
        if kind.device_class == "energy":
            yield at, _energy(kind, hour + at / HOUR)
        elif kind.unit:
            yield at, f"{kind.level * (1 + 0.08 * sin((hour + at / HOUR) * pi / 12) + 0.04 * draw()):.2f}"
        else:
            yield at, kind.states[1]
            if draw() > _LEFT_ON:
                yield at + kind.seconds * (0.4 + 0.7 * draw()), kind.states[0]
    if kind.an_hour and draw() < _DROP_OUTS_AN_HOUR:
        yield HOUR - 70, "unavailable"
        yield HOUR - 10, _energy(kind, hour + 1 - 10 / HOUR) if kind.device_class == "energy" else thing.initial()


def _energy(kind: Kind, hours: float) -> str:
    return f"{kind.level + hours / 4:.2f}"


def _metered(thing: Thing, hour: int, random: Random) -> Iterator[tuple[float, str]]:
    if thing.kind is _HOUSE_METER:
        return load_meters.house(hour, thing.kind.every, random)
    if thing.kind is _WATER_METER:
        return load_meters.water(hour, thing.kind.every)
    return load_meters.plug(thing.nth, hour, thing.kind.every, random)
