"""An entity's recorded past for a model: a few lines that cover the whole span, or say that they do not."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain, pairwise

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ...core.clock import DAY, HOUR, MINUTE
from ...core.entity import MISSING, number_in
from .changes import Change, UnreadableError, query, readable_from, recorded
from .history import has_recorder

# Up to so many changes are listed one by one. More are summed up, and only the latest are listed.
_MOST_LISTED, _LATEST = 24, 10
# A sensor of text may have any number of states, each of 255 characters.
_MOST_NAMED, _LONGEST_NAMED = 4, 30
_MINUTES_A_STRETCH = (1, 5, 15, 30, 60, 120, 180, 360, 720)
# Stretches this long are cut at midnight, so that they add up to the resident's days.
_PART_OF_A_DAY = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Past:
    """Lines in local time, the oldest first."""

    covers: str
    """Says which span the lines are about and, if that is less than was asked for, why."""
    is_whole: bool = False
    changes: list[str] = field(default_factory=list)
    """All of them, or only the latest if there are `stretches`."""
    stretches: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Stretch:
    start: float
    end: float
    seconds_in: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    changes_to: Counter[str] = field(default_factory=Counter)


async def read(hass: HomeAssistant, entity_id: str, start: float, end: float, stretches: int = 24) -> Past:
    """Read a span. Many changes are summed up in up to `stretches` lines, or one more if cut at midnight."""
    try:
        past = await query(hass, lambda: _read(hass, entity_id, start, end, stretches))
    except UnreadableError:
        return _no_history(hass, entity_id, "The recorder does not answer.")
    if past is None and not await has_recorder(hass):
        return _no_history(hass, entity_id, "The recorder is not running.")
    return past or _no_history(hass, entity_id, "The recorder has no states of it for that time.")


def _no_history(hass: HomeAssistant, entity_id: str, reason: str) -> Past:
    state = hass.states.get(entity_id)
    present = f" It has been {state.state} since {stamp(state.last_changed.timestamp())}." if state else ""
    return Past(f"No history. {reason}{present}")


def _read(hass: HomeAssistant, entity_id: str, since: float, end: float, most: int) -> Past | None:
    readable = readable_from(hass, entity_id, since, end)
    changes = recorded(hass, entity_id, readable, end)
    if (first := next(changes, None)) is None:
        return None
    start = first[0]
    stretches = [_Stretch(*edges) for edges in pairwise(_edges(start, end, most))]
    latest = _tally(chain([first], changes), stretches)

    if start > readable:
        reason = " The recorder has nothing earlier of it."
    else:
        reason = " It has too many earlier states to read." if readable > since else ""
    extent = "Only the last" if reason else "All"
    until = "now" if dt_util.utcnow().timestamp() - end < MINUTE else stamp(end)
    covers = f"{extent} {round((end - start) / HOUR, 2):g} hours, from {stamp(start)} until {until}.{reason}"
    listed = [f"{stamp(at)}: {state}" for at, state in latest]
    if len(listed) <= _MOST_LISTED:
        return Past(covers, not reason, listed)
    is_numeric = all(
        number_in(state) is not None for stretch in stretches for state in stretch.seconds_in.keys() - MISSING
    )
    summed = [_line(stretch, is_numeric=is_numeric) for stretch in stretches]
    return Past(f"{covers} Each summary runs until the next line's time.", not reason, listed[-_LATEST:], summed)


def _edges(start: float, end: float, most: int) -> list[float]:
    """Cut a span into stretches of a round length."""
    least = (end - start) / most
    minutes = next((m for m in _MINUTES_A_STRETCH if m * 60 >= least), math.ceil(least / DAY) * 24 * 60)
    step, edge = timedelta(minutes=minutes), dt_util.utc_from_timestamp(start)
    if step >= _PART_OF_A_DAY:
        edge = dt_util.start_of_local_day(dt_util.as_local(edge))
    edges = [start]
    while (at := (edge := edge + step).timestamp()) < end:
        if at > start:
            edges.append(at)
    return [*edges, end]


def _tally(changes: Iterable[Change], stretches: list[_Stretch]) -> deque[Change]:
    """Fill the stretches in, and return the latest changes: one more than are ever listed, if there are so many."""
    latest: deque[Change] = deque(maxlen=_MOST_LISTED + 1)
    index, known = 0, None
    for (at, state), (until, _) in pairwise(chain(changes, [(math.inf, "")])):
        latest.append((at, state))
        while index + 1 < len(stretches) and at >= stretches[index].end:
            index += 1
        if state not in MISSING:
            if known not in (None, state):  # a door that comes back from unavailable has not been shut again
                stretches[index].changes_to[state] += 1
            known = state
        for stretch in stretches[index:]:
            stretch.seconds_in[state] += max(0, min(until, stretch.end) - max(at, stretch.start))
            if until <= stretch.end:
                break
    return latest


def _line(stretch: _Stretch, *, is_numeric: bool) -> str:
    known = {state: seconds for state, seconds in stretch.seconds_in.items() if state not in MISSING}
    missing = sum(seconds for state, seconds in stretch.seconds_in.items() if state in MISSING)
    parts = []
    if len(known) == 1 and (is_numeric or not stretch.changes_to):
        [state] = known
        shown = state if len(state) <= _LONGEST_NAMED else "unchanged"
        parts.append(shown if missing else f"{shown} throughout")
    elif known:
        parts.append(_range(known) if is_numeric else _counts(known, stretch.changes_to))
    if missing or not known:
        parts.append(f"no reading for {_duration(missing)}")
    return f"{stamp(stretch.start)}: {'; '.join(parts)}"


def _range(seconds_in: dict[str, float]) -> str:
    """Weigh each reading by how long it held, since a sensor reports most often while it moves."""
    values, total = [float(state) for state in seconds_in], sum(seconds_in.values())
    mean = sum(float(state) * seconds for state, seconds in seconds_in.items()) / total if total else values[-1]
    return f"{min(values):.10g} to {max(values):.10g}, mean {mean:{'.4g' if abs(mean) < 1000 else '.0f'}}"


def _counts(seconds_in: dict[str, float], changes_to: Counter[str]) -> str:
    short = [state for state in seconds_in if len(state) <= _LONGEST_NAMED]
    named = sorted(short, key=lambda state: -seconds_in[state])[:_MOST_NAMED]
    total = f"{changes_to.total()} change{'' if changes_to.total() == 1 else 's'}"
    each = ", ".join(f"{changes_to[state]} to {state} ({_duration(seconds_in[state])} in all)" for state in named)
    if not named:
        return total
    return f"{total}; {each}" if len(named) == len(seconds_in) else f"{total}, among them {each}"


def _duration(seconds: float) -> str:
    if seconds >= 2 * HOUR:
        return f"{round(seconds / HOUR, 1):g} h"
    return f"{seconds / 60:.0f} min" if seconds >= 120 else f"{seconds:.0f} s"


def stamp(at: float) -> str:
    """Write a moment for a model."""
    return f"{dt_util.as_local(dt_util.utc_from_timestamp(at)):%a %Y-%m-%d %H:%M}"
