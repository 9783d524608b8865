"""Weeks of a made-up home, written as a history and a home file and told by `permear replay`.

Day 0 is a Monday, times are UTC, and the first two weeks are learned from. Moments are in hours since day 0 began.
"""

import json
import random
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from io import StringIO

from custom_components.permear.replay.cli import main

START = datetime(2026, 3, 2, tzinfo=UTC)
LEARNED = 14
SECOND, MINUTE = 1 / 3600, 1 / 60


def at(day, hour=0.0):
    return 24 * day + hour


@dataclass
class Line:
    at: float
    text: str
    channel: str
    urgency: str
    is_reminder: bool


class Story:
    def __init__(self, folder):
        self.days, self.rules, self.downtime, self.chance = 19, [], [], random.Random(7)
        self._folder, self._entities, self._rows = folder, {}, {}

    def add(self, entity_id, state, device_class=None, unit=None, **details):
        name = entity_id.partition(".")[2].replace("_", " ").capitalize()
        self._entities[entity_id] = {"name": name, "device_class": device_class, "unit": unit, **details}
        self._rows[entity_id] = [(0.0, state)]
        return entity_id

    def set(self, entity_id, moment, state):
        self._rows[entity_id].append((moment, str(state)))

    def pulse(self, entity_id, moment, length=10 * SECOND, states=("on", "off")):
        self.set(entity_id, moment, states[0])
        self.set(entity_id, moment + length, states[1])

    def every_day(self, entity_id, hours, length=10 * SECOND, states=("on", "off"), days=None, stray=0.2):
        for day in range(self.days) if days is None else days:
            for hour in hours:
                self.pulse(entity_id, at(day, hour + self.chance.uniform(-stray, stray)), length, states)

    def curve(self, entity_id, value, start=0.0, end=None, step=10 * MINUTE, digits=1):
        """Readings of a function of the moment, in place of those that were there."""
        end = at(self.days) if end is None else end
        self.clear(entity_id, start, end)
        for count in range(round((end - start) / step)):
            self.set(entity_id, start + count * step, f"{value(start + count * step):.{digits}f}")

    def cycle(self, entity_id, watts, runs, rests):
        moment = 0.1
        while moment < at(self.days):
            self.pulse(entity_id, moment, runs, (watts, 1))
            moment += runs + rests * self.chance.uniform(0.8, 1.2)

    def trace(self, entity_id, moment, *steps):
        """Pairs of minutes and watts. Return when they end."""
        for minutes, watts in steps:
            self.set(entity_id, moment, watts)
            moment += minutes * MINUTE
        self.set(entity_id, moment, 0)
        return moment

    def clear(self, entity_id, start, end=1e9):
        self._rows[entity_id] = [row for row in self._rows[entity_id] if not start <= row[0] < end]

    def stick(self, entity_id, start, state):
        self.clear(entity_id, start)
        self.set(entity_id, start, state)

    def resident(self):
        """Someone who is out from nine to five, with a phone, a front door and a hall."""
        person = self.add("person.resident", "home")
        door, hall = self.add("binary_sensor.n1", "off", "door"), self.add("binary_sensor.n2", "off", "motion")
        self.every_day(person, [9.05], 7.9, ("not_home", "home"), stray=0)
        self.every_day(door, [9, 16.96], stray=0)
        self.every_day(hall, [7, 8, 8.6, 17.3, 19, 21, 22.2], MINUTE)
        return person, door, hall

    def tell(self):
        """Return what is said, but for weekly summaries, the repeats of an alarm and a new install's curiosity."""
        return [line for line in self.tell_all() if not line.text.startswith(("This week", "New to me", "Reminder"))]

    def tell_all(self):
        def stamp(moment):
            return (START + timedelta(hours=moment)).isoformat()

        end = at(self.days)
        rows = [(moment, e, state) for e, rows in self._rows.items() for moment, state in rows if moment < end]
        rows = [*sorted(rows, key=lambda row: row[0]), (end, "sun.sun", "below_horizon")]
        history, home = self._folder / "history.csv", self._folder / "home.json"
        history.write_text("entity_id,state,last_changed\n" + "".join(f"{e},{s},{stamp(t)}\n" for t, e, s in rows))
        downtime = [[stamp(down), stamp(up)] for down, up in self.downtime]
        home.write_text(
            json.dumps({"time_zone": "UTC", "entities": self._entities, "rules": self.rules, "downtime": downtime})
        )
        with redirect_stdout(StringIO()) as printed:
            assert main(["replay", str(history), "--home", str(home), "--learn-days", str(LEARNED), "--json"]) == 0
        return [
            Line(
                (datetime.fromisoformat(line["at"]) - START) / timedelta(hours=1),
                line["text"].removeprefix("Morning briefing\n• "),
                line["channel"],
                line["urgency"],
                line.get("reminder", False),
            )
            for line in map(json.loads, printed.getvalue().splitlines())
        ]
