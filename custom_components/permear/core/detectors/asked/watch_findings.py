"""The finding that a watch makes, and how urgent that is."""

from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from ...entity import Verb
from ...finding import Finding, Lane, Reading, Watch
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...roles.shape import Urgency
from ...rules.rule import EVERYONE, Check, Rule, When
from ...rules.states import unit_of_check
from ...watching.circumstances import is_for_the_night, reading, text_asked_about
from ...watching.track import Track

_LONGEST_STATE = 255


def strand_of(rule: Rule) -> str:
    """Name the watches of an entity that may share a finding. Any that is more than plain is followed apart."""
    trigger, when = rule.trigger or Check(), rule.when or When()
    parts = (trigger.attribute, *trigger.states, when.is_standing, when.at, when.by, rule.message, rule.urgency)
    if not any(parts):
        return ""
    text = "|".join(str(part) for part in (*parts, trigger.active, trigger.is_not))
    return f"{crc32(text.encode(errors='replace')):08x}"


def party_of(audiences: Iterable[str]) -> tuple[str, ...]:
    """Name those whom a finding arises for."""
    party = tuple(sorted(set(audiences)))
    return () if party == (EVERYONE,) else party


def evidence_for(rules: list[Rule], party: tuple[str, ...]) -> Watch:
    """Name the rules that a finding is for, with their own wording."""
    lead, also = rules[0], tuple(other.id for other in rules[1:])
    return Watch(lead.id, also=also, party=party, strand=strand_of(lead), message=lead.message)


def lane_of(rule: Rule) -> Lane:
    """Return how soon what a rule finds is told."""
    return Lane.BRIEFING if rule.urgency is Urgency.LOW else Lane.AT_ONCE


def watch_finding(track: Track, party: tuple[str, ...], met: list[Rule], since: float, stage: int | None) -> Finding:
    """Make it for a state or, with no stage, for a change."""
    entity, trigger = track.entity, met[0].trigger or Check()
    evidence = replace(evidence_for(met, party), attribute=trigger.attribute, is_of_a_group=met[0].among is not None)
    if trigger.is_numeric and (value := reading(track, trigger.attribute)) is not None:
        is_above = trigger.above is not None and value > trigger.above
        phrase, limit = ("above", trigger.above) if is_above else ("below", trigger.below)
        evidence = replace(evidence, reading=Reading(value, unit_of_check(trigger, entity)), limit=limit)
    elif trigger.is_literal:
        phrase = "state"
        evidence = replace(evidence, states=((text_asked_about(track, trigger) or "")[:_LONGEST_STATE],))
    else:
        verb = Verb.ON if stage is not None and track.verb is Verb.BUTTON else track.verb.plain
        phrase = f"{verb}_{'starts' if trigger.active else 'stops'}{'' if stage is None else '_for'}"
    return Finding(
        Kind.TAUGHT,
        entity.entity_id,
        entity.name,
        phrase,
        since,
        lane_of(met[0]),
        evidence,
        priority=2,
        momentary=stage is None,
        stage=stage or 0,
        area=entity.area,
        wakes=any(is_urgent(each, track) for each in met),
    )


def missed_finding(track: Track, rules: list[Rule], deadline: float) -> Finding:
    """Make it for what has not happened by its time."""
    found = watch_finding(track, party_of(rule.audience for rule in rules), rules, deadline, None)
    trigger = rules[0].trigger or Check()
    evidence = evidence_for(rules, found.party)
    evidence = replace(evidence, attribute=trigger.attribute, is_of_a_group=rules[0].among is not None)
    if trigger.is_numeric:
        phrase = (
            "outside" if None not in (trigger.above, trigger.below) else "above" if trigger.below is None else "below"
        )
        limit = trigger.above if trigger.below is None else trigger.below
        evidence = replace(evidence, reading=Reading(limit or 0, unit_of_check(trigger, track.entity)), limit=limit)
    elif trigger.is_literal:
        phrase = "not_state" if trigger.is_not else "state"
        evidence = replace(evidence, states=trigger.states or ("on" if trigger.active else "off",))
    else:
        phrase = found.phrase
    return replace(found, phrase=f"missed.{phrase}", evidence=evidence)


def is_urgent(watch: Rule, track: Track | None) -> bool:
    """Go by the resident's choice. Else it is so if it is for the night, or on a cold store, a way in or water."""
    if watch.wakes or watch.urgency:
        return watch.wakes or watch.urgency is Urgency.URGENT
    if track is None:
        return False
    is_on_water = track.form in (Form.WATER, Form.VALVE) or (
        track.domain == "binary_sensor" and track.entity.device_class == "moisture"
    )
    guards = track.role in (Role.COLD_STORE, Role.WAY_IN) or (is_on_water and track.role is not Role.HEATING)
    return is_for_the_night(watch.when) or guards
