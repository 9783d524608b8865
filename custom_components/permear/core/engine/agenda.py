"""The rules that have a time of their own: notices, "up by", and watches with an `at` or a `by`."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import time
from math import inf

from ..clock import HOUR, MINUTE
from ..detectors.asked.following import can_be_judged, is_missed
from ..detectors.asked.watch_findings import (
    evidence_for,
    is_urgent,
    lane_of,
    missed_finding,
    party_of,
    watch_finding,
)
from ..finding import Finding, Lane
from ..kinds import Kind
from ..rules.days import LONGEST_GAP, counted_from, is_allowed, moment_on, next_day
from ..rules.rule import Check, Rule, RuleKind, When
from ..watching.circumstances import is_provided, meets
from ..watching.house import House
from .conditions import Conditions
from .effects import Faults
from .signs_of_life import can_show_life

# Entities, persons and phones take this long to appear after a reload, and after a restart.
_RELOADING, _STARTING = 15.0, 2 * MINUTE
# What was to be looked at just then is another matter an hour later. What did not happen is news for longer.
_LATEST_LOOK, _LATEST_DEADLINE = HOUR, 6 * HOUR
# Whoever stirs before this has not been to bed, or goes back to it.
_UP_FROM = time(4)


class Agenda:
    """Call `run` at `due`. A rule is dealt with once on each of its days. Of missed days, only the last counts."""

    def __init__(self, house: House, conditions: Conditions, faults: Faults, judge: Callable[[], None]) -> None:
        self._house = house
        self._clock = house.clock
        self._conditions = conditions
        self._faults = faults
        self._judge = judge
        self.due = inf

    def replan(self) -> None:
        """Take note that the rules, or the clock, have changed."""
        house = self._house
        ready = max(house.started + _RELOADING, self._clock.last_start + _STARTING)
        self.due = max(self._clock.now, ready) if house.rules.timed else inf

    def begin(self, rule: Rule) -> None:
        """Have a rule that has just come into force, or back into it, pass over the moments that are behind it."""
        if rule.when and (rule.when.at or rule.when.by):
            self._first_day(rule)

    def run(self) -> list[Rule]:
        """Tell what has fallen due, and return the rules that have no day left."""
        self.due, spent, alike = inf, list[Rule](), defaultdict[tuple[Rule, int], list[Rule]](list)
        for rule in self._house.rules.timed:
            with self._faults.contained("rules"):
                if (day := self._take_day(rule)) is not None:
                    # Those who would get the same sentence share it. A notice is its owner's alone.
                    key = rule if rule.kind is RuleKind.NOTICE else rule.unsigned
                    alike[key, day].append(rule)
                if next_day(rule.when or When(), self._first_day(rule)) is None:
                    spent.append(rule)
        for (_, day), rules in alike.items():
            with self._faults.contained("rules"):
                if finding := self._finding(rules, day):
                    self._conditions.drop(finding.key)  # or it might pass for more of the last one
                    self._conditions.note(finding)
                    self._judge()
        return spent

    def _first_day(self, rule: Rule) -> int:
        """Return the first day that it has not been dealt with for."""
        clock, when, progress = self._clock, rule.when or When(), self._house.progress_of(rule.id)
        if progress.day is None:
            progress.day = self._last_day_by(when, clock.now)
        if progress.day > clock.day + 1:  # one of two clocks was wrong, and it may be this one
            return self._last_day_by(when, clock.now - 1) + 1
        return progress.day + 1

    def _last_day_by(self, when: When, at: float) -> int:
        today = self._clock.local(at).toordinal()
        return next((day for day in (today, today - 1) if moment_on(when, day, self._clock) <= at), today - 2)

    def _take_day(self, rule: Rule) -> int | None:
        """Return the day that is to be judged now, if any, and see that the next is not missed."""
        clock, when = self._clock, rule.when or When()
        first, last = self._first_day(rule), self._last_day_by(when, clock.now)
        earliest = when.on.toordinal() if when.on else last - LONGEST_GAP
        day = next((day for day in range(last, max(first, earliest) - 1, -1) if is_allowed(when, day)), None)
        if day is not None:
            late = clock.now - moment_on(when, day, clock)
            is_in_time = rule.kind is RuleKind.NOTICE or late <= (_LATEST_LOOK if when.at else _LATEST_DEADLINE)
            if (
                rule.trigger
                and late < _LATEST_LOOK
                and not can_be_judged(self._house.tracks.get(rule.subject), rule.trigger)
            ):
                self.due = min(self.due, clock.now + MINUTE)  # its entity may be back soon
                return None
            self._house.progress_of(rule.id).day, day = last, day if is_in_time else None
        if (coming := next_day(when, max(first, last + 1))) is not None:
            self.due = min(self.due, moment_on(when, coming, clock))
        return day

    def _finding(self, rules: list[Rule], day: int) -> Finding | None:
        lead, house = rules[0], self._house
        when, party = lead.when or When(), party_of(rule.audience for rule in rules)
        moment = moment_on(when, day, self._clock)
        if not is_provided(when, house):
            return None
        if lead.kind is RuleKind.NOTICE:
            evidence, phrase = replace(evidence_for(rules, party), strand=lead.id), "once" if when.on else "repeating"
            return Finding(Kind.NOTICE, "", "", phrase, moment, Lane.AT_ONCE, evidence, priority=2, momentary=True)
        if lead.kind is RuleKind.UP_BY:
            if not self._is_nobody_up(lead, counted_from(when, day, self._clock, _UP_FROM), moment):
                return None
            evidence, wakes = evidence_for(rules, party), is_urgent(lead, None)
            return Finding(
                Kind.NOT_UP, "", "", "nobody", moment, lane_of(lead), evidence, priority=2, momentary=True, wakes=wakes
            )
        if (track := house.tracks.get(lead.subject)) is None:
            return None
        if when.by:
            start = counted_from(when, day, self._clock, time.min)
            missed = [rule for rule in rules if is_missed(track, house, rule, start)]
            return missed_finding(track, missed, moment) if missed and self._was_watched(start, moment) else None
        since = house.progress_of(lead.id).since
        if not meets(track, lead.trigger or Check()) or self._clock.now - since < (when.lasting or -inf):
            return None
        return replace(watch_finding(track, party, rules, since, 0), momentary=True)

    def _is_nobody_up(self, rule: Rule, start: float, deadline: float) -> bool:
        house = self._house
        if house.is_known_empty or (house.life.last_at or rule.created) >= start:
            return False
        can_see = any(can_show_life(track) and track.status.missing_since is None for track in house.tracks.values())
        return can_see and self._was_watched(start, deadline)

    def _was_watched(self, start: float, end: float) -> bool:
        """Tell whether enough of a span was seen to say that something did not happen in it."""
        return self._clock.downtime(start, end) <= (end - start) / 2
