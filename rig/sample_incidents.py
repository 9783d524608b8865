"""What can be made to go wrong in the sample home, and what its entities then show. Standard library only."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from .appliances import AT_REST, MINUTE
from .sample_entities import FRIDGE, FRIDGE_TEMPERATURE, WASHER, WATER_METER
from .sample_home import Row

# Seconds between two readings of an incident.
TICK = 5


@dataclass(frozen=True)
class Forced:
    """The state that an incident forces on an entity after some minutes, and the state that it leaves behind."""

    state_after: Callable[[float], str] = lambda minutes: "on"
    normal: str = "off"


@dataclass(frozen=True)
class Incident:
    """Something that lasts until it is put right, or for `minutes`."""

    name: str
    forces: Mapping[str, Forced] = field(default_factory=dict)
    litres_a_minute: float = 0
    minutes: float = math.inf


def _about(watts: float, minutes: float) -> str:
    """Waver twice a minute, as a real load does, so that the plug does not look frozen."""
    return f"{watts * (1 + 0.03 * math.sin(int(minutes * 2))):.1f}"


def _quick_wash(minutes: float) -> str:
    drum = 150 if minutes % 1 < 0.7 else 4
    return _about(2000 if minutes < 4 else drum if minutes < 10 else 430, minutes)


INCIDENTS = {
    "smoke": Incident("Smoke", {"binary_sensor.kitchen_smoke": Forced()}),
    "leak": Incident("Leak", {"binary_sensor.utility_room_leak": Forced()}),
    "fridge_left_open": Incident("Fridge left open", {"binary_sensor.fridge_door": Forced()}),
    "freezer_warming": Incident(
        "Freezer warming",
        {
            "sensor.freezer_temperature": Forced(
                # Far faster than a real freezer, for the sake of whoever is watching.
                lambda minutes: f"{2 - 18 * 0.8**minutes:.1f}",
                normal="-19.2",  # well inside its usual range, so that the alert ends with the incident
            )
        },
    ),
    "fridge_stops": Incident(
        "Fridge stops",
        {
            FRIDGE: Forced(lambda minutes: AT_REST, normal="72.0"),
            # A shut fridge gains about a degree an hour at first.
            FRIDGE_TEMPERATURE: Forced(lambda minutes: f"{20 - 16 * math.exp(-minutes / 900):.1f}", normal="4.0"),
        },
    ),
    "fridge_never_rests": Incident(
        "Fridge never rests",
        {
            FRIDGE: Forced(lambda minutes: _about(70, minutes), normal=AT_REST),
            # As with a worn seal: it stays cold, but never cold enough for the thermostat.
            FRIDGE_TEMPERATURE: Forced(lambda minutes: f"{4.4 + 0.3 * math.sin(minutes / 20):.1f}", normal="4.0"),
        },
    ),
    "wash": Incident("Quick wash", {WASHER: Forced(_quick_wash, normal=AT_REST)}, minutes=12),
    "washer_stuck": Incident(
        "Washer stuck on heating", {WASHER: Forced(lambda minutes: _about(2000, minutes), normal=AT_REST)}
    ),
    "pipe_burst": Incident("Pipe burst", litres_a_minute=100),
    "toilet_running": Incident("Toilet running", litres_a_minute=0.8),
}


class Course(TypedDict):
    """What incidents have made of the routine so far, in a form that can be stored."""

    incidents: dict[str, float]
    """When each that is going on began."""
    routine: dict[str, str]
    """The states that there would be without any."""
    out_of_step: list[str]
    """Plugs that were put right, and wait for their routine to rest, so that they do not join it in mid-run."""
    litres_lost: float
    """By incidents that have ended. A meter never runs back."""


def untroubled(states: Mapping[str, str]) -> Course:
    """Return the course of a home in which nothing has gone wrong yet."""
    return {"incidents": {}, "routine": dict(states), "out_of_step": [], "litres_lost": 0}


class Incidents:
    """Lays incidents over the routine, live or in a history. Each method returns the states to show."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self.began = course["incidents"]

    def start(self, key: str, now: float) -> dict[str, str]:
        """Begin an incident. It ends any other that forces the same entity."""
        states: dict[str, str] = {}
        for other in self.began.keys() - {key}:
            if INCIDENTS[other].forces.keys() & INCIDENTS[key].forces.keys():
                states |= self.end(other, now)
        self.began.setdefault(key, now)
        return states | self.develop(now)

    def end(self, key: str, now: float) -> dict[str, str]:
        if key not in self.began:
            return {}
        course, incident = self._course, INCIDENTS[key]
        course["litres_lost"] += self._lost(key, now)
        course["out_of_step"] = sorted({*course["out_of_step"], *incident.forces.keys() & {FRIDGE, WASHER}})
        del self.began[key]
        return {entity_id: forced.normal for entity_id, forced in incident.forces.items()}

    def develop(self, now: float) -> dict[str, str]:
        states: dict[str, str] = {}
        for key, began in list(self.began.items()):
            incident, minutes = INCIDENTS[key], (now - began) / MINUTE
            if minutes >= incident.minutes:
                states |= self.end(key, now)
                continue
            states |= {entity_id: forced.state_after(minutes) for entity_id, forced in incident.forces.items()}
            if incident.litres_a_minute:
                states[WATER_METER] = self._meter(now)
        return states

    def follow(self, entity_id: str, state: str, now: float) -> dict[str, str]:
        """Take the routine's next change."""
        routine, out_of_step = self._course["routine"], self._course["out_of_step"]
        before, routine[entity_id] = routine.get(entity_id), state
        if any(entity_id in INCIDENTS[key].forces for key in self.began):
            return {}
        if entity_id in out_of_step:
            if AT_REST not in (before, state):
                return {}
            out_of_step.remove(entity_id)
        return {entity_id: self._meter(now) if entity_id == WATER_METER else state}

    def _lost(self, key: str, now: float) -> float:
        return INCIDENTS[key].litres_a_minute * (now - self.began[key]) / MINUTE

    def _meter(self, now: float) -> str:
        lost = self._course["litres_lost"] + sum(self._lost(key, now) for key in self.began)
        return str(int(self._course["routine"][WATER_METER]) + int(lost))


def backdate(rows: list[Row], end: datetime, ages: Mapping[str, timedelta]) -> tuple[list[Row], Course]:
    """Rewrite a history as if each incident had begun that long before its end."""
    course = untroubled({})
    incidents, shown, rewritten = Incidents(course), dict[str, str](), []
    for now, step in sorted(_steps(rows, end, ages), key=lambda each: each[0]):
        match step:
            case Row():
                states = incidents.follow(step.entity_id, step.state, now)
            case str():
                states = incidents.start(step, now)
            case None:
                states = incidents.develop(now)
        at = datetime.fromtimestamp(now, UTC)
        rewritten += [Row(at, entity_id, state) for entity_id, state in states.items() if shown.get(entity_id) != state]
        shown |= states
    return rewritten, course


def _steps(rows: list[Row], end: datetime, ages: Mapping[str, timedelta]) -> Iterator[tuple[float, Row | str | None]]:
    yield from ((row.at.timestamp(), row) for row in rows)
    yield from (((end - age).timestamp(), key) for key, age in ages.items())
    longest = max(ages.values(), default=timedelta())
    yield from ((end.timestamp() - ago, None) for ago in range(0, int(longest.total_seconds()), TICK))
