"""What residents asked to be told.

Each person's watches on an entity are followed by themselves, and so are those for everyone. Whoever would get the same
sentence at the same moment shares one finding, and so one problem. They are its party.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...clock import MINUTE
from ...finding import Finding, Watch
from ...kinds import Kind
from ...roles.shape import Urgency
from ...rules.rule import Check, Rule, RuleKind, When
from ...rules.states import NO_STATE
from ...watching.circumstances import day_of, holds, meets, next_turn
from ...watching.house import House
from ...watching.track import Track
from .following import follow
from .watch_findings import party_of, strand_of, watch_finding

# A reading that hovers at the limit crosses it every minute. It is back only after this long.
_SETTLES = 15 * MINUTE
# Nothing announces that the home is empty or that the heating is on, so a rule that waits on those asks again.
_ASKS_AGAIN = MINUTE
# After a start, the entity that a standing watch depends on has this long to appear.
_STARTING = 2 * MINUTE
_ALWAYS = When()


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
    """Return the states, such as "above -12", for as long as they hold and, last, a change, such as "opens", once.

    While the entity is missing, all that was found stands, but for the watches that ask about just that.
    """
    strands = defaultdict[str, list[Rule]](list)
    for rule in _watches_on(track, house):
        strands[strand_of(rule)].append(rule)
    held = held_by(track)
    if track.status.missing_since is not None:
        asking = {strand: rules for strand, rules in strands.items() if _asks_if_missing(rules[0])}
        standing = [finding for finding in held if finding.strand not in asking]
        found = (_check(track, house, rules, strand, has_changed=False) for strand, rules in asking.items())
        return standing + [finding for findings in found for finding in findings]
    has_changed = _has_just_changed(track)
    for finding in held:
        strands.setdefault(finding.strand, [])
    found = (_check(track, house, rules, strand, has_changed=has_changed) for strand, rules in strands.items())
    return [finding for findings in found for finding in findings]


def asks_if_missing(track: Track, house: House) -> bool:
    """Tell whether a watch waits for the entity to be unavailable or unknown."""
    return any(map(_asks_if_missing, _watches_on(track, house)))


def lapsed(track: Track, house: House) -> list[Rule]:
    """Return the standing watches that were told, and whose circumstances are over. They may come round again."""
    told, now, over = {each for finding in held_by(track) for each in finding.rule_ids}, house.clock.now, []
    for rule in _watches_on(track, house) if told else ():
        if rule.when and _comes_round(rule) and rule.id in told and meets(track, rule.trigger or Check()):
            has_hours = bool(rule.when.after or rule.when.before)
            is_another_night = has_hours and house.progress_of(rule.id).day not in (None, day_of(rule.when, house, now))
            if is_another_night or not holds(rule.when, house, now):
                over.append(rule)
    return over


def _comes_round(rule: Rule) -> bool:
    """One for the briefing must outlast the night, to be in it."""
    has_circumstances = rule.when is not None and replace(rule.when, lasting=None) != When(is_standing=True)
    return rule.when is not None and rule.when.is_standing and has_circumstances and rule.urgency is not Urgency.LOW


def _watches_on(track: Track, house: House) -> list[Rule]:
    return [rule for rule in house.rules.about(track.entity.entity_id) if rule.kind is RuleKind.WATCH and rule.trigger]


def _asks_if_missing(rule: Rule) -> bool:
    return rule.trigger is not None and not rule.trigger.attribute and not {*rule.trigger.states}.isdisjoint(NO_STATE)


def _check(track: Track, house: House, rules: list[Rule], strand: str, *, has_changed: bool) -> list[Finding]:
    states, changes, changed_at = defaultdict[str, list[tuple[float, Rule]]](list), list[Rule](), track.status.since
    held, now = [finding for finding in held_by(track) if finding.strand == strand], house.clock.now
    for rule in rules:
        trigger, when = rule.trigger or Check(), rule.when or _ALWAYS
        is_new = bool(trigger.is_literal or when.at or when.by) and follow(track, house, rule, trigger)
        if when.at or when.by:
            continue
        if trigger.is_numeric or when.lasting or when.is_standing:
            if (since := _state_since(track, house, rule, trigger, held)) is not None:
                states[rule.audience].append((since, rule))
        elif trigger.is_literal:
            if is_new and holds(rule.when, house, now):
                changes.append(rule)
                changed_at = now
        elif has_changed and _is_asked_for(track, house, rule, trigger):
            changes.append(rule)
    found = {each.key: each for each in _of_the_states(track, house, map(_latest, states.values()), held)}
    settling = [each for each in held if each.key not in found and _is_settling(track, house, each)]
    for finding in (*held, *found.values()):
        if finding not in settling:
            track.status.moments.pop(_back(finding), None)
    party = party_of(rule.audience for rule in changes)
    change = [watch_finding(track, party, changes, changed_at, None)] if changes else []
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
    now, when = house.clock.now, rule.when or _ALWAYS
    if (since := _met_since(track, house, rule, trigger)) is None:
        return None
    if _comes_round(rule):
        house.wake(track, next_turn(when, house) or now - now % _ASKS_AGAIN + _ASKS_AGAIN)
    other = house.look_at(track, when.other) if when.is_standing and when.other else None
    if current := next((finding for finding in held if rule.id in finding.rule_ids), None):
        return current.since
    if when.lasting and not house.lasted(track, since, when.lasting):
        return None
    is_unknown = when.is_standing and when.other_is and meets(other, when.other_is) is None
    if is_unknown and not house.lasted(track, house.started, _STARTING):
        return None
    if not holds(rule.when, house, now):
        house.wake(track, next_turn(when, house) or now + _ASKS_AGAIN)
        return None
    if when.is_standing:
        house.progress_of(rule.id).day = day_of(when, house, now)
    return since


def _met_since(track: Track, house: House, rule: Rule, trigger: Check) -> float | None:
    if trigger.is_literal:
        progress = house.progress_of(rule.id)
        return progress.since if progress.is_met else None
    if not meets(track, trigger):
        track.status.moments.pop(rule.id, None)
        return None
    return track.status.moments.setdefault(rule.id, house.clock.now) if trigger.is_numeric else track.status.since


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
        party = own.party if own and (is_unchanged or audiences == members[own]) else party_of(audiences)
        # One member's further watch is no news to the others.
        stage = 0 if is_unchanged and len(party) > 1 else max(each.count for each in group)
        rules = [rule for each in group for rule in each.rules]
        yield watch_finding(track, party, rules, max(each.since for each in group), stage)


def _back(finding: Finding) -> str:
    return f"{finding.slot}_back"


def _is_settling(track: Track, house: House, finding: Finding) -> bool:
    if not (isinstance(finding.evidence, Watch) and finding.evidence.reading):
        return False
    return not house.lasted(track, track.status.moments.setdefault(_back(finding), house.clock.now), _SETTLES)
