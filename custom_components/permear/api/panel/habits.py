"""An entity's habits as data for plots. Nothing else in the panel knows how they are stored."""

from typing import Any

from ...core.clock import SLOTS_A_DAY
from ...core.watching.habits import NOTHING, Levels, Rhythm, Runs, window
from ...core.watching.track import Track
from ...language.writing.words import Words

_HOURS = [window(hour * SLOTS_A_DAY // 24, (hour + 1) * SLOTS_A_DAY // 24 - 1) for hour in range(24)]


def plots(words: Words, track: Track) -> dict[str, Any]:
    """Return each plot, or None where there is nothing to draw."""
    runs, levels = track.habits.runs, track.habits.levels
    return {
        "week": _week(runs.rhythm) if runs else None,
        "durations": _durations(words, runs) if runs else None,
        "levels": _levels(levels) if levels else None,
    }


def _week(rhythm: Rhythm) -> dict[str, Any] | None:
    """For each weekday from Monday: how many were watched, and on how many something started in each hour."""
    today = [bool(rhythm.today & hour) for hour in _HOURS]
    if not rhythm.days_used and not any(today):
        return None
    weekdays = []
    for weekday in range(7):
        days = [day for day, which in zip(rhythm.days, rhythm.weekdays, strict=True) if which == weekday]
        weekdays.append({"days": len(days), "hours": [sum(bool(day & hour) for day in days) for hour in _HOURS]})
    return {"weekdays": weekdays, "today": today}


def _durations(words: Words, runs: Runs) -> dict[str, Any] | None:
    """Bucket n holds the runs of up to 2**n seconds, and the last all that are longer too."""
    counts, longest = runs.counts, _known(runs.longest.today)
    if not (used := [bucket for bucket, count in enumerate(counts) if count]):
        return None
    last, total = len(counts) - 1, sum(counts)
    today = None if longest is None else min(int(longest).bit_length(), last)
    return {
        "longest_today": None if longest is None else words.span(longest),
        "buckets": [
            {
                "length": words.span(2 ** min(bucket, last - 1)),
                "is_last": bucket == last,
                "share": counts[bucket] / total,
                "today": bucket == today,
            }
            for bucket in range(used[0], used[-1] + 1)
        ],
    }


def _levels(levels: Levels) -> dict[str, Any] | None:
    usual, today = [levels.at_hour(hour) for hour in range(24)], [_known(value) for value in levels.today]
    if not any(usual) and all(value is None for value in today):
        return None
    return {"unit": levels.unit, "usual": usual, "today": today}


def _known(value: float) -> float | None:
    return value if value > NOTHING / 2 else None
