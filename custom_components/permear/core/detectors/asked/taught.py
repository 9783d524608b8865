"""What a resident asked to be told."""

from ...clock import MINUTE
from ...entity import Signal, Verb
from ...finding import Finding, Lane, Reading, Watch
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...rules.rule import Check, Rule, RuleKind
from ...watching.circumstances import holds, is_for_the_night, meets, reading
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# A reading that hovers at the limit crosses it every minute. It is back only after this long.
_SETTLES = 15 * MINUTE
# Nothing announces that the hour has come or that the heating is on, so a rule that waits on those asks again.
_ASKS_AGAIN = MINUTE
_ONLY_OF_A_CHANGE = (Verb.MOTION, Verb.BUTTON, Verb.PERSON)


class Taught(Detector):
    """A change, such as "opens", is told each time. A state, such as "above -12", is told once until it ends."""

    kind = Kind.TAUGHT
    signals = frozenset(Signal)

    def check(self, track: Track, house: House) -> Finding | None:
        if not track.is_taught:
            return None
        watches = [
            (r, r.trigger) for r in house.rules.about(track.entity.entity_id) if r.kind is RuleKind.WATCH and r.trigger
        ]
        states, changes, has_changed = [], [], self._has_just_changed(track)
        for rule, trigger in watches:
            if trigger.active is None or (rule.when and rule.when.lasting):
                if (since := self._state_since(track, house, rule, trigger)) is not None:
                    states.append((since, rule))
            elif has_changed and self._is_asked_for(track, house, rule, trigger):
                changes.append(rule)
        if changes:
            return self._finding(track, changes, track.status.since, momentary=True)
        moments, current = track.status.moments, track.findings.get(self.kind)
        if states:
            moments.pop("taught_back", None)
            latest = max(since for since, _ in states)
            return self._finding(track, [rule for since, rule in states if since == latest], latest, stage=len(states))
        is_a_reading = current and isinstance(current.evidence, Watch) and current.evidence.reading
        if is_a_reading and not house.lasted(track, moments.setdefault("taught_back", house.clock.now), _SETTLES):
            return current
        moments.pop("taught_back", None)
        return None

    def _has_just_changed(self, track: Track) -> bool:
        status = track.status
        seen, status.moments["taught_seen"] = status.moments.get("taught_seen"), status.since
        return seen != status.since and status.since > track.habits.first_seen

    def _is_asked_for(self, track: Track, house: House, rule: Rule, trigger: Check) -> bool:
        since = track.status.since
        is_since_asked = rule.created <= since and rule.created < house.clock.now
        return is_since_asked and bool(meets(track, trigger)) and holds(rule.when, house, since)

    def _state_since(self, track: Track, house: House, rule: Rule, trigger: Check) -> float | None:
        moments, now = track.status.moments, house.clock.now
        if not meets(track, trigger):
            moments.pop(rule.id, None)
            return None
        since = track.status.since if trigger.active is not None else moments.setdefault(rule.id, now)
        current = track.findings.get(self.kind)
        if current and current.rule_id == rule.id:
            return current.since
        if rule.when and rule.when.lasting and not house.lasted(track, since, rule.when.lasting):
            return None
        if not holds(rule.when, house, now):
            house.wake(track, now + _ASKS_AGAIN)
            return None
        return since

    def _finding(
        self, track: Track, met: list[Rule], since: float, *, momentary: bool = False, stage: int = 0
    ) -> Finding:
        rule, trigger, also = met[0], met[0].trigger or Check(), tuple(other.id for other in met[1:])
        evidence = Watch(rule.id, also=also)
        if trigger.active is None and (value := reading(track)) is not None:
            is_above = trigger.above is not None and value > trigger.above
            phrase, limit = ("above", trigger.above) if is_above else ("below", trigger.below)
            evidence = Watch(rule.id, Reading(value, track.entity.unit), limit, also)
        else:
            verb = Verb.ON if not momentary and track.verb in _ONLY_OF_A_CHANGE else track.verb.plain
            phrase = f"{verb}_{'starts' if trigger.active else 'stops'}{'' if momentary else '_for'}"
        wakes = any(is_urgent(each, track) for each in met)
        return self.found(
            track, phrase, since, Lane.AT_ONCE, evidence, priority=2, momentary=momentary, stage=stage, wakes=wakes
        )


def is_urgent(watch: Rule, track: Track) -> bool:
    """Tell a watch that was taught for the night or to wake someone, or is on a cold store, a way in or water."""
    is_on_water = track.form in (Form.WATER, Form.VALVE) or (
        track.domain == "binary_sensor" and track.entity.device_class == "moisture"
    )
    guards = track.role in (Role.COLD_STORE, Role.WAY_IN) or (is_on_water and track.role is not Role.HEATING)
    return watch.wakes or is_for_the_night(watch.when) or guards
