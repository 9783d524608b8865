"""What the sample home's residents do in one day. Times are seconds on the wall clock since midnight."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from .appliances import MINUTE, Draw, wash

HOUR = 3600

# The resting and the active state of what is not simply off and on.
STATES = {
    "cover": ("closed", "open"),
    "lock": ("locked", "unlocked"),
    "person": ("home", "not_home"),
}
WATER_FLOW = "sensor.water_flow"


class Routine:
    """One day, as the spans in which each entity is active. "cooking", "shower" and "awake" have no entity."""

    def __init__(self, random: Random, *, weekend: bool) -> None:
        self._random = random
        self._spans: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        self.doorbell: list[float] = []
        self.washer: list[Draw] = []
        self.water: list[Draw] = []

        wake = self._around(8.25 if weekend else 6.6, minutes=15)
        bed = self._around(22.9, minutes=20)
        self._add("awake", wake, bed - wake)
        self._morning(wake)
        if weekend:
            leave, back = self._around(11, minutes=30), self._around(14.5, minutes=45)
            self._outing("person.resident_1", leave, back, by_car=True)
            self._outing("person.resident_2", leave + 20, back + 10, by_car=False)
        else:
            leave, back = self._around(8.4, minutes=10), self._around(16.5, minutes=25)
            self._outing("person.resident_1", self._around(7.8, minutes=8), self._around(17.7, minutes=20), by_car=True)
            self._outing("person.resident_2", leave, back, by_car=False)
        self._potter(wake, leave - 5 * MINUTE)
        self._potter(back + 5 * MINUTE, bed)
        self._evening(bed)
        if random.random() < (0.8 if weekend else 0.3):
            self._add("switch.dryer", back + random.uniform(15, 90) * MINUTE, random.uniform(65, 85) * MINUTE)
            self._wash(leave - random.uniform(10, 30) * MINUTE)
        elif random.random() < 0.5:
            self._wash(back + random.uniform(15, 90) * MINUTE)
        self._flushes(wake, leave, back, bed)
        for hour in (9, 21):
            self._add("switch.pond_pump", hour * HOUR, 30 * MINUTE)
        self._taps = [Draw(start, end, round(random.uniform(5, 9), 1)) for start, end in self._joined(WATER_FLOW)]
        self.water += self._taps

    def active(self, what: str, at: float) -> bool:
        return any(start <= at < end for start, end in self._spans.get(what, ()))

    def changes(self) -> Iterator[tuple[float, str, str]]:
        """Yield (time, entity id, state)."""
        for what in self._spans:
            if "." in what and what != WATER_FLOW:
                resting, active = STATES.get(what.partition(".")[0], ("off", "on"))
                for start, end in self._joined(what):
                    yield from ((start, what, active), (end, what, resting))
        for tap in self._taps:
            yield from ((tap.start, WATER_FLOW, f"{tap.rate:.1f}"), (tap.end, WATER_FLOW, "0.0"))

    def _joined(self, what: str) -> list[tuple[float, float]]:
        """Return the spans in order, with those that overlap joined into one."""
        joined: list[tuple[float, float]] = []
        for start, end in sorted(self._spans[what]):
            if joined and start <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        return joined

    def _around(self, hour: float, *, minutes: float) -> float:
        return hour * HOUR + self._random.triangular(-2, 2) * minutes * MINUTE

    def _add(self, what: str, start: float, seconds: float) -> None:
        self._spans[what].append((start, start + seconds))

    def _morning(self, wake: float) -> None:
        between = self._random.uniform
        self._add("light.bedroom_light", wake, between(10, 20) * MINUTE)
        self._add("binary_sensor.bedroom_window", wake + between(15, 25) * MINUTE, between(8, 20) * MINUTE)
        for start in (wake + between(3, 6) * MINUTE, wake + between(20, 30) * MINUTE):
            seconds = between(5, 9) * MINUTE
            self._add("shower", start, seconds)
            self._add(WATER_FLOW, start, seconds)
        self._meal(wake + between(20, 30) * MINUTE, between(10, 20) * MINUTE)

    def _meal(self, start: float, seconds: float) -> None:
        between = self._random.uniform
        self._add("cooking", start, seconds)
        self._add("light.kitchen_light", start - MINUTE, seconds + between(5, 15) * MINUTE)
        for _ in range(self._random.randint(3, 5)):
            at = start + between(0, seconds)
            self._add("binary_sensor.kitchen_motion", at - 5, between(60, 150))
            self._add("binary_sensor.fridge_door", at, between(4, 18))
            self._add(WATER_FLOW, at + between(30, 90), between(10, 40))

    def _wash(self, start: float) -> None:
        self.washer, water = wash(self._random, start)
        self.water += water

    def _flushes(self, wake: float, leave: float, back: float, bed: float) -> None:
        between = self._random.uniform
        times = [wake + MINUTE, between(wake, leave), leave - 6 * MINUTE, bed - 12 * MINUTE, bed - 4 * MINUTE]
        times += [between(back, bed) for _ in range(self._random.randint(3, 6))]
        if self._random.random() < 0.15:
            times.append(between(2, 5) * HOUR)
        self.water += [Draw(at, at + between(45, 65), 7) for at in times]

    def _outing(self, person: str, leave: float, back: float, *, by_car: bool) -> None:
        between = self._random.uniform
        # A phone is noticed on the network some time after the door, coming and going.
        gone = leave + between(90, 180)
        self._add(person, gone, back + between(20, 70) - gone)
        self._front_door(leave)
        self._front_door(back)
        if by_car:
            self._add("cover.garage_door", leave + 25, between(40, 60))
            self._add("cover.garage_door", back - 90, between(50, 80))
        self._add("light.hall_light", back + between(5, 15), between(2, 6) * MINUTE)

    def _front_door(self, at: float) -> None:
        seconds = self._random.uniform(6, 20)
        self._add("lock.front_door_lock", at - 3, seconds + 8)
        self._add("binary_sensor.front_door", at, seconds)
        self._add("binary_sensor.hall_motion", at + 1, self._random.uniform(40, 70))

    def _potter(self, at: float, until: float) -> None:
        random = self._random
        while at < until:
            room = random.choices(("living_room", "kitchen", "hall"), (3, 1, 1))[0]
            self._add(f"binary_sensor.{room}_motion", at, random.uniform(40, 150))
            if room == "kitchen" and random.random() < 0.4:
                self._add("binary_sensor.fridge_door", at + 8, random.uniform(4, 12))
            at += random.uniform(3, 14) * MINUTE

    def _evening(self, bed: float) -> None:
        random = self._random
        dinner = self._around(18.8, minutes=15)
        self._meal(dinner, random.uniform(25, 45) * MINUTE)
        if random.random() < 0.6:
            self._add("binary_sensor.kitchen_window", dinner + 10 * MINUTE, random.uniform(10, 30) * MINUTE)
        if random.random() < 0.35:
            self.doorbell.append(ring := self._around(19, minutes=25))
            self._front_door(ring + random.uniform(15, 40))
        tv = self._around(20.4, minutes=25)
        self._add("media_player.tv", tv, bed - 10 * MINUTE - tv)
        # The habit that an automation could take over: the lamp is switched by hand just after the TV.
        if random.random() < 0.9:
            lamp = tv + random.uniform(10, 50)
            self._add("light.living_room_lamp", lamp, bed - 8 * MINUTE - lamp)
        self._add("light.bedroom_light", bed - 7 * MINUTE, random.uniform(10, 25) * MINUTE)
