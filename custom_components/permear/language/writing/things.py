"""A thing in sentences: what PERMEAR would tell of it, what it is still learning, and what it is timing now."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...core.clock import SLOT
from ...core.detectors.activity.missed_routine import is_checked
from ...core.detectors.fault import fault_of
from ...core.detectors.levels.drift import creep_of
from ...core.detectors.levels.limit import level_of, passed_at
from ...core.detectors.levels.out_of_range import SPANS
from ...core.entity import Signal, Verb
from ...core.kinds import Kind
from ...core.roles.form import NOT_OF_THE_HOME, Form
from ...core.roles.role import Role
from ...core.roles.shape import Shape
from ...core.rules.rule import RuleKind
from ...core.things.expectations import Expectation, expectations, timed_since
from ...core.things.offers import finished_rules
from ...core.things.table import Fixed
from ...core.watching.house import House
from ...core.watching.track import Track
from ...core.watching.usual import COMMON_WHEN_EMPTY
from .words import Words

_KINDS = {
    Shape.RUNS: Kind.LEFT_ON,
    Shape.IN_USE: Kind.LEFT_ON,
    Shape.RESTS: Kind.STOPPED,
    Shape.TRICKLES: Kind.TRICKLE,
    Shape.DRAWS: Kind.HAZARD,
    Shape.ABOVE: Kind.LIMIT,
    Shape.BELOW: Kind.LIMIT,
}
# Every fridge is running or resting at any moment. That is worth a word only past this share of its limit.
_UNDER_WAY = 0.5


@dataclass(frozen=True, slots=True)
class Promise:
    """One thing that would be told. `expected` is there if a resident can move its limit."""

    kind: Kind
    text: str
    expected: Expectation | None = None
    is_learning: bool = False


def promises(words: Words, track: Track, house: House) -> list[Promise]:
    """Return what would be told of an entity, leaving out what a rule has muted."""
    if house.is_a_copy(track):
        return []
    rules = house.rules.about(track.entity.entity_id)
    muted = {rule.finding for rule in rules if rule.kind is RuleKind.MUTE and rule.when is None}
    muted |= {Kind.HAZARD, Kind.FAULT} if any(rule.kind is RuleKind.NOT_A_HAZARD for rule in rules) else set()
    firsts = {e.shape: e for e in reversed(list(expectations(track, house, *Shape)))}
    found = [_of_a_limit(words, track, firsts[shape]) for shape in Shape if shape in firsts]
    found += [
        Promise(kind, words.say(f"things.tell.{key}", **values)) for kind, key, values in _others(words, track, house)
    ]
    if track.gauge and track.gauge.brief is None and track.gauge.is_learning:
        found.append(Promise(Kind.OUT_OF_RANGE, words.say("things.learning.range"), is_learning=True))
    return [promise for promise in found if promise.kind not in muted]


def _key(track: Track, shape: Shape) -> str:
    if shape is Shape.RUNS:
        return "running" if track.load else track.verb if track.verb in (Verb.OPEN, Verb.LOCK, Verb.FLOW) else "on"
    return "yields_nothing" if shape is Shape.RESTS and track.role is Role.SOLAR else shape


def describe_limit(words: Words, shape: Shape, limit: float, unit: str | None) -> str:
    """Write a limit in its unit."""
    return words.limit(limit) if shape.is_a_length else words.amount(limit, shape.unit(unit))


def _of_a_limit(words: Words, track: Track, expected: Expectation) -> Promise:
    shape, key = expected.shape, _key(track, expected.shape)
    if expected.limit is None:
        return Promise(
            _KINDS[shape], words.say(f"things.learning.{'rests' if shape is Shape.RESTS else 'runs'}"), expected, True
        )
    values = {"limit": describe_limit(words, shape, expected.limit, track.entity.unit)}
    if isinstance(expected.row, Fixed):
        values["held"] = words.limit(expected.row.held)
    text = words.say(f"things.tell.{key}", **values)
    if shape is Shape.TRICKLES and not expected.is_set:
        text += f" {words.say('things.tell.drips')}"
    is_provisional = not (shape.is_a_level or expected.is_set) and expected.habit is None
    return Promise(
        _KINDS[shape], f"{text} {words.say('things.learning.for_now')}" if is_provisional else text, expected
    )


def _others(words: Words, track: Track, house: House) -> Iterator[tuple[Kind, str, dict[str, str]]]:
    role, unit, levels, gauge = track.role, track.entity.unit, track.habits.levels, track.gauge
    is_watched_when_away = track.form in (Form.DOOR, Form.MOTION) and role not in (*NOT_OF_THE_HOME, Role.WASHER)
    anchor = levels.anchor if levels else None
    fault = fault_of(track) if track.domain != "sensor" else None
    for kind, key, applies in (
        (Kind.HAZARD, "hazard", track.signal is Signal.HAZARD),
        (Kind.CALL, "call", role is Role.CALL_BUTTON),
        (Kind.ODD_HOUR, "entry", track.usual.entry),
        (
            Kind.WHILE_AWAY,
            "while_away",
            is_watched_when_away and not _is_common_when_empty(track) and bool(house.residents),
        ),
        (Kind.FAULT, f"fault.{fault}", fault is not None),
        (Kind.FINISHED, "finished", bool(finished_rules(track, house))),
        (Kind.STOPPED, "heating", track.form is Form.THERMOSTAT and "hvac_action" in track.attributes),
        (Kind.DRIFT, "drift", anchor is not None and creep_of(track, anchor) is not None),
        (Kind.DRIFT, "filling", role is Role.DISK),
        (Kind.LEFT_ON, "light", track.signal is Signal.LIGHT and bool(house.residents)),
        (Kind.LOW_BATTERY, "battery", track.signal is Signal.BATTERY),
    ):
        if applies:
            yield kind, key, {}
    if gauge and gauge.brief:
        for side, limit in (("high", gauge.ceiling), ("low", gauge.floor)):
            if abs(limit) < 1e15:
                yield Kind.OUT_OF_RANGE, side, {"limit": words.amount(limit, unit)}
    if track.usual.routine and is_checked(track):
        values = {"time": words.time_of_day(track.usual.routine[0] * SLOT)}
        yield Kind.MISSED_ROUTINE, "routine", values | {"days": words.say(f"days.{track.usual.routine_days}")}


def being_timed(words: Words, track: Track, house: House, *, only_notable: bool = False) -> list[str]:
    """Say what is under way that would be told if it went on."""
    status, clock, unit, lines = track.status, house.clock, track.entity.unit, []
    if status.missing_since is not None:
        return []
    for promise in promises(words, track, house):
        expected = promise.expected
        if expected is None or expected.limit is None or promise.kind in track.findings:
            continue
        if isinstance(row := expected.row, Fixed):
            if (since := status.moments.get(passed_at(row.shape, expected.limit))) is not None:
                values = {
                    "value": words.amount(level_of(track) or 0, unit),
                    "level": words.amount(expected.limit, unit),
                }
                lines.append(_timing(words, row.shape, clock.elapsed(since), row.held, **values))
        elif expected.shape.is_a_length and (since := timed_since(track, expected, clock.now)) is not None:
            length = clock.elapsed(since)
            is_notable = track.form in (Form.DOOR, Form.VALVE) or length > _UNDER_WAY * expected.limit
            if length < expected.limit and (is_notable or not only_notable):
                lines.append(_timing(words, _key(track, expected.shape), length, expected.limit))
    for name, span in SPANS.items():
        if not lines and (since := status.moments.get(name)) is not None and status.value is not None:
            lines.append(_timing(words, "range", clock.elapsed(since), span, value=words.amount(status.value, unit)))
    return lines


def _timing(words: Words, key: str, length: float, limit: float, **values: str) -> str:
    return words.say(f"things.timing.{key}", length=words.span(length), limit=words.limit(limit), **values)


def _is_common_when_empty(track: Track) -> bool:
    runs = track.habits.runs
    return track.form is Form.MOTION and runs is not None and runs.unattended.days_seen >= COMMON_WHEN_EMPTY
