"""What residents asked to be told.

Each person's watches on an entity are followed by themselves, and so are those for everyone. Whoever would get the same
sentence at the same moment shares one finding, and so one problem. They are its party.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...clock import MINUTE
from ...entity import Verb
from ...finding import Finding, Lane, Reading, Watch
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...rules.rule import EVERYONE, Check, Rule, RuleKind
from ...watching.circumstances import holds, is_for_the_night, meets, reading
from ...watching.house import House
from ...watching.track import Track

# A reading that hovers at the limit crosses it every minute. It is back only after this long.
_SETTLES = 15 * MINUTE
# Nothing announces that the hour has come or that the heating is on, so a rule that waits on those asks again.
_ASKS_AGAIN = MINUTE
_ONLY_OF_A_CHANGE = (Verb.MOTION, Verb.BUTTON, Verb.PERSON)


@dataclass(frozen=True, slots=True)
class _Met:
    """The watches of one audience that were met last, and how many of theirs are met in all."""

    rules: list[Rule]
    since: float
    count: int

    @property
    def lead(self) -> Rule:
        return self.rules[0]


class _Group(NamedTuple):
    """What audiences must have in common to share a finding."""

    held: Finding | None
    is_unchanged: bool
    trigger: Check | None
    lasting: float | None


def check_watches(track: Track, house: House) -> list[Finding]:
    """Return the states, such as "above -12", for as long as they hold and, last, a change, such as "opens", once."""
    states, changes = defaultdict[str, list[tuple[float, Rule]]](list), list[Rule]()
    held, has_changed = held_by(track), _has_just_changed(track)
    for rule in house.rules.about(track.entity.entity_id):
        if rule.kind is not RuleKind.WATCH or (trigger := rule.trigger) is None:
            continue
        if trigger.active is None or (rule.when and rule.when.lasting):
            if (since := _state_since(track, house, rule, trigger, held)) is not None:
                states[rule.audience].append((since, rule))
        elif has_changed and _is_asked_for(track, house, rule, trigger):
            changes.append(rule)
    found = {each.key: each for each in _of_the_states(track, house, map(_latest, states.values()), held)}
    settling = [each for each in held if each.key not in found and _is_settling(track, house, each)]
    for finding in (*held, *found.values()):
        if finding not in settling:
            track.status.moments.pop(_back(finding), None)
    party = _party(rule.audience for rule in changes)
    change = [_finding(track, party, changes, track.status.since, None)] if changes else []
    return [*found.values(), *settling, *change]


def held_by(track: Track) -> list[Finding]:
    """Return the findings of an entity's watches that go on."""
    return [finding for finding in track.findings.values() if finding.kind is Kind.TAUGHT]


def _has_just_changed(track: Track) -> bool:
    status = track.status
    seen, status.moments["taught_seen"] = status.moments.get("taught_seen"), status.since
    return seen != status.since and status.since > track.habits.first_seen


def _is_asked_for(track: Track, house: House, rule: Rule, trigger: Check) -> bool:
    since = track.status.since
    is_since_asked = rule.created <= since and rule.created < house.clock.now
    return is_since_asked and bool(meets(track, trigger)) and holds(rule.when, house, since)


def _state_since(track: Track, house: House, rule: Rule, trigger: Check, held: list[Finding]) -> float | None:
    moments, now = track.status.moments, house.clock.now
    if not meets(track, trigger):
        moments.pop(rule.id, None)
        return None
    since = track.status.since if trigger.active is not None else moments.setdefault(rule.id, now)
    if current := next((finding for finding in held if rule.id in finding.rule_ids), None):
        return current.since
    if rule.when and rule.when.lasting and not house.lasted(track, since, rule.when.lasting):
        return None
    if not holds(rule.when, house, now):
        house.wake(track, now + _ASKS_AGAIN)
        return None
    return since


def _latest(met: list[tuple[float, Rule]]) -> _Met:
    moments = [since + (_lasting(rule) or 0) for since, rule in met]
    latest = [each for each, at in zip(met, moments, strict=True) if at == max(moments)]
    return _Met([rule for _, rule in latest], latest[0][0], len(met))


def _lasting(rule: Rule) -> float | None:
    return rule.when.lasting if rule.when else None


def _of_the_states(track: Track, house: House, met: Iterable[_Met], held: list[Finding]) -> Iterator[Finding]:
    """Keep each audience in the finding that it is in, unless it now has something to hear that the others have not."""
    watches = house.rules.about(track.entity.entity_id)
    members = {finding: {rule.audience for rule in watches if rule.id in finding.rule_ids} for finding in held}
    groups = defaultdict[_Group, list[_Met]](list)
    for each in met:
        lead = each.lead
        own = min((f for f in held if lead.audience in members[f]), key=lambda f: len(f.party), default=None)
        groups[_Group(own, own is not None and lead.id in own.rule_ids, lead.trigger, _lasting(lead))].append(each)
    for (own, is_unchanged, *_), group in groups.items():
        audiences = {each.lead.audience for each in group}
        party = own.party if own and (is_unchanged or audiences == members[own]) else _party(audiences)
        # One member's further watch is no news to the others.
        stage = 0 if is_unchanged and len(party) > 1 else max(each.count for each in group)
        rules = [rule for each in group for rule in each.rules]
        yield _finding(track, party, rules, max(each.since for each in group), stage)


def _party(audiences: Iterable[str]) -> tuple[str, ...]:
    party = tuple(sorted(set(audiences)))
    return () if party == (EVERYONE,) else party


def _back(finding: Finding) -> str:
    return f"{finding.slot}_back"


def _is_settling(track: Track, house: House, finding: Finding) -> bool:
    if not (isinstance(finding.evidence, Watch) and finding.evidence.reading):
        return False
    return not house.lasted(track, track.status.moments.setdefault(_back(finding), house.clock.now), _SETTLES)


def _finding(track: Track, party: tuple[str, ...], met: list[Rule], since: float, stage: int | None) -> Finding:
    """Make it for a state or, with no stage, for a change."""
    entity, trigger, is_a_change = track.entity, met[0].trigger or Check(), stage is None
    shown, limit = None, None
    if trigger.active is None and (value := reading(track)) is not None:
        is_above, shown = trigger.above is not None and value > trigger.above, Reading(value, entity.unit)
        phrase, limit = ("above", trigger.above) if is_above else ("below", trigger.below)
    else:
        verb = Verb.ON if not is_a_change and track.verb in _ONLY_OF_A_CHANGE else track.verb.plain
        phrase = f"{verb}_{'starts' if trigger.active else 'stops'}{'' if is_a_change else '_for'}"
    return Finding(
        Kind.TAUGHT,
        entity.entity_id,
        entity.name,
        phrase,
        since,
        Lane.AT_ONCE,
        Watch(met[0].id, shown, limit, tuple(other.id for other in met[1:]), party),
        priority=2,
        momentary=is_a_change,
        stage=stage or 0,
        area=entity.area,
        wakes=any(is_urgent(each, track) for each in met),
    )


def is_urgent(watch: Rule, track: Track) -> bool:
    """Tell a watch that was taught for the night or to wake someone, or is on a cold store, a way in or water."""
    is_on_water = track.form in (Form.WATER, Form.VALVE) or (
        track.domain == "binary_sensor" and track.entity.device_class == "moisture"
    )
    guards = track.role in (Role.COLD_STORE, Role.WAY_IN) or (is_on_water and track.role is not Role.HEATING)
    return watch.wakes or is_for_the_night(watch.when) or guards
