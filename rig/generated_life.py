"""One day of a generated home's residents, pet and timers. Times are hours on the wall clock."""

from random import Random

MINUTE, SECOND = 1 / 60, 1 / 3600
_STATES = {
    "lock": ("unlocked", "locked"),
    "garage": ("open", "closed"),
    "sprinkler": ("open", "closed"),
    "tv": ("playing", "off"),
    "water": ("7", "0"),
}


class Life:
    """`changes` holds the hour, the thing and its state."""

    def __init__(self, random: Random, weekday: int, *, away: bool, leaving: bool, returning: bool, pet: bool) -> None:
        self._between = random.uniform
        self._random = random
        self.changes: list[tuple[float, str, str]] = []
        self.showers: list[float] = []
        self.dinner: float | None = None
        self.away = away
        self._timers(weekday)
        if pet and not away:
            for _ in range(12):
                self._run(random.choice(("hall", "lounge")), self._between(0, 23.9), MINUTE)
        if away:
            return
        weekend = weekday >= 5
        wake, bed = self._between(6.3, 6.9) + 1.8 * weekend, self._between(22.3, 23.6)
        out = wake + self._between(1.2, 1.6) + 2 * weekend
        back = out + (self._between(1, 4) if weekend else self._between(8, 9.5))
        if not returning:
            self._morning(wake, out)
            self._cross(out, "not_home")
        if not leaving:
            self._cross(back, "home")
            self._evening(back, bed)

    def _run(self, thing: str, start: float, hours: float) -> None:
        on, off = _STATES.get(thing, ("on", "off"))
        self.changes += [(start, thing, on), (start + hours, thing, off)]

    def _timers(self, weekday: int) -> None:
        self._run("pump", 10 + SECOND, 2)
        if weekday in (0, 2, 4):
            self._run("sprinkler", 5, 25 * MINUTE)
            self._run("water", 5 + 3 * SECOND, 25 * MINUTE)
        # The TV leaves the network in standby, and wakes for a minute to look for updates.
        self.changes += [(1.5, "tv", "unavailable"), (4, "tv", "off")]
        self._run("tv", 4.1, MINUTE)

    def _cross(self, at: float, presence: str) -> None:
        self._run("lock", at, self._between(20, 90) * SECOND)
        self._run("front_door", at + 4 * SECOND, self._between(5, 15) * SECOND)
        self._run("hall", at + 6 * SECOND, MINUTE)
        self._run("garage", at + (MINUTE if presence == "not_home" else -2 * MINUTE), self._between(40, 90) * SECOND)
        self.changes += [(at + self._between(1, 5) * MINUTE, person, presence) for person in ("adult", "partner")]

    def _potter(self, at: float, until: float) -> None:
        while (at := at + self._between(5, 30) * MINUTE) < until:
            self._run(self._random.choice(("hall", "lounge")), at, MINUTE)
            thing = self._random.choice(("fridge_door", "water", "inner_door"))
            self._run(thing, at + 10 * SECOND, self._between(4, 25) * SECOND)

    def _morning(self, wake: float, out: float) -> None:
        self._run("hall", wake, MINUTE)
        self.changes += [(wake + MINUTE, "blind", "open"), (wake + 2 * MINUTE, "inner_door", "on")]
        self.showers = [wake + 0.1, wake + self._between(0.4, 0.6)]
        for start in self.showers:
            self._run("water", start, self._between(4, 12) * MINUTE)
        if self._random.random() < 0.6:
            self._run("window", wake + 0.2, self._between(5, 50) * MINUTE)
        self._potter(wake + 0.8, out - 0.1)
        self.changes.append((out - MINUTE, "inner_door", "on"))
        if self._random.random() < 0.1:
            up = self._between(1, 4.5)
            self._run("inner_door", up, 20 * SECOND)
            self._run("water", up + 2 * MINUTE, 40 * SECOND)
            self._run("fridge_door", up + 4 * MINUTE, 8 * SECOND)

    def _evening(self, back: float, bed: float) -> None:
        self._potter(back, bed)
        self.dinner = max(back + 0.3, self._between(18, 19.5))
        self._run("lamp", self.dinner, bed - self.dinner)
        self.changes += [(self.dinner + 1, "blind", "closed"), (bed + MINUTE, "inner_door", "off")]
        if self._random.random() < 0.8:
            start = self._between(19.5, 21.5)
            self._run("tv", start, bed - 0.1 - start)
            self.changes += [(start + 0.3, "tv", "paused"), (start + 0.4, "tv", "playing")]
